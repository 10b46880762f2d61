kind: identity
seed: 1
paper: identity
title: "Table 6: the number of subjects"

dataset:
  name: mitdb
  lead: MLII
  records: [100, 101, 103, 105, 106, 108, 112, 113, 114, 115, 116, 117, 119, 121, 122,
            123, 201, 205, 209, 210, 213, 215, 219, 220, 221, 222, 223, 228, 230, 234]
beats: 150
splits: 6
subjects: &n [3, 5, 10, 20, 30]
every_group: true

methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}

printed:
  tolerance: 1
  values:
    - {method: ipso-svm, subjects: [3, 5, 10, 20], metric: accuracy, value: [100, 97.5, 97.75, 95.26]}
    - {method: ipso-svm, subjects: *n, metric: best_subject, value: 100}
    - {method: ipso-svm, subjects: *n, metric: worst_subject, value: [100, 92.5, 92.5, 47.5, 47.5]}
    - method: ipso-svm
      subjects: *n
      metric: c
      value: [928.505, 4, 4, 1710, 575.21]
      factor: 2
      withheld: &search c and g are one search's end on a flat optimum, for subjects and a fitness that the paper does not give.
    - {method: ipso-svm, subjects: *n, metric: g, value: [9.413, 5.147, 4.962, 0.396, 0.423], factor: 2, withheld: *search}

withheld:
  readings:
    fitness on the test part: {methods.ipso-svm.leaky: true}
    fitness on the test part, other beats: {methods.ipso-svm.leaky: true, start: 600}
  at_most: {splits: 1}

claims:
  - {claim: Accuracy is higher with 3 subjects than with 30., metric: accuracy, axis: subjects, order: [3, 30], margin: 1, printed_effect: 4.83, expect: holds}

tables:
  - {rows: subjects, where: {metric: [c, g, best_subject, worst_subject, accuracy]}}

notes:
  - Each split divides the people into as many groups as they fill, and averages over the groups.
  - The paper's 95.17 for 30 subjects is judged in Table 5. Its other search there ends at c = 516.424, g = 0.495.
  - The paper does not list its subjects; ours follow its rule. An accuracy within 1 point counts as reproduced.
