kind: identity
seed: 1
paper: identity
title: "Table 7: the share to train on"

dataset:
  name: mitdb
  lead: MLII
  records: [100, 101, 103, 105, 106, 108, 112, 113, 114, 115, 116, 117, 119, 121, 122,
            123, 201, 205, 209, 210, 213, 215, 219, 220, 221, 222, 223, 228, 230, 234]
beats: 150
splits: 10
train_shares: &shares [0.5, 0.7, 0.9]

methods:
  ipso-svm:

printed:
  tolerance: 1
  values:
    - {train_share: *shares, metric: accuracy, value: [92.00, 95.17, 98.44]}

claims:
  - {claim: Accuracy rises with more training data., metric: accuracy, axis: train_share, order: [[0.9, 0.7], 0.5]}

tables:
  - {rows: train_share, where: {metric: [c, g, accuracy]}}

notes:
  - The paper does not list its subjects; ours follow its rule. A value within 1 point counts as reproduced.
