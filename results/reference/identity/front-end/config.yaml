kind: front-end
seed: 1
title: 'Figures 7 to 9: the wavelet, and where waves are found'
paper: identity
methods:
  heursure: null
  wt-ukf: null
  rigrsure: null
  wt-ukf sym8: {use: wt-ukf, wavelet: sym8}
  wt-ukf db5: {use: wt-ukf, wavelet: db5}
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  given: {}
claims:
- claim: db8 suits better than sym8.
  metric: [snr_db]
  order:
  - [wt-ukf]
  - [wt-ukf sym8]
  axis: method
  where: {}
  margin: 0.5
  expect: equivalent
  source: null
  printed_effect: null
- claim: db8 suits better than db5.
  metric: [snr_db]
  order:
  - [wt-ukf]
  - [wt-ukf db5]
  axis: method
  where: {}
  margin: 0.5
  expect: holds
  source: null
  printed_effect: null
- claim: The QRS is located better after WT-UKF than after WT.
  metric: [qrs_error_ms]
  order:
  - [wt-ukf]
  - [heursure]
  axis: method
  where: {}
  margin: 10%
  expect: holds
  source: null
  printed_effect: null
- claim: P waves are located better after WT-UKF than after WT.
  metric: [p_error_ms]
  order:
  - [wt-ukf]
  - [heursure]
  axis: method
  where: {}
  margin: 10%
  expect: undecided
  source: null
  printed_effect: null
- claim: T waves are located better after WT-UKF than after WT.
  metric: [t_error_ms]
  order:
  - [wt-ukf]
  - [heursure]
  axis: method
  where: {}
  margin: 10%
  expect: equivalent
  source: null
  printed_effect: null
tables:
- title: ''
  rows: [method]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['The sines of Table 2 are added to the first lead. Errors are mean distances from the cardiologist''s
    marks, and a wave that is not found counts as 150 ms. WT is the heuristic threshold of the paper''s
    Figure 3. Unnamed wavelets are db8.']
labels: {heursure: WT, rigrsure: 'WT, unbiased threshold', wt-ukf sym8: 'WT-UKF, sym8', wt-ukf db5: 'WT-UKF,
    db5'}
figures: {qrs-marks: Figure 7, p-marks: Figure 8, t-marks: Figure 9}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
withheld:
  vary: {}
  readings:
    the unbiased threshold: {methods.heursure.use: rigrsure}
    hum of 0.01 mV:
      sines:
      - {hz: 0.3, mv: 0.2}
      - {hz: 50, mv: 0.01}
    hum of 0.2 mV:
      sines:
      - {hz: 0.3, mv: 0.2}
      - {hz: 50, mv: 0.2}
  combine: false
  methods: [heursure, wt-ukf]
  at_most: {}
sweep: []
tune: null
dataset:
  name: qtdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  records: null
  between: null
  without: []
  lead:
  - '0'
  annotator: null
sines:
- {hz: 0.3, mv: 0.2}
- {hz: 50.0, mv: 0.05}
examples:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  records:
  - '123'
  - '103'
  between: null
  without: []
  lead: [MLII]
  annotator: null
marked:
  qrs: '123'
  p: '123'
  t: '103'
