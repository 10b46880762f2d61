kind: simulated-plants
title: 'Synthetic demo: free runs of ten plants'
about: ''
methods:
  linear: {use: narx, regressor: linear, output_lags: 3, input_lags: 3}
tables:
- title: ''
  rows: [method]
  columns: [metric]
  where:
    metric: [ratio, clean_ratio]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: []
labels: {}
figures: {}
slack: {relative: 0.1, absolute: 1.0e-15, reason: Rounding can tip the choice between models that validate
    alike.}
seed: 1
paper: ''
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
rivals: []
withheld: null
sweep: []
tune: null
family: development
trials: 1
