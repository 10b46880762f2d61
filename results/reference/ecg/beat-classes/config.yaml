kind: beat-classes
title: Beat classes on patients that the model has not seen
about: 'The radar paper names no task for its accuracy, so this one is ours: to label beats as normal
  (N), supraventricular (S), ventricular (V) or fusion (F).'
methods:
  always-n: null
  linear: {solver: newton-cholesky, tol: 1.0e-08}
  best: null
  own beats: {use: best, beats: detected}
  noisy: {use: best, noise_db: 0}
  denoised: {use: best, noise_db: 0, denoised: true}
  two leads: {use: best, leads: 2}
  bxb: {use: best, convention: bxb}
tables:
- title: Accuracy (%) and the F1 of each class
  rows: [method]
  columns: [metric]
  where:
    metric: [accuracy, f1_n, f1_s, f1_v, f1_f]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Sensitivity
  rows: [method]
  columns: [metric]
  where:
    metric: [sensitivity_n, sensitivity_s, sensitivity_v, sensitivity_f]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Predictivity
  rows: [method]
  columns: [metric]
  where:
    metric: [predictivity_n, predictivity_s, predictivity_v, predictivity_f]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Scored on DS2, at the annotated beats, with de Chazal''s classes; bxb''s count junctional and
    atrial escape beats as S. At our own detections, missed and false beats count as errors. The noise
    is a mix of recorded kinds at 0 dB. The logistic regression has the same features as the U-Net, and
    is trained on DS1. The U-Net is also trained on records 102 and 104 and on 26 of the Supraventricular
    Arrhythmia Database, so it has seen more than the quoted methods.']
labels: {own beats: U-Net at our own detections (ours), noisy: U-Net under noise (ours), denoised: 'U-Net
    under noise, denoised (ours)', two leads: U-Net on two leads (ours), bxb: U-Net with bxb's classes
    (ours)}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: radar
printed:
  values: []
  quoted:
  - method: [de Chazal 2004, Mondéjar-Guerra 2019]
    metric: accuracy
    value: [86.2, 94.5]
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  depends_on: ''
  tried: null
  given: {}
claims:
- claim: It is 91.0% accurate, with an error rate of 0.05%.
  section: abstract
  metric: null
  order: []
  against: null
  untestable: The paper gives no task, data or method for either figure.
  axis: method
  where: {}
  margin: 0.0
  expect: null
  source: null
  printed_effect: null
- claim: Denoising helps to classify noisy beats.
  section: null
  metric: [accuracy]
  order:
  - [denoised]
  - [noisy]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 1.0
  expect: undecided
  source: ours
  printed_effect: null
- claim: Our classifier beats answering N every time.
  section: null
  metric: [accuracy]
  order:
  - [best]
  - [always-n]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: [best]
withheld: null
sweep: []
tune: null
dataset:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: null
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
training:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: null
  records:
  - '101'
  - '106'
  - '108'
  - '109'
  - '112'
  - '114'
  - '115'
  - '116'
  - '118'
  - '119'
  - '122'
  - '124'
  - '201'
  - '203'
  - '205'
  - '207'
  - '208'
  - '209'
  - '215'
  - '220'
  - '223'
  - '230'
  between: null
  without: []
  lead: [MLII]
  annotator: null
noise_source: nstdb
shown: best
