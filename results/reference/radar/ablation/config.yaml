kind: radar
title: What MCEHO contributes to the iterated UKF
about: The radar paper's iterated unscented Kalman filter (OIUKF) picks its step sizes by a chaotic elephant-herding
  search (MCEHO). We try simpler rules.
methods:
  ukf: {process_noise: 3.0e-07, kappa: 0.5}
  full step: {use: oiukf, step: full, process_noise: 3.0e-07, kappa: 0.5}
  backtracking: {use: oiukf, step: backtracking, max_trials: 500, process_noise: 3.0e-07, kappa: 0.5}
  eho: {use: oiukf, step: eho, max_trials: 500, restart: false, process_noise: 3.0e-07, kappa: 0.5}
  oiukf: {restart: false, process_noise: 3.0e-07, kappa: 0.5}
tables:
- title: Mean normalised squared error (NMSE) over the burst
  rows: [parameter]
  columns: [method]
  where:
    metric: [nmse_mean]
    k: [5000]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Share in lock
  rows: [parameter]
  columns: [method]
  where:
    metric: [lock_rate]
    k: [5000]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Work for a burst
  rows: [metric]
  columns: [method]
  where:
    metric: [evaluations, seconds]
    parameter: [delay]
    k: [5000]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['OIUKF uses MCEHO where a full step does not lower the cost. Each other iterated filter changes
    only that. Backtracking and plain herding run the first 500 trials, and the claims compare them with
    OIUKF on those.']
labels: {full step: Full step, backtracking: Backtracking (ours), eho: Plain herding}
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
- claim: MCEHO's step sizes improve the estimates.
  section: '1'
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [full step]
  against: null
  untestable: null
  axis: method
  where:
    k: [5000]
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: MCEHO beats a backtracking search.
  section: null
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [backtracking]
  against: null
  untestable: null
  axis: method
  where:
    k: [5000]
  margin: 10%
  expect: equivalent
  source: ours
  printed_effect: null
- claim: MCEHO beats plain elephant herding.
  section: null
  metric: [nmse_mean]
  order:
  - [oiukf]
  - [eho]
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
rivals: []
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
