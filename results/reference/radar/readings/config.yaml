kind: radar
title: Table 2 under other readings of what the paper omits
about: Does the radar paper's iterated Kalman filter (OIUKF) still beat the extended and unscented ones
  (EKF, UKF) when we change the settings that it omits?
methods:
  klms: {use: online_klms, rate: 0.001, max_trials: 500}
  ekf: {process_noise: 3.0e-07}
  ukf: {process_noise: 3.0e-07, kappa: 0.5}
  oiukf: {process_noise: 3.0e-07, kappa: 0.5, restart: false, max_trials: 1500}
tables:
- title: Mean normalised squared error (NMSE) over the first k samples, as fitted
  rows: [k]
  columns: [parameter, method]
  where:
    metric: [nmse_mean]
  digits: 2
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Each reading changes one setting of table2. The last is the other end of the range of SNRs that
    the paper announces, but does not print.']
labels: {klms: KLMS}
figures: {}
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
    counted: false
  - method: ekf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.095, 0.082, 0.055, 0.045, 0.029]
    fitted: true
    counted: false
  - method: ukf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.044, 0.036, 0.022, 0.015, 0.012]
    fitted: true
    counted: false
  - method: oiukf
    parameter: delay
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.0091, 0.0067, 0.0054, 0.0046, 0.0032]
    fitted: true
    counted: false
  - method: klms
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.97, 0.68, 0.51, 0.43, 0.36]
    fitted: true
    counted: false
  - method: ekf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.095, 0.072, 0.064, 0.051, 0.045]
    fitted: true
    counted: false
  - method: ukf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.044, 0.026, 0.022, 0.015, 0.0092]
    fitted: true
    counted: false
  - method: oiukf
    parameter: doppler
    metric: nmse_mean
    k: [1000, 2000, 3000, 4000, 5000]
    value: [0.0082, 0.0064, 0.0042, 0.0026, 0.00094]
    fitted: true
    counted: false
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 2.0
  withheld: null
  depends_on: settings that the paper omits, which this run changes one at a time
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
compare: []
rivals: []
withheld:
  vary: {}
  readings:
    as fitted: null
    NMSE of sample k alone: {running_mean: false}
    bins run fastest: {scenario.fastest: bin}
    no process noise: {methods.ekf.process_noise: 0, methods.ukf.process_noise: 0, methods.oiukf.process_noise: 0}
    sigma is α: {methods.ukf.kappa: null, methods.oiukf.kappa: null}
    delay not wrapped: {wrap_delay: false}
    a guess good to 10%:
      scenario.guess_std: [2.5e-09, 3]
    update of eqs. 23 and 25: {methods.oiukf.prediction: mean}
    KLMS step 0.1: {methods.klms.rate: 0.1}
    SNR 30 dB: {scenario.snr_db: 30}
  combine: false
  methods: null
  at_most: {trials: 1500}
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
