kind: denoising
seed: 1
title: Denoising under recorded noise
paper: radar
methods:
  none: null
  band-pass: {use: notch, low: 0.67, high: 40}
  thresholds: {use: heursure, down_to: 12}
  wt-ukf: null
  ekf: null
  ukf: null
  oiukf: null
  best: null
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: OIUKF removes ECG noise better than the EKF and the UKF.
  metric: [gain_db]
  order:
  - [oiukf]
  - [ekf, ukf]
  axis: method
  where:
    noise: [mixed]
  margin: 0.5
  expect: equivalent
  source: null
  printed_effect: null
- claim: OIUKF removes ECG noise better than a band-pass.
  metric: [gain_db]
  order:
  - [oiukf]
  - [band-pass]
  axis: method
  where:
    noise: [mixed]
  margin: 0.5
  expect: undecided
  source: ours
  printed_effect: null
- claim: Our denoiser beats both, on ectopic beats too.
  metric: [gain_db, ectopic_gain_db]
  order:
  - [best]
  - [band-pass, oiukf]
  axis: method
  where:
    noise: [ma, em, mixed]
    input_snr_db: [0]
  margin: 0.5
  expect: undecided
  source: ours
  printed_effect: null
tables:
- title: SNR gained (dB)
  rows: [noise, input_snr_db]
  columns: [method]
  where:
    metric: [gain_db]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: SNR gained on ectopic beats (dB)
  rows: [noise, input_snr_db]
  columns: [method]
  where:
    metric: [ectopic_gain_db]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Harm to a clean signal
  rows: [method]
  columns: [metric]
  where:
    metric: [clean_snr_db]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: F1 of beat detection afterwards
  rows: [noise, input_snr_db]
  columns: [method]
  where:
    metric: [detection_f1]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Two minutes of each DS2 record, with noise from the last 15 minutes of each noise record. Nothing
    was tuned or trained on either. The EKF, UKF and OIUKF smooth a beat model.']
labels: {band-pass: Band-pass, thresholds: Wavelet thresholds, bw: Baseline wander, ma: Muscle noise,
  em: Electrode motion, mixed: Mixed noise, none: None}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld: null
sweep: []
tune: null
dataset:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  records:
  - '100'
  - '103'
  - '105'
  - '111'
  - '113'
  - '117'
  - '121'
  - '123'
  - '200'
  - '202'
  - '210'
  - '212'
  - '213'
  - '214'
  - '219'
  - '221'
  - '222'
  - '228'
  - '231'
  - '232'
  - '233'
  - '234'
  between: null
  without: []
  lead:
  - MLII
  - '0'
  annotator: null
training: null
noises: [bw, ma, em, mixed]
levels: [12.0, 6.0, 0.0]
start: 300.0
seconds: 120.0
strip_record: '233'
noise_source: nstdb
