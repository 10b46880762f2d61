kind: identity-protocols
seed: 1
paper: identity
title: "How much the paper's protocol flatters"

dataset:
  name: mitdb
  lead: MLII
  records: [100, 101, 103, 105, 106, 108, 112, 113, 114, 115, 116, 117, 119, 121, 122,
            123, 201, 205, 209, 210, 213, 215, 219, 220, 221, 222, 223, 228, 230, 234]
beats: 150
splits: 5
later:
  name: mitdb
  lead: [MLII, 0]
  without: [202]  # the same person as 201
days:
  name: ecgiddb

methods:
  ipso-svm:
  shape-lda: {use: lda, features: shape, solver: lsqr, shrinkage: auto}
  best:

claims:
  - claim: The paper's protocol flatters its method.
    metric: accuracy
    axis: protocol
    where: {method: ipso-svm}
    order: [paper, later]
  - {claim: Our recogniser beats the paper's under every protocol., metric: accuracy, order: [best, ipso-svm]}

tables:
  - {rows: [protocol, method]}

notes:
  - >-
    paper: single beats, split at random (30 people). later: enrol on minutes 0 to 5, test on
    10-second pieces of minutes 25 to 30 (47 people). same-day and other-day: enrol on a person's
    first ECG-ID recording, test on each of the others (90 enrolled).
  - best is the matcher inside `Identifier`. The SVM enrols on 105 beats a person, as in the paper. A probe with no beats counts as wrong.
  - The equal error rate is for a claimed identity, scored by its margin over the best enrolled rival.
