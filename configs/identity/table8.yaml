kind: identity
seed: 1
paper: identity
title: "Table 8: normal sinus rhythm"

dataset:
  name: nsrdb
  records: [16265, 16273, 16420, 16539, 16773, 16786, 16795, 17052, 17453, 18177]
start: 60  # some records open with calibration pulses
beats: 150
splits: 10
subjects: &n [5, 10]

methods:
  ipso-svm:

printed:
  tolerance: 1
  values:
    - {subjects: *n, metric: accuracy, value: [99.00, 96.75]}
    - {subjects: *n, metric: best_subject, value: 100}
    - {subjects: *n, metric: worst_subject, value: [97.5, 90]}

claims:
  - {claim: Accuracy falls with more subjects., metric: accuracy, axis: subjects, order: [5, 10]}

tables:
  - {rows: subjects, where: {metric: [c, g, best_subject, worst_subject, accuracy]}}

notes:
  - The paper does not list its subjects. A value within 1 point counts as reproduced.
