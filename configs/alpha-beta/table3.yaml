kind: alpha-beta
seed: 1
paper: alpha-beta
title: "Table 3: the α-β filter with learned gains"

# For your own file:
# dataset: {path: station.csv, columns: {time: Date, temperature: T, humidity: RH}}
dataset: kma-daejeon
noise: 7.23
loop: output
trials: 10

methods:
  sensor:
  dbn:
  delm: {rule: printed}
  svm:
  fixed:
  tuned:
  delm nearest: {use: delm}
  best:

labels:
  sensor: No learner
  fixed: α = 0.5, β = 0.1 (ours)
  tuned: Best fixed gains (ours)
  delm nearest: DELM, nearest rule (ours)

printed:
  relative_tolerance: 0.05
  values:
    - {method: sensor, metric: [rmse, mae], value: [5.216, 3.951], fitted: true}
    - method: [dbn, delm, svm, dbn, delm, svm]
      metric: [rmse, rmse, rmse, mae, mae, mae]
      value: [3.605, 3.901, 4.015, 2.610, 2.811, 3.218]
      withheld: the paper does not say which gains its learners were trained to give.

withheld:
  methods: [sensor, dbn, delm, svm, tuned]
  at_most: {trials: 6, learner_rows: 3000}
  readings:
    as in the table:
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

claims:
  - {claim: DBN beats no learner in RMSE., metric: rmse, order: [dbn, sensor], margin: 10%, printed_effect: 1.611, expect: holds}
  - {claim: DELM beats no learner in RMSE., metric: rmse, order: [delm, sensor], margin: 10%, printed_effect: 1.315, expect: holds}
  - {claim: SVM beats no learner in RMSE., metric: rmse, order: [svm, sensor], margin: 10%, printed_effect: 1.201, expect: holds}
  - {claim: DBN beats DELM in RMSE., metric: rmse, order: [dbn, delm], margin: 10%, printed_effect: 0.296, expect: equivalent}
  - {claim: DELM beats SVM in RMSE., metric: rmse, order: [delm, svm], margin: 10%, printed_effect: 0.114, expect: equivalent}
  - {claim: DBN beats no learner in MAE., metric: mae, order: [dbn, sensor], margin: 10%, printed_effect: 1.341, expect: holds}
  - {claim: DELM beats no learner in MAE., metric: mae, order: [delm, sensor], margin: 10%, printed_effect: 1.14, expect: holds}
  - {claim: SVM beats no learner in MAE., metric: mae, order: [svm, sensor], margin: 10%, printed_effect: 0.733, expect: holds}
  - {claim: DBN beats DELM in MAE., metric: mae, order: [dbn, delm], margin: 10%, printed_effect: 0.201, expect: equivalent}
  - {claim: DELM beats SVM in MAE., metric: mae, order: [delm, svm], margin: 10%, printed_effect: 0.407, expect: equivalent}
  - {claim: DBN beats the best fixed gains., source: ours, metric: rmse, order: [dbn, tuned], margin: 10%, expect: holds}
  - {claim: A Kalman filter beats the DBN., source: ours, metric: rmse, order: [best, dbn], margin: 10%, expect: holds}

tables:
  - rows: metric
    columns: method
    where: {method: [sensor, dbn, delm, svm], metric: [rmse, mae]}
    decimals: 3
    bold: false
  - {title: Beside our own filters, paper: false}

figures:
  scores: Figures 12 and 13
  data: Figure 6
  correlations: Figure 7
  splits: Figure 8
  filters: Figures 9 and 10
  sample: Figure 11

notes:
  - The paper does not give its noise. Ours is sized so that the raw sensor matches its first column at Daejeon.
  - >-
    Here every learner copies the same smooth gains, so a tie among them is no finding. The sweep
    shows how they rank with other targets.
