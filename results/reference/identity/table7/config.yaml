kind: identity
seed: 1
title: 'Table 7: the share to train on'
paper: identity
methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}
printed:
  values:
  - method: ipso-svm
    train_share: [0.5, 0.9]
    metric: accuracy
    value: [92.0, 98.44]
  - method: ipso-svm
    train_share: [0.5, 0.9]
    metric: c
    value: [540.505, 1423.045]
    factor: 2
    withheld: c and g are one search's end on a flat optimum, for subjects and a fitness that the paper
      does not give.
  - method: ipso-svm
    train_share: [0.5, 0.9]
    metric: g
    value: [0.0634, 0.1479]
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
- claim: Accuracy is higher with 90% to train on than with 50%.
  metric: [accuracy]
  order:
  - [0.9]
  - [0.5]
  axis: train_share
  where: {}
  margin: 1.0
  expect: undecided
  source: null
  printed_effect: 6.44
tables:
- title: ''
  rows: [train_share]
  columns: [metric]
  where:
    metric: [c, g, accuracy]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['The paper''s row for 70% repeats Tables 5 and 6, and is judged there.', The paper does not list
    its subjects; ours follow its rule. An accuracy within 1 point counts as reproduced.]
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
  at_most: {splits: 1}
sweep: []
tune: null
dataset:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  records:
  - '100'
  - '101'
  - '103'
  - '105'
  - '106'
  - '108'
  - '112'
  - '113'
  - '114'
  - '115'
  - '116'
  - '117'
  - '119'
  - '121'
  - '122'
  - '123'
  - '201'
  - '205'
  - '209'
  - '210'
  - '213'
  - '215'
  - '219'
  - '220'
  - '221'
  - '222'
  - '223'
  - '228'
  - '230'
  - '234'
  between: null
  without: []
  lead: [MLII]
  annotator: null
start: 0.0
beats: 150
train_share: 0.7
splits: 6
subjects: null
train_shares: [0.5, 0.7, 0.9]
scoring: test
every_group: false
