kind: ecg-prediction
seed: 1
title: The ECG identification on real records
paper: anfis
methods:
  ann:
    hidden: [40, 20]
    epochs: 3000
    learning_rate: 0.3
    batch_size: 10
  fis: {n_rules: 30, epochs: 1800}
  anfis: {rule: hybrid, ridge: 0, steepness: 2, max_iter: 10}
  anfis lm: {use: anfis}
  linear: null
  repeat: null
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: ANFIS beats the ANN and the FIS on test data.
  metric: [test_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where: {}
  margin: 10%
  expect: reversed
  source: ours
  printed_effect: null
- claim: ANFIS-LM beats the ANN and the FIS on test data.
  metric: [test_mse]
  order:
  - [anfis lm]
  - [ann, fis]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
- claim: ANFIS-LM beats a linear predictor on test data.
  metric: [test_mse]
  order:
  - [anfis lm]
  - [linear]
  axis: method
  where: {}
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
tables:
- title: ''
  rows: [method]
  columns: [metric]
  where:
    metric: [train_mse, test_mse, free_run_mse, diverged]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Errors are in mV². The paper has no real records. Its three models get a tenth of the iterations
    of Table 2, because these records are noisy and 200 pairs are soon fitted. The ANN and the FIS have
    our learning rates. ANFIS-LM is trained by Levenberg-Marquardt, with a ridge.']
labels: {anfis lm: ANFIS-LM (ours)}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld: null
sweep: []
tune: null
dataset:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  records: null
  between: null
  without: []
  lead:
  - MLII
  - '0'
  annotator: null
pairs: 200
seconds: 10.0
