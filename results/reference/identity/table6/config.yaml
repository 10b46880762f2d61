kind: identity
seed: 1
title: 'Table 6: the number of subjects'
paper: identity
methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}
printed:
  values:
  - method: ipso-svm
    subjects: [3, 5, 10, 20]
    metric: accuracy
    value: [100, 97.5, 97.75, 95.26]
  - method: ipso-svm
    subjects: [3, 5, 10, 20, 30]
    metric: best_subject
    value: 100
  - method: ipso-svm
    subjects: [3, 5, 10, 20, 30]
    metric: worst_subject
    value: [100, 92.5, 92.5, 47.5, 47.5]
  - method: ipso-svm
    subjects: [3, 5, 10, 20, 30]
    metric: c
    value: [928.505, 4, 4, 1710, 575.21]
    factor: 2
    withheld: c and g are one search's end on a flat optimum, for subjects and a fitness that the paper
      does not give.
  - method: ipso-svm
    subjects: [3, 5, 10, 20, 30]
    metric: g
    value: [9.413, 5.147, 4.962, 0.396, 0.423]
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
- claim: Accuracy is higher with 3 subjects than with 30.
  metric: [accuracy]
  order:
  - [3]
  - [30]
  axis: subjects
  where: {}
  margin: 1.0
  expect: holds
  source: null
  printed_effect: 4.83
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
  'The paper''s 95.17 for 30 subjects is judged in Table 5. Its other search there ends at c = 516.424,
    g = 0.495.', The paper does not list its subjects; ours follow its rule. An accuracy within 1 point
    counts as reproduced.]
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
subjects: [3, 5, 10, 20, 30]
train_shares: null
scoring: test
every_group: true
