kind: identification
title: Free runs of three measured plants
about: The ANFIS paper's neural network (ANN), fuzzy system (FIS) and their hybrid (ANFIS) simulate measured
  systems from the input alone. The test is ours.
methods:
  ann: {epochs: 1000}
  fis: {epochs: 1000}
  anfis: {rule: matlab, max_iter: 10}
  linear: {use: narx, regressor: linear}
  narx: null
tables:
- title: Free-run RMSE on the test data, in mV (V for the tanks)
  rows: [method]
  columns: [system]
  where:
    metric: [free_run_rmse]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Time to fit
  rows: [method]
  columns: [system]
  where:
    metric: [seconds]
    system: [silverbox-multisine, wiener-hammerstein, cascaded-tanks]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: [Each free run is given the first 50 outputs. Lags are chosen on held-out blocks of the training
    data., 'The paper''s three models are fitted to 1,000 pairs, one step ahead and then to their own
    free run.']
labels: {linear: Linear model}
figures: {}
slack: {relative: 0.5, absolute: 0.05, reason: Rounding can tip the choice between models that validate
    alike.}
seed: 1
paper: anfis
printed:
  values: []
  quoted:
  - method: published linear
    system: [silverbox-multisine, silverbox-arrow, wiener-hammerstein, cascaded-tanks]
    metric: free_run_rmse
    value: [6.96, 14.4, 43.4, 0.588]
  - method: best published
    system: [silverbox-multisine, silverbox-arrow, wiener-hammerstein, cascaded-tanks]
    metric: free_run_rmse
    value: [0.3, 0.26, 0.241, 0.306]
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  depends_on: ''
  tried: null
  given: {}
claims:
- claim: Our model beats the paper's three and a linear one on every plant
  section: null
  metric: [free_run_rmse]
  order:
  - [narx]
  - [ann, fis, anfis, linear]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 5%
  expect: undecided
  source: ours
  printed_effect: null
compare: []
rivals: [anfis, narx]
withheld: null
sweep: []
tune: null
systems:
  silverbox:
    path: null
    inputs: [u]
    output: y
    encoding: utf-8
    train_share: 0.7
    test_path: null
    known: 50
    output_lags: null
    input_lags: null
    max_pairs: 1000
    parameters: {}
    pairs: [200]
    sets: null
    skip: []
    input_range: null
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
  wiener-hammerstein:
    path: null
    inputs: [u]
    output: y
    encoding: utf-8
    train_share: 0.7
    test_path: null
    known: 50
    output_lags: null
    input_lags: null
    max_pairs: 1000
    parameters: {}
    pairs: [200]
    sets: null
    skip: []
    input_range: null
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
  cascaded-tanks:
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
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
trials: 11
per_sample: []
shown: null
