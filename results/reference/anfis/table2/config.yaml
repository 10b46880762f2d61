kind: identification
seed: 1
title: 'Table 2: ANN, FIS and ANFIS'
paper: anfis
methods:
  ann: null
  fis: {batch_size: 1, scaled: false}
  anfis: {rule: hybrid, ridge: 0, steepness: 2}
  anfis lm: {use: anfis}
  linear: null
  repeat: null
printed:
  values:
  - method: ann
    system: [system1, system2, ecg]
    metric: train_mse
    value: [0.00067267, 0.00042842, 0.00080624]
  - method: fis
    system: [system1, system2, ecg]
    metric: train_mse
    value: [0.0004705, 0.0014, 0.00041701]
  - method: anfis
    system: [system1, system2, ecg]
    metric: train_mse
    value: [6.1634e-05, 7.7849e-05, 1.8362e-05]
  - method: anfis
    system: [system1, system2, ecg]
    metric: nodes
    value: [35, 92, 294]
    tolerance: 0
  - method: anfis
    system: [system1, system2, ecg]
    metric: linear_parameters
    value: [27, 192, 1024]
    tolerance: 0
  - method: anfis
    system: [system1, system2, ecg]
    metric: nonlinear_parameters
    value: [18, 30, 42]
    tolerance: 0
  - method: anfis
    system: [system1, system2, ecg]
    metric: parameters
    value: [45, 222, 1066]
    tolerance: 0
  - method: [ann, ann, ann, fis, fis, fis]
    system: [system1, system2, ecg, system1, system2, ecg]
    metric: seconds
    value: [1310, 2347.3, 3480, 967.4, 1607.6, 9422]
    withheld: the paper's times are from another machine and other software.
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.25
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: ANFIS has the lowest MSE on system 1.
  metric: [train_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system1]
  margin: 10%
  expect: reversed
  source: null
  printed_effect: null
- claim: ANFIS has the lowest MSE on system 2.
  metric: [train_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system2]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: ANFIS has the lowest MSE on the ECG.
  metric: [train_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [ecg]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: ANFIS needs the fewest iterations on system 1.
  metric: [goal_iterations]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system1]
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: ANFIS needs the fewest iterations on system 2.
  metric: [goal_iterations]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system2]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: ANFIS needs the fewest iterations on the ECG.
  metric: [goal_iterations]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [ecg]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: ANFIS needs the least time on system 1.
  metric: [goal_seconds]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system1]
  margin: 10%
  expect: null
  source: null
  printed_effect: null
- claim: ANFIS needs the least time on system 2.
  metric: [goal_seconds]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system2]
  margin: 10%
  expect: null
  source: null
  printed_effect: null
- claim: ANFIS needs the least time on the ECG.
  metric: [goal_seconds]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [ecg]
  margin: 10%
  expect: null
  source: null
  printed_effect: null
- claim: ANFIS has the lowest test MSE on system 1.
  metric: [test_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system1]
  margin: 10%
  expect: reversed
  source: ours
  printed_effect: null
