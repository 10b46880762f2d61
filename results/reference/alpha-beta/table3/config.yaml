kind: alpha-beta
title: 'Table 3: the α-β filter with learned gains'
about: The α-β paper smooths noisy temperatures with gains from a deep belief network (DBN), deep extreme
  learning machine (DELM) or support vector machine (SVM).
methods:
  sensor: null
  dbn: null
  delm: {rule: printed}
  svm: {use: sparse-svm}
  fixed: null
  tuned: null
  dbn smooth: {use: dbn}
  best: null
tables:
- title: Error in °C (with no learner, that of the raw sensor)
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
- title: Beside our own filters, in °C
  rows: [method]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: false
  bold: true
  label: ''
notes: [The paper does not give its noise. Ours is sized so that the raw sensor comes near its first column
    at Daejeon., The paper prints its best results. Ours are means over draws of the noise., 'The learners
    are trained to give gains that fall as the sensor''s error grows. They also see the filter''s last
    output, and the SVM has about ten support vectors. The sweep shows how they rank at other readings.']
labels: {sensor: No learner, fixed: 'α = 0.5, β = 0.1 (ours)', tuned: Best fixed gains (ours), dbn smooth: 'DBN,
    smooth targets (ours)'}
figures: {scores: Figures 12 and 13, data: Figure 6, correlations: Figure 7, splits: Figure 8, filters: Figures
    9 and 10, sample: Figure 11}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: alpha-beta
printed:
  values:
  - method: sensor
    metric: [rmse, mae]
    value: [5.216, 3.951]
    fitted: true
  - method: [dbn, delm, svm, dbn, delm, svm]
    metric: [rmse, rmse, rmse, mae, mae, mae]
    value: [3.605, 3.901, 4.015, 2.61, 2.811, 3.218]
    fitted: true
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.05
  factor: 1.0
  withheld: null
  depends_on: what the learners see and are trained to give, which the paper leaves unclear
  tried: 50
  given: {}
claims:
- claim: Each learner beats the plain filter.
  section: 5.1-5.3
  metric: [rmse, mae]
  order:
  - [dbn, delm, svm]
  - [sensor]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 9%
  expect: holds
  source: null
  printed_effect: null
- claim: The DBN is the best learner.
  section: '5.3'
  metric: [rmse, mae]
  order:
  - [dbn]
  - [delm, svm]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 1.4%
  expect: holds
  source: null
  printed_effect: null
- claim: The DELM beats the SVM.
  section: Table 3
  metric: [rmse, mae]
  order:
  - [delm]
  - [svm]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 1.4%
  expect: reversed
  source: null
  printed_effect: null
- claim: At our training targets, the best fixed gains beat each learner.
  section: null
  metric: [rmse, mae]
  order:
  - [tuned]
  - [dbn, delm, svm]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
- claim: On smooth targets, the DBN beats the best fixed gains.
  section: null
  metric: [rmse, mae]
  order:
  - [dbn smooth]
  - [tuned]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
- claim: A Kalman filter that reads the humidity beats that DBN.
  section: null
  metric: [rmse, mae]
  order:
  - [best]
  - [dbn smooth]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: [dbn, best]
withheld:
  vary: {}
  readings:
    as in the table: null
    three folds: {folds: 3}
    30% to train: {train_share: 0.3}
    DELM of 10 units:
      methods.delm.hidden: [10, 10, 10, 10, 10]
    any number of support vectors: {methods.svm.use: svm}
    two inputs: {loop: open}
    residual fed back: {loop: residual}
    literal targets: {targets: literal}
    literal targets, two inputs: {targets: literal, loop: open}
    per-step targets: {targets: per-step}
    per-step targets, two inputs: {targets: per-step, loop: open}
    daily targets, two inputs: {targets: daily, loop: open}
    one-sided noise: {noise_shape: one-sided}
    noise that ignores humidity: {noise_shape: steady}
    correlated noise: {noise_correlation: 0.5}
    plain filter at α = 0.5, β = 0.1:
      methods.sensor: {use: fixed}
      noise: 12.1
  combine: false
  methods: [sensor, dbn, delm, svm, tuned]
  at_most: {trials: 8, learner_rows: 3000}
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
row_targets: {dbn smooth: smooth}
loop: output
learner_rows: null
folds: null
train_share: 0.7
trials: 10
cases: {}
