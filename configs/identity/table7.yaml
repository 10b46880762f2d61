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
splits: 6
train_shares: [0.5, 0.7, 0.9]

methods:
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}

printed:
  tolerance: 1
  values:
    - {method: ipso-svm, train_share: &shares [0.5, 0.9], metric: accuracy, value: [92.00, 98.44]}
    - method: ipso-svm
      train_share: *shares
      metric: c
      value: [540.505, 1423.045]
      factor: 2
      withheld: &search c and g are one search's end on a flat optimum, for subjects and a fitness that the paper does not give.
    - {method: ipso-svm, train_share: *shares, metric: g, value: [0.0634, 0.1479], factor: 2, withheld: *search}

withheld:
  readings:
    fitness on the test part: {methods.ipso-svm.leaky: true}
    fitness on the test part, other beats: {methods.ipso-svm.leaky: true, start: 600}
  at_most: {splits: 1}

claims:
  - {claim: Accuracy is higher with 90% to train on than with 50%., metric: accuracy, axis: train_share, order: [0.9, 0.5], margin: 1, printed_effect: 6.44, expect: undecided}

tables:
  - {rows: train_share, where: {metric: [c, g, accuracy]}}

notes:
  - The paper's row for 70% repeats Tables 5 and 6, and is judged there.
  - The paper does not list its subjects; ours follow its rule. An accuracy within 1 point counts as reproduced.
