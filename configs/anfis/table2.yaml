kind: identification
seed: 1
paper: anfis
title: "Table 2: ANN, FIS and ANFIS"

trials: 13
shown: anfis
methods:
  ann:
  fis: {batch_size: 1, scaled: false}
  anfis: {rule: hybrid, ridge: 0, steepness: 2}
  anfis lm: {use: anfis}
  linear:
  repeat:
labels: {anfis lm: ANFIS-LM (ours)}

# Sizes, iterations, learning rates and input ranges are the printed ones. Each goal is the largest
# MSE printed for its system, which all three of the paper's models therefore reach.
systems:
  system1:
    pairs: 100
    goal: 6.7267e-4
    methods:
      ann: {epochs: 10000, batch_size: 1}
      fis: {epochs: 6000, rates: [0.9, 0.4, 0.9]}
      anfis: {n_mfs: 3}
      anfis lm: {n_mfs: 3}
  system2:
    goal: 1.4e-3
    methods:
      ann: {epochs: 21000, batch_size: 4}
      fis: {epochs: 7000, rates: [1, 0.5, 0.5]}
  ecg:
    input_range: [0.1, 5]
    goal: 8.0624e-4
    methods:
      ann: {hidden: [40, 20], epochs: 30000, learning_rate: 0.9, batch_size: 10}
      fis: {n_rules: 30, epochs: 18000, rates: [0.5, 0.1, 0.9]}

printed:
  relative_tolerance: 0.25
  values:
    - {method: ann, system: &systems [system1, system2, ecg], metric: train_mse, value: [6.7267e-4, 4.2842e-4, 8.0624e-4]}
    - {method: fis, system: *systems, metric: train_mse, value: [4.7050e-4, 1.4e-3, 4.1701e-4]}
    - {method: anfis, system: *systems, metric: train_mse, value: [6.1634e-5, 7.7849e-5, 1.8362e-5]}
    - {method: anfis, system: *systems, metric: nodes, value: [35, 92, 294], tolerance: 0}
    - {method: anfis, system: *systems, metric: linear_parameters, value: [27, 192, 1024], tolerance: 0}
    - {method: anfis, system: *systems, metric: nonlinear_parameters, value: [18, 30, 42], tolerance: 0}
    - {method: anfis, system: *systems, metric: parameters, value: [45, 222, 1066], tolerance: 0}
    - method: [ann, ann, ann, fis, fis, fis]
      system: [system1, system2, ecg, system1, system2, ecg]
      metric: seconds
      value: [1310, 2347.3, 3480, 967.4, 1607.6, 9422]
      withheld: the paper's times are from another machine and other software.

withheld:
  methods: [ann, fis, anfis]
  readings:
    as in the table:
    MSE on test data:
      printed.values.0.metric: test_mse
      printed.values.1.metric: test_mse
      printed.values.2.metric: test_mse
      claims.0.metric: test_mse
      claims.1.metric: test_mse
      claims.2.metric: test_mse
    "ANFIS, 10 epochs": {methods.anfis.max_iter: 10}
    "ANFIS, 500 epochs on system 1": {systems.system1.methods.anfis.max_iter: 500}
    "ANFIS, 2,000 epochs on system 1": {systems.system1.methods.anfis.max_iter: 2000}
    "ANFIS, first step 0.01": {methods.anfis.step: 0.01}
    "ANFIS, bells start at b = 1": {methods.anfis.steepness: 1}
    "ANFIS, 2,000 epochs from b = 1 on system 1":
      systems.system1.methods.anfis: {n_mfs: 3, max_iter: 2000, steepness: 1}
    # Jang solves the least squares sequentially from a covariance γI, which is a ridge of 1/γ.
    "ANFIS, ridge 1e-6": {methods.anfis.ridge: 1e-6}
    an iteration is one sample:
      systems.system1.methods.ann.epochs: 100
      systems.system1.methods.fis.epochs: 60
      systems.system2.methods.ann: {epochs: 105, batch_size: 1}
      systems.system2.methods.fis.epochs: 35
      systems.ecg.methods.ann: {hidden: [40, 20], epochs: 150, learning_rate: 0.9, batch_size: 1}
      systems.ecg.methods.fis.epochs: 90
    FIS rates by their symbols (7 seeds):
      trials: 7
      systems.system1.methods.fis.rates: [0.4, 0.9, 0.9]
      systems.system2.methods.fis.rates: [0.5, 1, 0.5]
      systems.ecg.methods.fis.rates: [0.1, 0.5, 0.9]
    system 2, 100 pairs (7 seeds): {trials: 7, systems.system2.pairs: 100}
    system 2, the ECG's sizes (7 seeds):
      trials: 7
      systems.system2.methods.ann: {hidden: [40, 20], epochs: 21000, learning_rate: 0.9, batch_size: 10}
      systems.system2.methods.fis.n_rules: 30

