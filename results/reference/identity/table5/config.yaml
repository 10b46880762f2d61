kind: identity
seed: 1
title: 'Table 5: recognition methods'
paper: identity
methods:
  tree: {delineator: wavelet}
  forest: {delineator: wavelet}
  bayes: {delineator: wavelet}
  logistic: {delineator: wavelet, C: 100, max_iter: 1000}
  pnn: {delineator: wavelet}
  svm-3 after thresholds: {use: svm, delineator: wavelet, denoiser: heursure}
  svm-1: {use: svm, delineator: wavelet, c: 10, g: 2}
  svm-2: {use: svm, delineator: wavelet, c: 1, g: 0.045}
  svm-3: {use: svm, delineator: wavelet}
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}
  pso-svm: {use: ipso-svm, delineator: wavelet, scale: linear, warm_start: true, improved: false}
  ipso-svm leaky: {use: ipso-svm, delineator: wavelet, scale: linear, warm_start: true, leaky: true}
  ipso-svm lattice: {use: ipso-svm, delineator: wavelet, warm_start: true}
  svm-3 with learned waves: {use: svm}
printed:
  values:
  - method: [pnn, svm-3 after thresholds, svm-3, ipso-svm]
    metric: accuracy
    value: [94.48, 93.41, 94.91, 95.17]
  - {method: ipso-svm, metric: last_gain, value: 8, relative_tolerance: 0.1}
  - method: [svm-1, svm-2]
    metric: accuracy
    value: [90.08, 83.66]
    withheld: the c and g of SVM-1 and SVM-2 are lost from our copy. Ours are IPSO's start (10, 2) and
      libsvm's defaults (1, 1/22).
  - method: [tree, forest, bayes, logistic]
    metric: accuracy
    value: [92.68, 92.68, 90.24, 83.54]
    source: Ko
    withheld: the first four values are Ko's (the paper's reference 40), from other features.
  quoted:
  - method: [tcnn-rnn, cnn, lstm]
    metric: accuracy
    value: [96.0, 95.2, 96.45]
    source: [Belo, Yildirim, Chauhan]
  tolerance: 1.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: WT-UKF raises accuracy over thresholding.
  metric: [accuracy]
  order:
  - [svm-3]
  - [svm-3 after thresholds]
  axis: method
  where: {}
  margin: 1.0
  expect: undecided
  source: null
  printed_effect: 1.5
- claim: The best cell of the grid beats SVM-1.
  metric: [accuracy]
  order:
  - [svm-3]
  - [svm-1]
  axis: method
  where: {}
  margin: 1.0
  expect: equivalent
  source: null
  printed_effect: 4.83
- claim: The best cell of the grid beats SVM-2.
  metric: [accuracy]
  order:
  - [svm-3]
  - [svm-2]
  axis: method
  where: {}
  margin: 1.0
  expect: holds
  source: null
  printed_effect: 11.25
- claim: IPSO beats the best cell of the grid.
  metric: [accuracy]
  order:
  - [ipso-svm]
  - [svm-3]
  axis: method
  where: {}
  margin: 1.0
  expect: equivalent
  source: null
  printed_effect: 0.26
- claim: IPSO converges in fewer iterations than PSO.
  metric: [last_gain]
  order:
  - [ipso-svm]
  - [pso-svm]
  axis: method
  where: {}
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: A fitness on the test part flatters IPSO.
  metric: [accuracy]
  order:
  - [ipso-svm leaky]
  - [ipso-svm]
  axis: method
  where: {}
  margin: 1.0
  expect: undecided
  source: ours
  printed_effect: null
- claim: Learned waves beat the wavelet's.
  metric: [accuracy]
  order:
  - [svm-3 with learned waves]
  - [svm-3]
  axis: method
  where: {}
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
tables:
- title: ''
  rows: [method]
  columns: [metric]
  where:
    metric: [accuracy]
    method: [tree, forest, bayes, logistic, tcnn-rnn, cnn, lstm, pnn, svm-3 after thresholds, svm-1, svm-2,
      svm-3, ipso-svm]
  digits: null
  decimals: 2
  intervals: true
  paper: true
  bold: true
  label: ''
- title: The searches, and our changes
  rows: [method]
  columns: [metric]
  where:
    method: [ipso-svm, pso-svm, ipso-svm leaky, ipso-svm lattice, svm-3 with learned waves]
    metric: [accuracy, c, g, last_gain, seconds]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Searches see the training part alone, but for the leaky one, whose fitness is the test error,
    as the paper''s seems to be.', 'The networks behind "learned waves" were trained on some of the people
    scored here, which may flatter that row.', The paper does not list its subjects; ours follow its rule.
    An accuracy within 1 point counts as reproduced.]
labels: {svm-3 after thresholds: SVM-3 (WT), svm-1: SVM-1 (WT-UKF), svm-2: SVM-2 (WT-UKF), svm-3: SVM-3
    (WT-UKF), ipso-svm: IPSO-SVM (WT-UKF), pso-svm: PSO-SVM, ipso-svm leaky: 'IPSO-SVM, leaky', ipso-svm lattice: Lattice
    IPSO (ours), svm-3 with learned waves: 'SVM-3, learned waves (ours)', tcnn-rnn: TCNN-RNN, cnn: CNN,
  lstm: LSTM}
figures: {scores: Table 5, convergence: Figure 10}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    the first 30 people:
      dataset.records: [100, 101, 103, 105, 106, 107, 108, 109, 111, 112, 113, 114, 115, 116, 117, 118,
        119, 121, 122, 123, 124, 200, 201, 203, 205, 207, 208, 209, 210, 212]
    the last 30 people:
      dataset.records: [118, 119, 121, 122, 123, 124, 200, 201, 203, 205, 207, 208, 209, 210, 212, 213,
        214, 215, 217, 219, 220, 221, 222, 223, 228, 230, 231, 232, 233, 234]
    30 people at random:
      dataset.records: [100, 103, 105, 107, 109, 111, 114, 115, 116, 122, 123, 124, 200, 201, 205, 207,
        209, 210, 212, 214, 215, 217, 219, 221, 222, 223, 228, 230, 233, 234]
    c = 1, g = 0.25: {methods.svm-1.c: 1, methods.svm-1.g: 0.25, methods.svm-2.g: 0.25}
    c = 2, g = 0.0625: {methods.svm-1.c: 2, methods.svm-1.g: 0.0625, methods.svm-2.c: 2, methods.svm-2.g: 0.0625}
    c = 2, g = 0.25: {methods.svm-1.c: 2, methods.svm-1.g: 0.25, methods.svm-2.c: 2, methods.svm-2.g: 0.25}
  combine: false
  methods: [tree, forest, bayes, logistic, pnn, svm-1, svm-2, svm-3]
  at_most: {splits: 3}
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
train_shares: null
scoring: test
every_group: false
