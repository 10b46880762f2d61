kind: radar
seed: 1
title: Every estimator against SNR
paper: radar
methods:
  oiukf: {restart: false}
  ukf: null
  ekf: null
  klms: null
  best: null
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
- claim: At low SNR, OIUKF beats the EKF and the UKF.
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [ekf, ukf]
  axis: method
  where:
    snr_db: [-10, 0]
  margin: 10%
  expect: reversed
  source: null
  printed_effect: null
- claim: At low SNR, maximum likelihood beats OIUKF.
  metric: [nmse_mean]
  order:
  - [best]
  - [oiukf]
  axis: method
  where:
    snr_db: [-20, -10, 0]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
tables:
- title: Mean NMSE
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
- title: Median NMSE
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
notes: ['The paper announces this comparison, but does not print it. A trial is in lock within half a
    resolution cell. A filter that diverges stays in, with the largest error that the range allows.']
labels: {klms: KLMS trained beforehand (ours), scenario: Scenario}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld: null
sweep:
- snr_db: [-30, -25, -20, -10, 0, 10, 20, 30]
tune: null
scenario: {pulses: 10, bins: 500, bin_spacing: 10000000.0, pulse_width: 5.0e-06, pulse_interval: 0.001,
  carrier: 10000000000.0, delay: 3.5e-08, doppler: 250.0, drift: paper, snr_db: 20.0, guess_error: 0.5,
  clutter_tail: 0.0}
scenarios:
  '1': null
  '2': {pulses: 20.0, pulse_width: 0.0002, pulse_interval: 0.0004, carrier: 9000000000.0, doppler: 625.0}
trials: 400
checkpoints: null
converged_below: [1.0e-09, 1.0e-06]
running_mean: false
