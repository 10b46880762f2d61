kind: alpha-beta
seed: 1
title: Table 3 by cross-validation, and variants of the learners
paper: alpha-beta
methods:
  sensor: null
  tuned: null
  targets: {use: tuned, degree: 3}
  linear regression: {use: LinearRegression}
  dbn: null
  dbn 3 units:
    use: dbn
    hidden: [3]
  dbn 30 units:
    use: dbn
    hidden: [30]
  dbn not pre-trained: {use: dbn, pretraining_epochs: 0}
  delm: {rule: printed}
  svm: null
  svm poly: {use: svm, kernel: poly}
  svm rbf: {use: svm, kernel: rbf}
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: The linear kernel beats the polynomial.
  metric: [rmse]
  order:
  - [svm]
  - [svm poly]
  axis: method
  where:
    case: [test part]
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: null
- claim: The linear kernel beats the RBF.
  metric: [rmse]
  order:
  - [svm]
  - [svm rbf]
  axis: method
  where:
    case: [test part]
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: null
- claim: Linear beats polynomial on per-step targets.
  metric: [rmse]
  order:
  - [svm]
  - [svm poly]
  axis: method
  where:
    case: [per-step targets]
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
- claim: Linear beats RBF on per-step targets.
  metric: [rmse]
  order:
  - [svm]
  - [svm rbf]
  axis: method
  where:
    case: [per-step targets]
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
- claim: Pre-training helps the DBN.
  metric: [rmse]
  order:
  - [dbn]
  - [dbn not pre-trained]
  axis: method
  where:
    case: [test part]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
- claim: A larger DBN is better.
  metric: [rmse]
  order:
  - [dbn 30 units]
  - [dbn 3 units]
  axis: method
  where:
    case: [test part]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
- claim: DBN beats linear regression.
  metric: [rmse]
  order:
  - [dbn]
  - [linear regression]
  axis: method
  where:
    case: [test part]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
- claim: DBN beats the best fixed gains over three folds.
  metric: [rmse]
  order:
  - [dbn]
  - [tuned]
  axis: method
  where:
    case: [3-fold]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
tables:
- title: Table 3 under three-fold cross-validation
  rows: [metric]
  columns: [method]
  where:
    case: [3-fold]
    method: [sensor, dbn, delm, svm]
    metric: [rmse, mae]
  digits: null
  decimals: 3
  intervals: true
  paper: true
  bold: false
  label: ''
- title: RMSE
  rows: [method]
  columns: [case]
  where:
    metric: [rmse]
  digits: null
  decimals: 3
  intervals: true
  paper: true
  bold: true
  label: ''
notes: [The folds are contiguous blocks of the training part. The other cases are scored on the test part.,
  'With smooth targets every learner copies the same function, so a tie among them is no finding. Per-step
    targets are noisy, and let the learners differ.']
labels: {sensor: No learner, tuned: Best fixed gains (ours), targets: 'Smooth gains, no learner (ours)',
  linear regression: Linear regression (ours), dbn 3 units: 'DBN, 3 units', dbn 30 units: 'DBN, 30 units',
  dbn not pre-trained: 'DBN, not pre-trained (ours)', svm poly: 'SVM, polynomial', svm rbf: 'SVM, RBF',
  test part: Smooth targets, 3-fold: Three folds, per-step targets: Per-step targets}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld: null
sweep: []
tune: null
dataset:
  name: kma-daejeon
  days: 60
  path: null
  columns:
    time: [time]
    temperature: temperature
    humidity: humidity
    sensor: null
  encoding: utf-8
  time_format: null
  missing: null
noise: 7.23
noise_shape: normal
noise_correlation: 0.0
targets: smooth
loop: output
learner_rows: null
folds: null
train_share: 0.7
trials: 6
cases:
  test part: null
  3-fold:
    noise: null
    folds: 3
    targets: null
    methods: [sensor, tuned, dbn, delm, svm]
  per-step targets:
    noise: null
    folds: null
    targets: per-step
    methods: [tuned, linear regression, dbn, delm, svm, svm poly, svm rbf]
