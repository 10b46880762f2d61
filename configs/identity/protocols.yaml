kind: identity-protocols
seed: 1
paper: identity
title: "Harder tests than the paper's"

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
  ipso-svm: {delineator: wavelet, scale: linear, warm_start: true}
  shape-lda: {use: lda, features: shape, solver: lsqr, shrinkage: auto}
  best:
rivals: [ipso-svm, best]

labels:
  shape-lda: Beat shape, LDA (ours)

claims:
  - claim: "The paper's method is less accurate 25 minutes later, among 47 people."
    metric: accuracy
    axis: protocol
    where: {method: ipso-svm}
    order: [paper, later]
    margin: 1
    source: ours
    expect: holds
  - {claim: Our recogniser beats the paper's under its protocol., metric: accuracy, where: {protocol: paper}, order: [best, ipso-svm], margin: 1, source: ours, expect: holds}
  - {claim: Our recogniser beats the paper's 25 minutes later., metric: accuracy, where: {protocol: later}, order: [best, ipso-svm], margin: 1, source: ours, expect: holds}
  - {claim: Our recogniser beats the paper's on the same day., metric: accuracy, where: {protocol: same-day}, order: [best, ipso-svm], margin: 1, source: ours, expect: holds}
  - {claim: Our recogniser beats the paper's on another day., metric: accuracy, where: {protocol: other-day}, order: [best, ipso-svm], margin: 1, source: ours, expect: holds}

tables:
  - {rows: [protocol, method]}

notes:
  - >-
    paper: single beats, split at random (30 people). later: enrol on minutes 0 to 5, test on
    10-second pieces of minutes 25 to 30 (47 people). same-day and other-day: enrol on a person's
    first ECG-ID recording, test on each of the others. 90 people are enrolled, but only 20 have
    a recording from another day.
  - best is one of the two matchers in `Identifier`. It was designed on minutes 5 to 25 of the same MIT-BIH people, which may flatter it there.
  - The SVM enrols on at most 105 beats a person, as in the paper, but an ECG-ID recording holds far fewer. A probe with no beats counts as wrong.
  - The equal error rate is for a claimed identity, scored by its margin over the best enrolled rival.
