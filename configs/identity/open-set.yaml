kind: identity-open-set
seed: 1
paper: ours
title: Identifier among strangers, on people that it has not seen

populations:
  ecg-id:
    dataset: ecgiddb
    matching: 'Person_\d[02468]/.*'  # the odd numbers served the calibration
    enrolled: [1, 3, 10, 44]
  ptb-xl:
    protocol: visits
    dataset:
      name: ptbxl
      lead: I
      # Copies of training recordings.
      without: [records100/05000/05817_lr, records100/03000/03800_lr, records100/15000/15742_lr]
    enrolled: [1, 10, 50, 200, all]
  mit-bih:
    protocol: later
    dataset: {name: mitdb, lead: [MLII, 0], without: [202]}  # the same person as 201
    enrolled: [1, 3, 10, 45]
  nsrdb:
    protocol: later
    dataset:
      name: nsrdb
      records: [16265, 16273, 16420, 16539, 16773, 16786, 16795, 17052, 17453, 18177, 18184, 19088,
                19090, 19093, 19140, 19830]
    enrolled: [1, 3, 15]
  qtdb-once:
    protocol: later
    dataset: {name: qtdb, without: [sele0122, sele0126, sele0133]}
    matching: 'sel(e\d+|\d\d|3\d\d)'
    enrolled: [45]
  qtdb:
    protocol: later
    dataset: qtdb
    matching: 'sel(e\d+|\d\d|3\d\d)'  # the others are cut from mitdb, nsrdb or svdb
    enrolled: [1, 3, 10, 45]

methods: [identifier]

labels:
  ecg-id: ECG-ID
  ptb-xl: PTB-XL, lead I
  mit-bih: MIT-BIH
  qtdb-once: qtdb, less three repeats

tables:
  - {rows: [population, enrolled]}

notes:
  - >-
    Random sets of people are enrolled, and the others are the strangers. A stranger's probe counts as
    accepted under any name, and an owner's only under the right one. Ranked first means that the
    right person scores highest, whatever the threshold. The shares are of probes.
  - >-
    ECG-ID's even numbers, and those of PTB-XL's folds 9 and 10 with several ECGs, enrol on their first
    recording and are probed with the others. Long records enrol on 20 s, and give six 10 s probes
    from minutes 5 to 14.
  - >-
    Of qtdb we take the 62 sudden-death, ST-change and European ST-T records as one person each. By
    their headers, sele0122, sele0126 and sele0133 seem to repeat the patients of sele0121, sele0124 and
    sele0129, and would then be no strangers. One row leaves those three out.
