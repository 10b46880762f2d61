kind: svm-grid
title: 'Table 4: the influence of g'
about: 'The ECG identity paper: how a support vector machine''s kernel scale g affects naming a person
  from one heartbeat.'
methods:
  svm: {delineator: wavelet}
tables:
- title: ''
  rows: [c, g]
  columns: [metric]
  where: {}
  digits: null
  decimals: 2
  intervals: true
  paper: true
  bold: true
  label: ''
notes: [Each fold of a training part counts as a split., The paper does not list its subjects; ours follow
    its rule.]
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
    c: 256
    g: [0.125, 0.5, 2, 4, 8]
    metric: accuracy
    value: [96.2, 96.73, 96.66, 96.4, 95.96]
  - method: svm
    c: 1024
    g: [0.125, 0.5, 2, 4, 8]
    metric: accuracy
    value: [96.36, 96.93, 96.7, 96.4, 95.97]
  - method: svm
    c: 2048
    g: [0.0625, 0.125, 0.5, 2, 4]
    metric: accuracy
    value: [96.23, 96.46, 96.86, 96.7, 96.4]
  - method: svm
    c: [256, 1024, 2048]
    g: 1
    metric: accuracy
    value: [96.56, 96.73, 96.66]
    counted: false
  - method: svm
    c: [256, 1024, 2048]
    g: [0.0625, 0.0625, 8]
    metric: accuracy
    value: [95.7, 95.26, 96.96]
    withheld: the paper's means fit its cells only if 95.70, 95.26 and 96.96 are misprints for 96.70,
      96.26 and 95.96.
  - method: svm
    c: [256, 1024, 2048]
    g: mean
    metric: accuracy
    value: [96.45, 96.47, 96.46]
  quoted: []
  tolerance: 1.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  depends_on: which 30 people are taken
  tried: null
  given: {}
claims:
- claim: A middle g beats a large one.
  section: null
  metric: [accuracy]
  order:
  - [0.5]
  - [8]
  against: null
  untestable: null
  axis: g
  where:
    c: [1024]
  margin: 0.48
  expect: undecided
  source: ours
  printed_effect: null
- claim: The best g depends on c.
  section: 4.2.1
  metric: null
  order: []
  against: null
  untestable: It rests on a misprinted cell. Without 96.96, the paper's best g is 0.5 at every c.
  axis: method
  where: {}
  margin: 0.0
  expect: null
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
c: [256.0, 1024.0, 2048.0]
g: [0.0625, 0.125, 0.5, 1.0, 2.0, 4.0, 8.0]
means: true
