kind: ecg-prediction
title: The ECG identification on real records
about: The ANFIS paper's neural network (ANN), fuzzy system (FIS) and their adaptive hybrid (ANFIS) predict
  the next sample of real ECGs. The test is ours.
methods:
  ann:
    hidden: [40, 20]
    epochs: 3000
    learning_rate: 0.3
    batch_size: 10
  fis: {n_rules: 30, epochs: 1800}
  anfis: {rule: matlab, max_iter: 10}
  anfis lm: {use: anfis}
  linear: null
  repeat: null
tables:
- title: Mean squared error in mV², and the share of free runs that diverge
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
notes: ['Errors are in mV². The paper has no real records. ANFIS is trained as in Table 2. The ANN and
    the FIS have our learning rates, and make 3,000 and 1,800 passes over the data. ANFIS-LM is trained
    by Levenberg-Marquardt, and chooses its own ridge.']
labels: {anfis lm: ANFIS-LM (ours)}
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
claims:
- claim: ANFIS beats the ANN and the FIS on test data.
  section: null
  metric: [test_mse]
  order:
  - [anfis]
  - [ann, fis]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: reversed
  source: ours
  printed_effect: null
- claim: ANFIS-LM beats the ANN and the FIS on test data.
  section: null
  metric: [test_mse]
  order:
  - [anfis lm]
  - [ann, fis]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
- claim: ANFIS-LM beats a linear predictor on test data.
  section: null
  metric: [test_mse]
  order:
  - [anfis lm]
  - [linear]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
compare: []
rivals: [anfis, anfis lm]
withheld: null
sweep: []
tune: null
dataset:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: null
  records: null
  between: null
  without: []
  lead:
  - MLII
  - '0'
  annotator: null
pairs: 200
seconds: 10.0