claims:
  - {claim: ANFIS has the lowest MSE on system 1., metric: train_mse, where: {system: system1}, order: &order [anfis, [ann, fis]], margin: 10%, expect: reversed}
  - {claim: ANFIS has the lowest MSE on system 2., metric: train_mse, where: {system: system2}, order: *order, margin: 10%, expect: holds}
  - {claim: ANFIS has the lowest MSE on the ECG., metric: train_mse, where: {system: ecg}, order: *order, margin: 10%, expect: holds}
  - {claim: ANFIS needs the fewest iterations on system 1., metric: goal_iterations, where: {system: system1}, order: *order, margin: 10%, expect: undecided}
  - {claim: ANFIS needs the fewest iterations on system 2., metric: goal_iterations, where: {system: system2}, order: *order, margin: 10%, expect: holds}
  - {claim: ANFIS needs the fewest iterations on the ECG., metric: goal_iterations, where: {system: ecg}, order: *order, margin: 10%, expect: holds}
  - {claim: ANFIS needs the least time on system 1., metric: goal_seconds, where: {system: system1}, order: *order, margin: 10%}
  - {claim: ANFIS needs the least time on system 2., metric: goal_seconds, where: {system: system2}, order: *order, margin: 10%}
  - {claim: ANFIS needs the least time on the ECG., metric: goal_seconds, where: {system: ecg}, order: *order, margin: 10%}
  - {claim: ANFIS has the lowest test MSE on system 1., metric: test_mse, where: {system: system1}, order: *order, margin: 10%, source: ours, expect: reversed}
  - {claim: ANFIS has the lowest test MSE on system 2., metric: test_mse, where: {system: system2}, order: *order, margin: 10%, source: ours, expect: reversed}
  - {claim: ANFIS has the lowest test MSE on the ECG., metric: test_mse, where: {system: ecg}, order: *order, margin: 10%, source: ours, expect: reversed}
  - claim: Repeating the last output beats all three on system 2's test input.
    metric: test_mse
    where: {system: system2}
    order: [repeat, [ann, fis, anfis]]
    margin: 10%
    source: ours
    expect: holds

tables:
  - rows: [method, metric]
    columns: system
    where:
      method: [ann, fis, anfis]
      metric: [seconds, iterations, nodes, linear_parameters, nonlinear_parameters, parameters, train_mse]
    bold: false
  - title: The cost of reaching the largest MSE that the paper prints for each system
    rows: [metric, method]
    columns: system
    where: {metric: [goal_iterations, goal_seconds]}
  - title: Errors on training and test data, with our solver and two baselines
    rows: [metric, method]
    columns: system
    where: {metric: [train_mse, test_mse, free_run_mse]}
    paper: false
  - {title: The share of free runs that diverge, columns: system, where: {metric: diverged}, bold: false}

figures: {system1: Figure 5, system2: Figure 6, ecg: Figure 7}

notes:
  - >-
    The paper does not say whether its MSE is on training or test data. Its figures are learning
    curves, so it is set beside our training error. Values are medians. An iteration is one pass
    over the data.
  - >-
    ANFIS is trained by Jang's hybrid rule with no ridge, for 100 epochs; the paper gives no count.
    ANFIS-LM is trained by Levenberg-Marquardt, and chooses its own ridge.
  - The counts follow from the grid of bell sets, which was inferred from them. They test no learning.
