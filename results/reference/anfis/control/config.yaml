kind: control
seed: 1
title: Model-reference control of system 1
paper: anfis
methods:
  ann:
    hidden: [20, 10]
    epochs: 10000
    learning_rate: 0.1
    batch_size: 1
  fis:
    n_rules: 20
    epochs: 6000
    rates: [0.9, 0.4, 0.9]
    batch_size: 1
    scaled: false
  anfis: {n_mfs: 3, rule: hybrid, ridge: 0, steepness: 2}
  anfis lm: {use: anfis, n_mfs: 3}
  linear: null
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: At the printed period, the plant follows its reference best with ANFIS.
  metric: [tracking_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    period: [2.5]
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
- claim: At the classic period, the plant follows its reference best with ANFIS.
  metric: [tracking_mse]
  order:
  - [anfis]
  - [ann, fis]
  axis: method
  where:
    period: [25]
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
tables:
- title: ''
  rows: [period, method]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['The paper prints a period of 2.5 steps, and no tracking error; the classic benchmark has 25.
    The models are those of Table 2. ANFIS-LM is trained by Levenberg-Marquardt, with a ridge.']
labels: {anfis lm: ANFIS-LM (ours)}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld: null
sweep: []
tune: null
periods: [2.5, 25.0]
pairs: 100
trials: 13
