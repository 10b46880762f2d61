kind: radar
seed: 1
title: 'Table 2: delay and Doppler NMSE, scenario 1'
paper: radar
methods:
  klms: {use: online_klms}
  ekf: null
  ukf: null
  oiukf: {restart: false}
  trained klms: {use: klms, max_trials: 500}
  best: {max_trials: 500}
  crb: null
printed:
  values:
  - method: [ekf, ukf, oiukf]
    parameter: delay
    metric: nmse_mean
    k: 3000
    value: [0.055, 0.022, 0.0054]
    fitted: true
  - method: [ekf, ukf, oiukf]
    parameter: doppler
    metric: nmse_mean
    k: 3000
    value: [0.064, 0.022, 0.0042]
    fitted: true
  - method: ekf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 4000, 5000]
    value: [0.095, 0.082, 0.045, 0.029]
  - method: ukf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 4000, 5000]
    value: [0.044, 0.036, 0.015, 0.012]
  - method: oiukf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 4000, 5000]
    value: [0.0091, 0.0067, 0.0046, 0.0032]
  - method: ekf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 4000, 5000]
    value: [0.095, 0.072, 0.051, 0.045]
  - method: ukf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 4000, 5000]
    value: [0.044, 0.026, 0.015, 0.0092]
  - method: oiukf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 4000, 5000]
    value: [0.0082, 0.0064, 0.0026, 0.00094]
  - method: klms
    parameter: [delay, delay, delay, delay, delay, doppler, doppler, doppler, doppler, doppler]
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000, 1000, 2000, 3000, 4000, 5000]
    value: [1.28, 1.12, 0.98, 0.67, 0.42, 0.97, 0.68, 0.51, 0.43, 0.36]
    withheld: the paper gives no equations or step size for KLMS.
  - method: [klms, ekf, ukf, oiukf]
    parameter: delay
    metric: convergence
    k: 5000
    value: [4055, 3055, 3055, 3055]
    withheld: the paper does not say at what error a filter has converged.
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
    k: [5000]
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
    k: [5000]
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
    k: [5000]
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
    k: [5000]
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
    k: [5000]
    metric: [lock_rate, error_variance, convergence, seconds]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['The target and the guess''s error were inferred from the Kalman filters'' row k = 3000. Their
    other rows are predictions, judged within a factor of 2. A mean is ruled by the few trials that lose
    lock, which stay lost, so it hardly falls with k.']
labels: {klms: KLMS, trained klms: KLMS trained beforehand (ours)}
figures: {nmse: Figures 2 and 3}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    as inferred: null
    NMSE as a running mean: {running_mean: true}
    update of eqs. 23 and 25: {methods.oiukf.prediction: mean}
    process noise 1e-8: {methods.ekf.process_noise: 1.0e-08, methods.ukf.process_noise: 1.0e-08, methods.oiukf.process_noise: 1.0e-08}
    process noise 1e-6: {methods.ekf.process_noise: 1.0e-06, methods.ukf.process_noise: 1.0e-06, methods.oiukf.process_noise: 1.0e-06}
    KLMS step 0.001: {methods.klms.rate: 0.001}
    KLMS step 0.0003: {methods.klms.rate: 0.0003}
    converged under 1e-3:
      converged_below: [0.001, 0.001]
    converged under 1e-11 and 1e-7:
      converged_below: [1.0e-11, 1.0e-07]
    guess error 30%: {scenario.guess_error: 0.3}
    guess error 70%: {scenario.guess_error: 0.7}
    delay 50 ns: {scenario.delay: 5.0e-08}
    Doppler 100 Hz: {scenario.doppler: 100}
  combine: false
  methods: [klms, ekf, ukf, oiukf]
  at_most: {trials: 500}
sweep: []
tune: null
scenario: {pulses: 10, bins: 500, bin_spacing: 10000000.0, pulse_width: 5.0e-06, pulse_interval: 0.001,
  carrier: 10000000000.0, delay: 3.5e-08, doppler: 250.0, drift: paper, snr_db: 20.0, guess_error: 0.5,
  clutter_tail: 0.0}
scenarios: {}
trials: 5000
checkpoints: [1000, 2000, 3000, 4000, 5000]
converged_below: [1.0e-09, 1.0e-06]
running_mean: false
