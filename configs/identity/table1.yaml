kind: identity
seed: 1
paper: identity
title: "Table 1: kernels"

dataset:
  name: mitdb
  lead: MLII
  records: [100, 101, 103, 105, 106, 108, 112, 113, 114, 115, 116, 117, 119, 121, 122,
            123, 201, 205, 209, 210, 213, 215, 219, 220, 221, 222, 223, 228, 230, 234]
beats: 150
splits: 10
scoring: 3-fold

methods:
  linear: {use: svm, kernel: linear, c: &c [4, 64, 1024], g: 1}
  polynomial: {use: svm, kernel: poly, c: *c, g: &g [0.25, 2]}
  rbf: {use: svm, kernel: rbf, c: *c, g: *g}

printed:
  tolerance: 1
  values:
    - {method: [linear, polynomial, rbf], metric: accuracy, value: [93.71, 92.64, 95.28]}

claims:
  - {claim: RBF is the best kernel., metric: accuracy, order: [rbf, [linear, polynomial]]}

tables:
  - {where: {metric: accuracy}}

notes:
  - The paper gives no c or g here, so each kernel chooses its own inside each training fold.
  - The paper does not list its subjects; ours follow its rule. A value within 1 point counts as reproduced.
