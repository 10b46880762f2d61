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
every_group: true

methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}

printed:
  tolerance: 1
  values:
    - {method: ipso-svm, subjects: *n, metric: accuracy, value: [99.00, 96.75]}
    - {method: ipso-svm, subjects: *n, metric: best_subject, value: 100}
    - {method: ipso-svm, subjects: *n, metric: worst_subject, value: [97.5, 90]}
    - method: ipso-svm
      subjects: *n
      metric: c
      value: [2048, 227.945]
      factor: 2
      withheld: &search c and g are one search's end on a flat optimum, for subjects and a fitness that the paper does not give.
    - {method: ipso-svm, subjects: *n, metric: g, value: 0.062, factor: 2, withheld: *search}

withheld:
  readings:
    fitness on the test part: {methods.ipso-svm.leaky: true}
    fitness on the test part, other beats: {methods.ipso-svm.leaky: true, start: 600}
  at_most: {splits: 6}

claims:
  - {claim: Accuracy is higher with 5 subjects than with 10., metric: accuracy, axis: subjects, order: [5, 10], margin: 1, printed_effect: 2.25, expect: undecided}

tables:
  - {rows: subjects, where: {metric: [c, g, best_subject, worst_subject, accuracy]}}

notes:
  - Each split divides the people into as many groups as they fill, and averages over the groups.
  - The paper does not list its subjects. An accuracy within 1 point counts as reproduced.
