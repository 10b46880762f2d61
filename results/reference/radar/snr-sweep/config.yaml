kind: radar
title: Every estimator against SNR
about: Our test of the radar paper's iterated Kalman filter (OIUKF) and its rivals on an echo's delay
  and Doppler, as the signal-to-noise ratio (SNR) falls.
methods:
  klms: {use: online_klms, rate: 0.001, max_trials: 30}
  ekf: {process_noise: 3.0e-07}
  ukf: {process_noise: 3.0e-07, kappa: 0.5}
  oiukf: {process_noise: 3.0e-07, kappa: 0.5, restart: false}
  trained klms: {use: klms, max_trials: 200}
  best: {max_trials: 200}
  crb: null
tables:
- title: Mean normalised squared error (NMSE) of the last sample
  rows: [scenario, parameter, snr_db]
  columns: [method]
  where:
    metric: [nmse_mean]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Median NMSE of the last sample
  rows: [scenario, parameter, snr_db]
  columns: [method]
  where:
    metric: [nmse_median]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Share in lock
  rows: [scenario, parameter, snr_db]
  columns: [method]
  where:
    metric: [lock_rate]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: RMSE in seconds (delay) and hertz (doppler)
  rows: [scenario, parameter, snr_db]
  columns: [method]
  where:
    metric: [rmse]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['The paper announces a study from 30 to 20 dB, but does not print it, and claims nothing at lower
    SNRs. The error here is that of the last sample alone, to which the bound applies. A filter that diverges
    stays in, with the largest error that the range allows.']
labels: {scenario: Scenario, klms: KLMS, trained klms: KLMS trained beforehand (ours)}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: radar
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
- claim: At low SNR, OIUKF beats the EKF and the UKF.
  section: null
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [ekf, ukf]
  against: null
  untestable: null
  axis: method
  where:
    snr_db: [-10, 0]
  margin: 10%
  expect: reversed
  source: ours
  printed_effect: null
- claim: At low SNR, maximum likelihood beats OIUKF.
  section: null
  metric: [nmse_mean]
  order:
  - [best]
  - [oiukf]
  against: null
  untestable: null
  axis: method
  where:
    snr_db: [-20, -10, 0]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: [oiukf, best]
withheld: null
sweep:
- snr_db: [-25, -20, -10, 0, 10, 20, 30]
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
scenarios:
  '1': null
  '2':
    pulses: 20.0
    pulse_width: 0.0002
    pulse_interval: 0.0004
    carrier: 9000000000.0
    doppler: 75.0
    guess_std: [4.0e-08, 250.0]
trials: 300
checkpoints: null
converged_below: [1.0e-09, 1.0e-06]
running_mean: false
every_sample: false
wrap_delay: true
budget: null
oversample:
- parameter: doppler
  between: [2.9, 4.6]
  share: 0.1
- parameter: doppler
  between: [4.6, 8.0]
  share: 0.04
