kind: identification
title: Test error against the amount of data and the number of rules
about: Our version of the ANFIS paper's adaptive neuro-fuzzy inference system predicts the paper's three
  systems, from more data and with more fuzzy rules.
methods: {anfis: null, linear: null, repeat: null}
tables:
- title: Test MSE by training pairs
  rows: [system, method, rules]
  columns: [pairs]
  where:
    metric: [test_mse]
    pairs: [100, 200, 500, 1000, 2000]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: false
  label: ''
- title: Training MSE by training pairs
  rows: [system, method, rules]
  columns: [pairs]
  where:
    metric: [train_mse]
    pairs: [100, 200, 500, 1000, 2000]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: false
  label: ''
notes: ['ANFIS-LM is trained by Levenberg-Marquardt with a ridge, not by the paper''s rule. The linear
    model is least squares on the same inputs. The two baselines have no rules.']
labels: {anfis: ANFIS-LM (ours)}
figures: {}
slack: {relative: 2.0, absolute: 1.0e-15, reason: 'With 64 rules or more the fits are nearly singular.
    Rounding has moved an error by 17%, and an interval''s end 2.5 times.'}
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
claims:
- claim: With ten times the paper's data, ANFIS-LM does better on system 2's test input.
  section: null
  metric: [test_mse]
  order:
  - [2000]
  - [200]
  against: null
  untestable: null
  axis: pairs
  where:
    method: [anfis]
    system: [system2]
    rules: [32]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: []
withheld: null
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
    pairs: [100, 500, 2000]
    sets: [3, 5, 8]
    skip: []
    input_range: null
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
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
    pairs: [200, 500, 2000]
    sets: [2, 3]
    skip:
    - [2000, 3]
    input_range: null
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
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
    pairs: [200, 500, 1000]
    sets: [2]
    skip: []
    input_range: null
    goal: null
    strict_goal: null
    max_trials: null
    methods: {}
trials: 9
per_sample: []
shown: null
