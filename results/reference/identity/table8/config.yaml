kind: identity
seed: 1
title: 'Table 8: normal sinus rhythm'
paper: identity
methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}
printed:
  values:
  - method: ipso-svm
    subjects: [5, 10]
    metric: accuracy
    value: [99.0, 96.75]
  - method: ipso-svm
    subjects: [5, 10]
    metric: best_subject
    value: 100
  - method: ipso-svm
    subjects: [5, 10]
    metric: worst_subject
    value: [97.5, 90]
  - method: ipso-svm
    subjects: [5, 10]
    metric: c
    value: [2048, 227.945]
    factor: 2
    withheld: c and g are one search's end on a flat optimum, for subjects and a fitness that the paper
      does not give.
  - method: ipso-svm
    subjects: [5, 10]
    metric: g
    value: 0.062
    factor: 2
    withheld: c and g are one search's end on a flat optimum, for subjects and a fitness that the paper
      does not give.
  quoted: []
  tolerance: 1.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: Accuracy is higher with 5 subjects than with 10.
  metric: [accuracy]
  order:
  - [5]
  - [10]
  axis: subjects
  where: {}
  margin: 1.0
  expect: undecided
  source: null
  printed_effect: 2.25
tables:
- title: ''
  rows: [subjects]
  columns: [metric]
  where:
    metric: [c, g, best_subject, worst_subject, accuracy]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Each split divides the people into as many groups as they fill, and averages over the groups.',
  The paper does not list its subjects. An accuracy within 1 point counts as reproduced.]
labels: {}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    fitness on the test part: {methods.ipso-svm.leaky: true}
    fitness on the test part, other beats: {methods.ipso-svm.leaky: true, start: 600}
  combine: false
  methods: null
  at_most: {splits: 6}
sweep: []
tune: null
dataset:
  name: nsrdb
  path: null
  people: null
  fs: null
  encoding: utf-8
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
  between: null
  without: []
  lead:
  - '0'
  annotator: null
start: 60.0
beats: 150
train_share: 0.7
splits: 10
subjects: [5, 10]
train_shares: null
scoring: test
every_group: true
