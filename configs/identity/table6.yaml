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
splits: 10
subjects: &n [3, 5, 10, 20, 30]

methods:
  ipso-svm:

printed:
  tolerance: 1
  values:
    - {subjects: *n, metric: accuracy, value: [100, 97.5, 97.75, 95.26, 95.17]}
    - {subjects: *n, metric: best_subject, value: 100}
    - {subjects: *n, metric: worst_subject, value: [100, 92.5, 92.5, 47.5, 47.5]}

claims:
  - {claim: Accuracy falls with more subjects., metric: accuracy, axis: subjects, order: [[3, 5], 30]}

tables:
  - {rows: subjects, where: {metric: [c, g, best_subject, worst_subject, accuracy]}}

notes:
  - The paper does not list its subjects; ours follow its rule. A value within 1 point counts as reproduced.
