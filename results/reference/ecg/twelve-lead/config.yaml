kind: twelve-lead
title: Heart disease from twelve leads, on PTB-XL
about: 'The radar paper names no task for its accuracy, so this one is ours: to give the cardiologists''
  statements for a resting ECG of 10 s.'
methods: {commonest: null, linear: null, best: null}
tables:
- title: The mean AUC over each group's codes
  rows: [method]
  columns: [metric]
  where:
    metric: [superclasses, statements, rhythms]
  digits: null
  decimals: 3
  intervals: true
  paper: true
  bold: true
  label: ''
- title: Normal or abnormal
  rows: [method]
  columns: [metric]
  where:
    metric: [accuracy, sensitivity, specificity, refused]
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: false
  label: ''
notes: ['Scored on fold 10 at 100 Hz, less one copy of a training recording. Our model and the regression
    are fitted on folds 1 to 8 and chosen on fold 9. A statement counts whatever its stated likelihood.
    The five superclasses, and normal or abnormal, leave out ECGs with no diagnostic statement. An ECG
    is normal if it has the statement NORM, and is called so from a probability of 0.5. An ECG that a
    method refuses gets 0 for every code. details/codes.csv has each code''s AUC.', 'The published values
    are those of the best single model for each group, in Strodthoff et al. (2021). Ours is one ensemble
    for all groups, and also learnt from the training folds'' written reports. The published values come
    from the same ECGs, but are treated here as exact. Some codes have only one or two cases, so the intervals
    for all statements and for the rhythms are too narrow.', 'The paper''s 91.0% may be for an easier
    task or other people, so a lower accuracy here does not refute it.']
labels: {}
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
  - method: Strodthoff 2021
    metric: [superclasses, statements, rhythms]
    value: [0.93, 0.925, 0.957]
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
- claim: Our model tells normal from abnormal ECGs with the paper's accuracy of 91.0%.
  section: null
  metric: [accuracy]
  order:
  - [best]
  against: 91.0
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: reversed
  source: ours
  printed_effect: null
- claim: Our model has a higher AUC than logistic regression and the commonest class.
  section: null
  metric: [superclasses, statements, rhythms]
  order:
  - [best]
  - [linear, commonest]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: holds
  source: ours
  printed_effect: null
- claim: Our model tells normal from abnormal ECGs better than logistic regression.
  section: null
  metric: [accuracy]
  order:
  - [best]
  - [linear]
  against: null
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: undecided
  source: ours
  printed_effect: null
- claim: Our model beats the best published single model on the superclasses.
  section: null
  metric: [superclasses]
  order:
  - [best]
  against: 0.93
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: undecided
  source: ours
  printed_effect: null
- claim: Our model beats the best published single model on all statements.
  section: null
  metric: [statements]
  order:
  - [best]
  against: 0.925
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: undecided
  source: ours
  printed_effect: null
- claim: Our model beats the best published single model on the rhythms.
  section: null
  metric: [rhythms]
  order:
  - [best]
  against: 0.957
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: undecided
  source: ours
  printed_effect: null
compare: []
rivals: [best]
withheld: null
sweep: []
tune: null
dataset:
  name: ptbxl
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: test
  records: null
  between: null
  without: [records100/05000/05817_lr, records100/03000/03800_lr, records100/15000/15742_lr]
  lead:
  - '0'
  annotator: null
training:
  name: ptbxl
  path: null
  people: null
  fs: null
  encoding: utf-8
  part: training
  records: null
  between: null
  without: []
  lead:
  - '0'
  annotator: null
