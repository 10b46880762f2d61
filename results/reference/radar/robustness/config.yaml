kind: radar
title: A worse starting guess, and heavy-tailed clutter
about: Our test of the radar paper's iterated Kalman filter (OIUKF) against the extended and unscented
  ones (EKF, UKF), on an echo's delay and Doppler shift.
methods:
  ekf: null
  ukf: null
  ukf robust: {use: ukf, tail: 0.33}
  oiukf: {restart: false}
  best: null
  crb: null
tables:
- title: Share of trials in lock, within half a resolution cell
  rows: [parameter, clutter_tail, guess_error]
  columns: [method]
  where:
    metric: [lock_rate]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Median NMSE
  rows: [parameter, clutter_tail, guess_error]
  columns: [method]
  where:
    metric: [nmse_median]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Mean NMSE
  rows: [parameter, clutter_tail, guess_error]
  columns: [method]
  where:
    metric: [nmse_mean]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Scenario 1 at 10 dB. The guess error is the guess''s deviation as a share of the truth. The clutter
    tail is 1/ν of Student''s t noise: 0 is Gaussian, and 1 is Cauchy. The robust update assumes ν = 3
    throughout. Maximum likelihood assumes Gaussian noise, and uses no guess.']
labels: {ukf robust: Robust UKF (ours), guess_error: Guess error, clutter_tail: Clutter tail}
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
- claim: From a poor guess, OIUKF keeps lock more often than the EKF and the UKF.
  section: null
  metric: [lock_rate]
  order:
  - [oiukf]
  - [ekf, ukf]
  against: null
  untestable: null
  axis: method
  where:
    guess_error: [0.6, 1]
  margin: 0.01
  expect: holds
  source: ours
  printed_effect: null
- claim: In heavy clutter, the robust update beats the plain one and OIUKF.
  section: null
  metric: [nmse_median]
  order:
  - [ukf robust]
  - [ukf, oiukf]
  against: null
  untestable: null
  axis: method
  where:
    clutter_tail: [0.7, 1]
  margin: 10%
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: [oiukf, best]
withheld: null
sweep:
- guess_error: [0.03, 0.1, 0.3, 0.6, 1]
- clutter_tail: [0, 0.2, 0.4, 0.7, 1]
tune: null
scenario: {pulses: 10, bins: 500, bin_spacing: 10000000.0, pulse_width: 5.0e-06, pulse_interval: 0.001,
  carrier: 10000000000.0, delay: 4.0e-08, doppler: 300.0, drift: paper, fastest: bin, snr_db: 10.0, guess_error: 0.3,
  guess_std: null, clutter_tail: 0.0}
scenarios: {}
trials: 400
checkpoints: null
converged_below: [1.0e-09, 1.0e-06]
running_mean: false
every_sample: false
wrap_delay: true
budget: null
oversample: []
