kind: twelve-lead
title: 'Synthetic demo: statements from twelve leads'
about: ''
methods: {commonest: null, linear: null, best: null}
tables:
- title: ''
  rows: [method]
  columns: [metric]
  where:
    metric: [superclasses, statements, rhythms, accuracy]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: []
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
dataset:
  name: synthetic-resting
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: test
  records: null
  between: null
  without: []
  lead:
  - '0'
  annotator: null
training:
  name: synthetic-resting
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: training
  records: null
  between: null
  without: []
  lead:
  - '0'
  annotator: null
