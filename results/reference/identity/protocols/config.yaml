kind: identity-protocols
title: Harder tests than the paper's
about: ''
methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}
  shape-lda: {use: lda, features: shape, solver: lsqr, shrinkage: auto}
  best: null
tables:
- title: ''
  rows: [protocol, method]
  columns: [metric]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['paper: single beats, split at random (30 people). later: enrol on minutes 0 to 5, test on 10-second
    pieces of minutes 25 to 30 (47 people). same-day and other-day: enrol on a person''s first ECG-ID
    recording, test on each of the others. 90 people are enrolled, but only 20 have a recording from another
    day.', 'best is one of the two matchers in `Identifier`. It was designed on minutes 5 to 25 of the
    same MIT-BIH people, which may flatter it there.', 'The SVM enrols on at most 105 beats a person,
    as in the paper, but an ECG-ID recording holds far fewer. A probe with no beats counts as wrong.',
  'The equal error rate is for a claimed identity, scored by its margin over the best enrolled rival.']
labels: {shape-lda: 'Beat shape, LDA (ours)'}
figures: {}
slack:
  relative: 0.02
  absolute: 1.0e-15
  reason: ''
seed: 1
paper: identity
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
- claim: The paper's method is less accurate 25 minutes later, among 47 people.
  section: null
  metric: [accuracy]
  order:
  - [paper]
  - [later]
  against: null
  untestable: null
  axis: protocol
  where:
    method: [ipso-svm]
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
- claim: Our recogniser beats the paper's under its protocol.
  section: null
  metric: [accuracy]
  order:
  - [best]
  - [ipso-svm]
  against: null
  untestable: null
  axis: method
  where:
    protocol: [paper]
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
- claim: Our recogniser beats the paper's 25 minutes later.
  section: null
  metric: [accuracy]
  order:
  - [best]
  - [ipso-svm]
  against: null
  untestable: null
  axis: method
  where:
    protocol: [later]
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
- claim: Our recogniser beats the paper's on the same day.
  section: null
  metric: [accuracy]
  order:
  - [best]
  - [ipso-svm]
  against: null
  untestable: null
  axis: method
  where:
    protocol: [same-day]
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
- claim: Our recogniser beats the paper's on another day.
  section: null
  metric: [accuracy]
  order:
  - [best]
  - [ipso-svm]
  against: null
  untestable: null
  axis: method
  where:
    protocol: [other-day]
  margin: 1.0
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: [ipso-svm, best]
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
  - '101'
  - '103'
  - '105'
  - '106'
  - '108'
  - '112'
  - '113'
  - '114'
  - '115'
  - '116'
  - '117'
  - '119'
  - '121'
  - '122'
  - '123'
  - '201'
  - '205'
  - '209'
  - '210'
  - '213'
  - '215'
  - '219'
  - '220'
  - '221'
  - '222'
  - '223'
  - '228'
  - '230'
  - '234'
  between: null
  without: []
  lead: [MLII]
  annotator: null
start: 0.0
beats: 150
train_share: 0.7
splits: 5
later:
  name: mitdb
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: null
  records: null
  between: null
  without:
  - '202'
  lead:
  - MLII
  - '0'
  annotator: null
enrol: [0.0, 300.0]
probe: [1500.0, 1800.0]
piece: 10.0
days:
  name: ecgiddb
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: null
  records: null
  between: null
  without: []
  lead:
  - '0'
  annotator: null