- claim: ANFIS has the lowest test MSE on system 2.
  metric: [test_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [system2]
  margin: 10%
  expect: reversed
  source: ours
  printed_effect: null
- claim: ANFIS has the lowest test MSE on the ECG.
  metric: [test_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    system: [ecg]
  margin: 10%
  expect: reversed
  source: ours
  printed_effect: null
- claim: Repeating the last output beats all three on system 2's test input.
  metric: [test_mse]
  order:
  - [repeat]
  - [ann, fis, anfis]
  axis: method
  where:
    system: [system2]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
tables:
- title: ''
  rows: [method, metric]
  columns: [system]
  where:
    method: [ann, fis, anfis]
    metric: [seconds, iterations, nodes, linear_parameters, nonlinear_parameters, parameters, train_mse]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: false
  label: ''
- title: The cost of reaching the largest MSE that the paper prints for each system
  rows: [metric, method]
  columns: [system]
  where:
    metric: [goal_iterations, goal_seconds]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Errors on training and test data, with our solver and two baselines
  rows: [metric, method]
  columns: [system]
  where:
    metric: [train_mse, test_mse, free_run_mse]
  digits: null
  decimals: null
  intervals: true
  paper: false
  bold: true
  label: ''
- title: The share of free runs that diverge
  rows: [method]
  columns: [system]
  where:
    metric: [diverged]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: false
  label: ''
notes: ['The paper does not say whether its MSE is on training or test data. Its figures are learning
    curves, so it is set beside our training error. Values are medians. An iteration is one pass over
    the data.', 'ANFIS is trained by Jang''s hybrid rule with no ridge, for 100 epochs; the paper gives
    no count. ANFIS-LM is trained by Levenberg-Marquardt, and chooses its own ridge.', 'The counts follow
    from the grid of bell sets, which was inferred from them. They test no learning.']
labels: {anfis lm: ANFIS-LM (ours)}
figures: {system1: Figure 5, system2: Figure 6, ecg: Figure 7}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    as in the table: null
    MSE on test data: {printed.values.0.metric: test_mse, printed.values.1.metric: test_mse, printed.values.2.metric: test_mse,
      claims.0.metric: test_mse, claims.1.metric: test_mse, claims.2.metric: test_mse}
    ANFIS, 10 epochs: {methods.anfis.max_iter: 10}
    ANFIS, 500 epochs on system 1: {systems.system1.methods.anfis.max_iter: 500}
    ANFIS, 2,000 epochs on system 1: {systems.system1.methods.anfis.max_iter: 2000}
    ANFIS, first step 0.01: {methods.anfis.step: 0.01}
    ANFIS, bells start at b = 1: {methods.anfis.steepness: 1}
    ANFIS, 2,000 epochs from b = 1 on system 1:
      systems.system1.methods.anfis: {n_mfs: 3, max_iter: 2000, steepness: 1}
    ANFIS, ridge 1e-6: {methods.anfis.ridge: 1.0e-06}
    an iteration is one sample:
      systems.system1.methods.ann.epochs: 100
      systems.system1.methods.fis.epochs: 60
      systems.system2.methods.ann: {epochs: 105, batch_size: 1}
      systems.system2.methods.fis.epochs: 35
      systems.ecg.methods.ann:
        hidden: [40, 20]
        epochs: 150
        learning_rate: 0.9
        batch_size: 1
      systems.ecg.methods.fis.epochs: 90
    FIS rates by their symbols (7 seeds):
      trials: 7
      systems.system1.methods.fis.rates: [0.4, 0.9, 0.9]
      systems.system2.methods.fis.rates: [0.5, 1, 0.5]
      systems.ecg.methods.fis.rates: [0.1, 0.5, 0.9]
    system 2, 100 pairs (7 seeds): {trials: 7, systems.system2.pairs: 100}
    system 2, the ECG's sizes (7 seeds):
      trials: 7
      systems.system2.methods.ann:
        hidden: [40, 20]
        epochs: 21000
        learning_rate: 0.9
        batch_size: 10
      systems.system2.methods.fis.n_rules: 30
  combine: false
  methods: [ann, fis, anfis]
  at_most: {}
sweep: []
tune: null
systems:
  system1:
    path: null
    inputs: [u]
    output: y
    encoding: utf-8
    train_share: 0.7
    test_path: null
    known: 50
    output_lags: null
    input_lags: null
    max_pairs: 2000
    parameters: {}
    pairs: [100]
    sets: null
    skip: []
    input_range: null
    goal: 0.00067267
    methods:
      ann: {epochs: 10000, batch_size: 1}
      fis:
        epochs: 6000
        rates: [0.9, 0.4, 0.9]
      anfis: {n_mfs: 3}
      anfis lm: {n_mfs: 3}
  system2:
    path: null
    inputs: [u]
    output: y
    encoding: utf-8
    train_share: 0.7
    test_path: null
    known: 50
    output_lags: null
    input_lags: null
    max_pairs: 2000
    parameters: {}
    pairs: [200]
    sets: null
    skip: []
    input_range: null
    goal: 0.0014
    methods:
      ann: {epochs: 21000, batch_size: 4}
      fis:
        epochs: 7000
        rates: [1, 0.5, 0.5]
  ecg:
    path: null
    inputs: [u]
    output: y
    encoding: utf-8
    train_share: 0.7
    test_path: null
    known: 50
    output_lags: null
    input_lags: null
    max_pairs: 2000
    parameters: {}
    pairs: [200]
    sets: null
    skip: []
    input_range: [0.1, 5.0]
    goal: 0.00080624
    methods:
      ann:
        hidden: [40, 20]
        epochs: 30000
        learning_rate: 0.9
        batch_size: 10
      fis:
        n_rules: 30
        epochs: 18000
        rates: [0.5, 0.1, 0.9]
trials: 13
shown: anfis
