kind: radar
seed: 1
title: What MCEHO contributes to the iterated UKF
paper: radar
methods:
  ukf: null
  full step: {use: oiukf, step: full}
  backtracking: {use: oiukf, step: backtracking}
  eho: {use: oiukf, step: eho, restart: false}
  oiukf: {restart: false}
  mean prediction: {use: oiukf, prediction: mean, restart: false}
  crb: null
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: Iterating lowers the UKF's error.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [ukf]
  axis: method
  where:
    snr_db: [0, 10]
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: MCEHO beats a full step.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [full step]
  axis: method
  where:
    snr_db: [0, 10]
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: MCEHO beats a backtracking search.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [backtracking]
  axis: method
  where:
    snr_db: [0, 10]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
- claim: MCEHO beats plain elephant herding.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [eho]
  axis: method
  where:
    snr_db: [0, 10]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
- claim: Eqs. 24 and 26 beat eqs. 23 and 25.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [mean prediction]
  axis: method
  where:
    snr_db: [0, 10]
  margin: 10%
  expect: undecided
  source: ours
  printed_effect: null
tables:
- title: Mean NMSE
  rows: [parameter, snr_db]
  columns: [method]
  where:
    metric: [nmse_mean]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Share in lock
  rows: [parameter, snr_db]
  columns: [method]
  where:
    metric: [lock_rate]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Seconds a burst
  rows: [snr_db]
  columns: [method]
  where:
    metric: [seconds]
    parameter: [delay]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['OIUKF predicts by eqs. 24 and 26, and uses MCEHO where a full step does not lower the cost. Each
    other iterated filter changes one of the two.']
labels: {full step: Full step, backtracking: Backtracking (ours), eho: Plain herding, mean prediction: OIUKF
    by eqs. 23 and 25}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld: null
sweep:
- snr_db: [-10, 0, 10, 20]
tune: null
scenario: {pulses: 10, bins: 500, bin_spacing: 10000000.0, pulse_width: 5.0e-06, pulse_interval: 0.001,
  carrier: 10000000000.0, delay: 3.5e-08, doppler: 250.0, drift: paper, snr_db: 20.0, guess_error: 0.5,
  clutter_tail: 0.0}
scenarios: {}
trials: 500
checkpoints: null
converged_below: [1.0e-09, 1.0e-06]
running_mean: false
