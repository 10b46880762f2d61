kind: identity-open-set
title: 'Synthetic demo: identity among strangers'
about: ''
methods: {identifier: null}
tables:
- title: ''
  rows: [method]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['The synthetic hearts vary one template, and are far more alike than real people. So many strangers
    are accepted.']
labels: {}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: ''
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
  synthetic:
    dataset:
      name: synthetic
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
    enrol: [0.0, 20.0]
    probes: [60.0, 80.0, 100.0]
    matching: null
    enrolled: [1, 4]
