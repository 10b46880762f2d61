kind: radar
title: 'Figure 4: delay and Doppler NMSE, scenario 2'
about: The radar paper's second radar. Its iterated Kalman filter (OIUKF) estimates delay and Doppler,
  against two others (EKF, UKF) and kernel LMS (KLMS).
methods:
  klms: {use: online_klms, rate: 0.001, max_trials: 500}
  ekf: {process_noise: 3.0e-07}
  ukf: {process_noise: 3.0e-07, kappa: 0.5}
  oiukf: {process_noise: 3.0e-07, kappa: 0.5, restart: false}
  crb: null
tables:
- title: Mean normalised squared error (NMSE) over the first 5,000 samples
  rows: [parameter]
  columns: [method]
  where:
    metric: [nmse_mean]
    k: [5000]
    method: [klms, ekf, ukf, oiukf]
  digits: 2
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: The error of sample 5,000 alone, and the Cramér-Rao bound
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
notes: ['Nothing was fitted here. The settings are those fitted to Table 2, so these four values test
    them. Equal work is 15,000 evaluations of the echo model, which take the EKF to sample 5,000.']
labels: {klms: KLMS}
figures: {nmse: Figure 4}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: radar
printed:
  values:
  - method: [klms, ekf, ukf, oiukf]
    parameter: delay
    k: 5000
    metric: nmse_mean
    value: [0.33, 0.02, 0.0087, 0.00092]
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 2.0
  withheld: null
  depends_on: the settings that were fitted to Table 2
  tried: null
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
  expect: reversed
  source: ours
  printed_effect: null
compare: []
rivals: []
withheld: null
sweep: []
tune: null
scenario:
  pulses: 20
  bins: 500
  bin_spacing: 10000000.0
  pulse_width: 0.0002
  pulse_interval: 0.0004
  carrier: 9000000000.0
  delay: 2.5e-08
  doppler: 75.0
  drift: paper
  fastest: pulse
  snr_db: 20.0
  guess_error: null
  guess_std: [4.0e-08, 250.0]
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
