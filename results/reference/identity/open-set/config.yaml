kind: identity-open-set
title: Identifier among strangers, on people that it has not seen
about: ''
methods: {identifier: null}
tables:
- title: ''
  rows: [population, enrolled]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Random sets of people are enrolled, and the others are the strangers. A stranger''s probe counts
    as accepted under any name, and an owner''s only under the right one. Ranked first means that the
    right person scores highest, whatever the threshold. The shares are of probes.', 'ECG-ID''s even numbers,
    and those of PTB-XL''s folds 9 and 10 with several ECGs, enrol on their first recording and are probed
    with the others. Long records enrol on 20 s, and give six 10 s probes from minutes 5 to 14.', 'Of
    qtdb we take the 62 sudden-death, ST-change and European ST-T records as one person each. By their
    headers, sele0122, sele0126 and sele0133 seem to repeat the patients of sele0121, sele0124 and sele0129,
    and would then be no strangers. One row leaves those three out.']
labels: {ecg-id: ECG-ID, ptb-xl: 'PTB-XL, lead I', mit-bih: MIT-BIH, qtdb-once: 'qtdb, less three repeats'}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: ours
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  depends_on: ''
  tried: null
  given: {}
claims: []
compare: []
rivals: []
withheld: null
sweep: []
tune: null
populations:
  ecg-id:
    dataset:
      name: ecgiddb
      path: null
      people: null
      fs: null
      encoding: utf-8
      part: null
      records: null
      between: null
      without: []
      lead:
      - '0'
      annotator: null
    protocol: days
    enrol: [60.0, 80.0]
    probes: [300.0, 400.0, 500.0, 600.0, 700.0, 800.0]
    matching: Person_\d[02468]/.*
    enrolled: [1, 3, 10, 44]
  ptb-xl:
    dataset:
      name: ptbxl
      path: null
      people: null
      fs: null
      encoding: utf-8
      part: null
      records: null
      between: null
      without: [records100/05000/05817_lr, records100/03000/03800_lr, records100/15000/15742_lr]
      lead: [I]
      annotator: null
    protocol: visits
    enrol: [60.0, 80.0]
    probes: [300.0, 400.0, 500.0, 600.0, 700.0, 800.0]
    matching: null
    enrolled: [1, 10, 50, 200, all]
  mit-bih:
    dataset:
      name: mitdb
      path: null
      people: null
      fs: null
      encoding: utf-8
      part: null
      records: null
      between: null
      without:
      - '202'
      lead:
      - MLII
      - '0'
      annotator: null
    protocol: later
    enrol: [60.0, 80.0]
    probes: [300.0, 400.0, 500.0, 600.0, 700.0, 800.0]
    matching: null
    enrolled: [1, 3, 10, 45]
  nsrdb:
    dataset:
      name: nsrdb
      path: null
      people: null
      fs: null
      encoding: utf-8
      part: null
      records:
      - '16265'
      - '16273'
      - '16420'
      - '16539'
      - '16773'
      - '16786'
      - '16795'
      - '17052'
      - '17453'
      - '18177'
      - '18184'
      - '19088'
      - '19090'
      - '19093'
      - '19140'
      - '19830'
      between: null
      without: []
      lead:
      - '0'
      annotator: null
    protocol: later
    enrol: [60.0, 80.0]
    probes: [300.0, 400.0, 500.0, 600.0, 700.0, 800.0]
    matching: null
    enrolled: [1, 3, 15]
  qtdb-once:
    dataset:
      name: qtdb
      path: null
      people: null
      fs: null
      encoding: utf-8
      part: null
      records: null
      between: null
      without: [sele0122, sele0126, sele0133]
      lead:
      - '0'
      annotator: null
    protocol: later
    enrol: [60.0, 80.0]
    probes: [300.0, 400.0, 500.0, 600.0, 700.0, 800.0]
    matching: sel(e\d+|\d\d|3\d\d)
    enrolled: [45]
  qtdb:
    dataset:
      name: qtdb
      path: null
      people: null
      fs: null
      encoding: utf-8
      part: null
      records: null
      between: null
      without: []
      lead:
      - '0'
      annotator: null
    protocol: later
    enrol: [60.0, 80.0]
    probes: [300.0, 400.0, 500.0, 600.0, 700.0, 800.0]
    matching: sel(e\d+|\d\d|3\d\d)
    enrolled: [1, 3, 10, 45]
