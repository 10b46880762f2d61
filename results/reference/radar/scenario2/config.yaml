kind: radar
seed: 1
title: 'Figure 4: delay and Doppler NMSE, scenario 2'
paper: radar
methods:
  klms: {use: online_klms}
  ekf: null
  ukf: null
  oiukf: {restart: false}
  trained klms: {use: klms, max_trials: 200}
  best: {max_trials: 200}
  crb: null
printed:
  values:
  - method: [ekf, ukf, oiukf]
    parameter: delay
    k: 5000
    metric: nmse_mean
    value: [0.02, 0.0087, 0.00092]
  - {method: klms, parameter: delay, k: 5000, metric: nmse_mean, value: 0.33, withheld: the paper gives
      no equations or step size for KLMS.}
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 2.0
  withheld: null
  given: {}
claims:
- claim: In final NMSE, OIUKF beats UKF.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [ukf]
  axis: method
  where:
    k: [10000]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: In final NMSE, UKF beats EKF.
  metric: [nmse_mean]
  order:
  - [ukf]
  - [ekf]
  axis: method
  where:
    k: [10000]
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: In final NMSE, EKF beats KLMS.
  metric: [nmse_mean]
  order:
  - [ekf]
  - [klms]
  axis: method
  where:
    k: [10000]
  margin: 10%
  expect: reversed
  source: null
  printed_effect: null
- claim: OIUKF converges sooner than EKF and UKF.
  metric: [convergence]
  order:
  - [oiukf]
  - [ukf, ekf]
  axis: method
  where: {}
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: null
- claim: OIUKF converges sooner than KLMS.
  metric: [convergence]
  order:
  - [oiukf]
  - [klms]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: OIUKF has a lower variance than EKF.
  metric: [error_variance]
  order:
  - [oiukf]
  - [ekf]
  axis: method
  where:
    k: [10000]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: OIUKF takes the least time.
  metric: [seconds]
  order:
  - [oiukf]
  - [ukf, ekf, klms]
  axis: method
  where:
    parameter: [delay]
  margin: 10%
  expect: null
  source: null
  printed_effect: null
tables:
- title: Mean NMSE after k samples
  rows: [k]
  columns: [parameter, method]
  where:
    metric: [nmse_mean]
    method: [klms, ekf, ukf, oiukf]
  digits: 2
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Mean NMSE of our estimators, and the bound
  rows: [k]
  columns: [parameter, method]
  where:
    metric: [nmse_mean]
    method: [trained klms, best, crb]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Median NMSE after k samples
  rows: [k]
  columns: [parameter, method]
  where:
    metric: [nmse_median]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: The whole burst
  rows: [parameter, method]
  columns: [metric]
  where:
    k: [10000]
    metric: [lock_rate, error_variance, convergence, seconds]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Nothing was fitted here: the settings are those inferred from Table 2, and the values are predictions,
    judged within a factor of 2. A mean is ruled by the few trials that lose lock.']
labels: {klms: KLMS, trained klms: KLMS trained beforehand (ours)}
figures: {nmse: Figure 4}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    KLMS step 0.001: {methods.klms.rate: 0.001}
    KLMS step 0.0003: {methods.klms.rate: 0.0003}
  combine: false
  methods: [klms]
  at_most: {trials: 100}
sweep: []
tune: null
scenario: {pulses: 20, bins: 500, bin_spacing: 10000000.0, pulse_width: 0.0002, pulse_interval: 0.0004,
  carrier: 9000000000.0, delay: 3.5e-08, doppler: 625.0, drift: paper, snr_db: 20.0, guess_error: 0.5,
  clutter_tail: 0.0}
scenarios: {}
trials: 1000
checkpoints: [1000, 2500, 5000, 7500, 10000]
converged_below: [1.0e-09, 1.0e-06]
running_mean: false
