kind: identification
title: Jang's Mackey-Glass benchmark
about: The ANFIS paper's neural network (ANN), fuzzy system (FIS) and their adaptive hybrid (ANFIS) predict
  a chaotic time series. The test is ours.
methods:
  anfis: null
  anfis hybrid: {use: anfis, rule: matlab, max_iter: 500}
  ann: {epochs: 5000, learning_rate: 0.3}
  fis: {n_rules: 16, epochs: 5000}
  linear: null
tables:
- title: Prediction error (NDEI is the test RMSE over the target's standard deviation)
  rows: [method]
  columns: [metric]
  where:
    metric: [ndei, train_mse, test_mse, iterations, seconds]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['x(t+6) from x(t), x(t−6), x(t−12) and x(t−18), with τ = 17 and 16 rules. The first 500 pairs
    train and the next 500 test. The data are fixed, so there are no intervals. NDEI is the RMSE over
    the target''s standard deviation. ANFIS is trained by Jang''s hybrid rule as MATLAB runs it, and ANFIS-LM
    by Levenberg-Marquardt with a ridge.']
labels: {anfis: ANFIS-LM (ours), anfis hybrid: ANFIS}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: anfis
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
claims: []
compare: []
rivals: [anfis hybrid, anfis]
withheld: null
sweep: []
tune: null
systems:
  mackey-glass:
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
    pairs: [500]
    sets: null
    skip: []
    input_range: null
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
trials: 1
per_sample: []
shown: anfis
