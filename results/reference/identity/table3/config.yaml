kind: svm-grid
title: 'Table 3: the influence of c'
about: 'The ECG identity paper: how a support vector machine''s penalty c affects naming a person from
  one heartbeat.'
methods:
  svm: {delineator: wavelet}
tables:
- title: ''
  rows: [c]
  columns: [metric]
  where: {}
  digits: null
  decimals: 2
  intervals: true
  paper: true
  bold: true
  label: ''
notes: [Each of the three folds of a training part counts as a split., The paper does not list its subjects;
    ours follow its rule.]
labels: {}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: identity
printed:
  values:
  - method: svm
    c: [2, 4, 16, 64, 256, 1024, 2048]
    g: 1
    metric: accuracy
    value: [93.36, 94.7, 96.33, 96.5, 96.57, 96.73, 96.66]
  quoted: []
  tolerance: 1.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  depends_on: which 30 people are taken
  tried: null
  given: {}
claims:
- claim: A large c beats a small one.
  section: 4.2.1
  metric: [accuracy]
  order:
  - [1024]
  - [2]
  against: null
  untestable: null
  axis: c
  where: {}
  margin: 1.0
  expect: holds
  source: null
  printed_effect: null
compare: []
rivals: []
withheld: null
sweep: []
tune: null
dataset:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: null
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
splits: 10
c: [2.0, 4.0, 16.0, 64.0, 256.0, 1024.0, 2048.0]
g: [1.0]
means: false
