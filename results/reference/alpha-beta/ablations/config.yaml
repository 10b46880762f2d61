kind: alpha-beta
title: Table 3 by cross-validation, and variants of the learners
about: 'Variants of the α-β paper''s learners of filter gains: a deep belief network (DBN), deep extreme
  learning machine (DELM) and support vector machine (SVM).'
methods:
  sensor: null
  tuned: null
  linear regression: {use: LinearRegression}
  dbn: null
  dbn 1 unit:
    use: dbn
    hidden: [1]
  dbn 3 units:
    use: dbn
    hidden: [3]
  dbn 30 units:
    use: dbn
    hidden: [30]
  delm: {rule: printed}
  delm nearest: {use: delm}
  svm: {use: sparse-svm}
  svm linear: {use: svm, max_samples: 1500}
  svm poly: {use: svm, max_samples: 1500, kernel: poly}
  svm rbf: {use: svm, max_samples: 1500, kernel: rbf}
tables:
- title: Error in °C under three-fold cross-validation (with no learner, that of the raw sensor)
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
- title: RMSE in °C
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
notes: [The folds are contiguous blocks of the training part. The other case is scored on the test part.,
  'To save time the learners are fitted on 3,000 rows. The kernels are compared on 1,500, with no limit
    on the number of support vectors. The row SVM is the paper''s, which is linear and has about ten.',
  A learner that sees the filter's output can make it run away. One such draw dominates a mean.]
labels: {sensor: No learner, tuned: Best fixed gains (ours), linear regression: Linear regression (ours),
  dbn 1 unit: 'DBN, 1 unit', dbn 3 units: 'DBN, 3 units', dbn 30 units: 'DBN, 30 units', delm nearest: 'DELM,
    nearest rule (ours)', svm: SVM, svm linear: Linear SVM, svm poly: Polynomial SVM, svm rbf: RBF SVM,
  test part: As in Table 3, 3-fold: Three folds}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: alpha-beta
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
claims:
- claim: The SVM does best with a linear kernel.
  section: '3.3'
  metric: null
  order: []
  against: null
  untestable: Our training targets and the limit on support vectors decide it.
  axis: method
  where: {}
  margin: 0.0
  expect: null
  source: null
  printed_effect: null
- claim: The DBN's error depends on its size.
  section: '5.1'
  metric: null
  order: []
  against: null
  untestable: The paper names no sizes, so our choice of them decides it.
  axis: method
  where: {}
  margin: 0.0
  expect: null
  source: null
  printed_effect: null
- claim: The α-β filter performs better than a Kalman filter.
  section: '1'
  metric: null
  order: []
  against: null
  untestable: The paper names no Kalman filter or model to compare with.
  axis: method
  where: {}
  margin: 0.0
  expect: null
  source: null
  printed_effect: null
- claim: It needs less memory and computation than a Kalman filter.
  section: 1, 3.4
  metric: null
  order: []
  against: null
  untestable: The paper names no Kalman filter, and measures neither.
  axis: method
  where: {}
  margin: 0.0
  expect: null
  source: null
  printed_effect: null
- claim: The sensor's noise depends on the humidity.
  section: '3.2'
  metric: null
  order: []
  against: null
  untestable: The noise is simulated, in the paper and here.
  axis: method
  where: {}
  margin: 0.0
  expect: null
  source: null
  printed_effect: null
- claim: With no limit on support vectors, the linear kernel does best.
  section: null
  metric: [rmse, mae]
  order:
  - [svm linear]
  - [svm poly, svm rbf]
  against: null
  untestable: null
  axis: method
  where:
    case: [test part]
  margin: 1.4%
  expect: reversed
  source: ours
  printed_effect: null
- claim: The DBN does better with ten units than with one.
  section: null
  metric: [rmse, mae]
  order:
  - [dbn]
  - [dbn 1 unit]
  against: null
  untestable: null
  axis: method
  where:
    case: [test part]
  margin: 1.4%
  expect: holds
  source: ours
  printed_effect: null
- claim: The DBN beats linear regression.
  section: null
  metric: [rmse, mae]
  order:
  - [dbn]
  - [linear regression]
  against: null
  untestable: null
  axis: method
  where:
    case: [test part]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: [dbn]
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
targets: sensor-error
row_targets: {}
loop: output
learner_rows: 3000
folds: null
train_share: 0.7
trials: 8
cases:
  test part: null
  3-fold:
    noise: null
    folds: 3
    targets: null
    methods: [sensor, tuned, dbn, delm, svm]
