kind: radar
title: 'Table 2: delay and Doppler NMSE, scenario 1'
about: The radar paper estimates an echo's delay and Doppler shift with an iterated Kalman filter (OIUKF),
  against two others (EKF, UKF) and kernel LMS (KLMS).
methods:
  klms: {use: online_klms, rate: 0.001, max_trials: 500}
  ekf: {process_noise: 3.0e-07}
  ukf: {process_noise: 3.0e-07, kappa: 0.5}
  oiukf: {process_noise: 3.0e-07, kappa: 0.5, restart: false, max_trials: 1500}
  best: {max_trials: 200}
  crb: null
tables:
- title: Mean normalised squared error (NMSE) over the first k samples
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
- title: The error of the last sample alone, and the Cramér-Rao bound
  rows: [parameter, method]
  columns: [metric]
  where:
    k: [5000]
    metric: [instant_mean, instant_median, lock_rate, error_variance]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Convergence and work
  rows: [parameter, method]
  columns: [metric]
  where:
    k: [5000]
    metric: [convergence, nmse_at_budget, evaluations, seconds]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['All of Table 2 is fitted: its settings are the nearest of about 1,200 that were tried with the
    table in view. radar/scenario2 tests them on values that played no part, and radar/readings changes
    them one at a time.', 'The starting guess is further off than the target is large, and the running
    mean carries that error along. So OIUKF''s column is about its starting error divided by k. The other
    filters'' columns add a few trials that go astray.', 'The measure of work is ours: evaluations of
    the echo model, with a Jacobian counted as two more. Equal work is 15,000 evaluations, which take
    the EKF through the whole burst.']
labels: {klms: KLMS}
figures: {nmse: Figures 2 and 3}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: radar
printed:
  values:
  - method: klms
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [1.28, 1.12, 0.98, 0.67, 0.42]
    fitted: true
  - method: ekf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.095, 0.082, 0.055, 0.045, 0.029]
    fitted: true
  - method: ukf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.044, 0.036, 0.022, 0.015, 0.012]
    fitted: true
  - method: oiukf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.0091, 0.0067, 0.0054, 0.0046, 0.0032]
    fitted: true
  - method: klms
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.97, 0.68, 0.51, 0.43, 0.36]
    fitted: true
  - method: ekf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.095, 0.072, 0.064, 0.051, 0.045]
    fitted: true
  - method: ukf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.044, 0.026, 0.022, 0.015, 0.0092]
    fitted: true
  - method: oiukf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.0082, 0.0064, 0.0042, 0.0026, 0.00094]
    fitted: true
  - method: [klms, ekf, ukf, oiukf]
    parameter: delay
    metric: convergence
    k: 5000
    value: [4055, 3055, 3055, 3055]
    withheld: the paper does not say at what error a filter has converged.
    counted: false
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 2.0
  withheld: null
  depends_on: settings that the paper omits, above all a running mean and a very poor starting guess
  tried: 1200
  given: {}
claims:
- claim: OIUKF beats the UKF.
  section: '4'
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [ukf]
  against: null
  untestable: null
  axis: method
  where:
    k: [5000]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: The UKF beats the EKF.
  section: '4'
  metric: [nmse_mean]
  order:
  - [ukf]
  - [ekf]
  against: null
  untestable: null
  axis: method
  where:
    k: [5000]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: OIUKF converges soonest.
  section: '4'
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [ukf, ekf]
  against: null
  untestable: null
  axis: method
  where:
    k: [1000, 2000, 3000, 4000]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: OIUKF is more stable than the EKF.
  section: '5'
  metric: [error_variance]
  order:
  - [oiukf]
  - [ekf]
  against: null
  untestable: null
  axis: method
  where:
    k: [5000]
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: The Kalman filters beat KLMS.
  section: '4'
  metric: null
  order: []
  against: null
  untestable: The paper gives no equations for KLMS, and the step of our version sets its error.
  axis: method
  where: {}
  margin: 0.0
  expect: not testable
  source: null
  printed_effect: null
- claim: OIUKF takes fewer iterations, and so less time.
  section: '3'
  metric: null
  order: []
  against: null
  untestable: The paper gives no time, no cost of an iteration and no error to reach, so ours would decide
    it.
  axis: method
  where: {}
  margin: 0.0
  expect: not testable
  source: null
  printed_effect: null
- claim: OIUKF is accurate in complicated settings.
  section: '3'
  metric: null
  order: []
  against: null
  untestable: Section 1 mentions low SNR and heavy-tailed clutter, but gives no level or test. radar/snr-sweep
    and radar/robustness try our own.
  axis: method
  where: {}
  margin: 0.0
  expect: not testable
  source: null
  printed_effect: null
- claim: For equal work, OIUKF beats the UKF and the EKF.
  section: null
  metric: [nmse_at_budget]
  order:
  - [oiukf]
  - [ukf, ekf]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
- claim: In a typical trial, OIUKF beats the UKF and the EKF.
  section: null
  metric: [nmse_median]
  order:
  - [oiukf]
  - [ukf, ekf]
  against: null
  untestable: null
  axis: method
  where:
    k: [5000]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
compare: []
rivals: [oiukf, best]
withheld: null
sweep: []
tune: null
scenario:
  pulses: 10
  bins: 500
  bin_spacing: 10000000.0
  pulse_width: 5.0e-06
  pulse_interval: 0.001
  carrier: 10000000000.0
  delay: 2.5e-08
  doppler: 30.0
  drift: paper
  fastest: pulse
  snr_db: 20.0
  guess_error: null
  guess_std: [4.0e-08, 100.0]
  clutter_tail: 0.0
scenarios: {}
trials: 4000
checkpoints: [1000, 2000, 3000, 4000, 5000]
converged_below: [0.05, 0.05]
running_mean: true
every_sample: false
wrap_delay: true
budget: 15000
oversample:
- parameter: delay
  between: [0.15, 0.29]
  share: 0.1
- parameter: delay
  between: [0.18, 0.25]
  share: 0.2
- parameter: delay
  between: [2.2, 2.8]
  share: 0.06
- parameter: delay
  between: [1.1, 1.4]
  share: 0.1
- parameter: delay
  between: [1.2, 1.3]
  share: 0.16
- parameter: doppler
  between: [2.9, 3.5]
  share: 0.06
- parameter: doppler
  between: [3.5, 4.6]
  share: 0.06
- parameter: doppler
  between: [4.6, 8.0]
  share: 0.04
