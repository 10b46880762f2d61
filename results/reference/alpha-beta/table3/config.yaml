kind: alpha-beta
seed: 1
title: 'Table 3: the α-β filter with learned gains'
paper: alpha-beta
methods:
  sensor: null
  dbn: null
  delm: {rule: printed}
  svm: null
  fixed: null
  tuned: null
  delm nearest: {use: delm}
  best: null
printed:
  values:
  - method: sensor
    metric: [rmse, mae]
    value: [5.216, 3.951]
    fitted: true
  - method: [dbn, delm, svm, dbn, delm, svm]
    metric: [rmse, rmse, rmse, mae, mae, mae]
    value: [3.605, 3.901, 4.015, 2.61, 2.811, 3.218]
    withheld: the paper does not say which gains its learners were trained to give.
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.05
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: DBN beats no learner in RMSE.
  metric: [rmse]
  order:
  - [dbn]
  - [sensor]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: 1.611
- claim: DELM beats no learner in RMSE.
  metric: [rmse]
  order:
  - [delm]
  - [sensor]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: 1.315
- claim: SVM beats no learner in RMSE.
  metric: [rmse]
  order:
  - [svm]
  - [sensor]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: 1.201
- claim: DBN beats DELM in RMSE.
  metric: [rmse]
  order:
  - [dbn]
  - [delm]
  axis: method
  where: {}
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: 0.296
- claim: DELM beats SVM in RMSE.
  metric: [rmse]
  order:
  - [delm]
  - [svm]
  axis: method
  where: {}
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: 0.114
- claim: DBN beats no learner in MAE.
  metric: [mae]
  order:
  - [dbn]
  - [sensor]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: 1.341
- claim: DELM beats no learner in MAE.
  metric: [mae]
  order:
  - [delm]
  - [sensor]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: 1.14
- claim: SVM beats no learner in MAE.
  metric: [mae]
  order:
  - [svm]
  - [sensor]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: 0.733
- claim: DBN beats DELM in MAE.
  metric: [mae]
  order:
  - [dbn]
  - [delm]
  axis: method
  where: {}
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: 0.201
- claim: DELM beats SVM in MAE.
  metric: [mae]
  order:
  - [delm]
  - [svm]
  axis: method
  where: {}
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: 0.407
- claim: DBN beats the best fixed gains.
  metric: [rmse]
  order:
  - [dbn]
  - [tuned]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
- claim: A Kalman filter beats the DBN.
  metric: [rmse]
  order:
  - [best]
  - [dbn]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
tables:
- title: ''
  rows: [metric]
  columns: [method]
  where:
    method: [sensor, dbn, delm, svm]
    metric: [rmse, mae]
  digits: null
  decimals: 3
  intervals: true
  paper: true
  bold: false
  label: ''
- title: Beside our own filters
  rows: [method]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: false
  bold: true
  label: ''
notes: [The paper does not give its noise. Ours is sized so that the raw sensor matches its first column
    at Daejeon., 'Here every learner copies the same smooth gains, so a tie among them is no finding.
    The sweep shows how they rank with other targets.']
labels: {sensor: No learner, fixed: 'α = 0.5, β = 0.1 (ours)', tuned: Best fixed gains (ours), delm nearest: 'DELM,
    nearest rule (ours)'}
figures: {scores: Figures 12 and 13, data: Figure 6, correlations: Figure 7, splits: Figure 8, filters: Figures
    9 and 10, sample: Figure 11}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    as in the table: null
    three folds: {folds: 3}
    open loop: {loop: open}
    residual fed back: {loop: residual}
    half the noise: {noise: 3.615}
    twice the noise: {noise: 14.46}
    uniform noise: {noise_shape: uniform}
    one-sided noise: {noise_shape: one-sided}
    noise that ignores humidity: {noise_shape: steady}
    correlated noise: {noise_correlation: 0.5}
    daily targets: {targets: daily}
    sensor-error targets: {targets: sensor-error}
    literal targets: {targets: literal}
    per-step targets: {targets: per-step}
    per-step targets, open loop: {targets: per-step, loop: open}
    per-step targets, residual fed back: {targets: per-step, loop: residual}
    per-step targets, correlated noise: {targets: per-step, noise_correlation: 0.5}
  combine: false
  methods: [sensor, dbn, delm, svm, tuned]
  at_most: {trials: 6, learner_rows: 3000}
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
trials: 10
cases: {}
