kind: alpha-beta
seed: 1
paper: alpha-beta
title: Table 3 by cross-validation, and variants of the learners

dataset: kma-daejeon
noise: 7.23
loop: output
trials: 6

methods:
  sensor:
  tuned:
  targets: {use: tuned, degree: 3}
  linear regression: {use: LinearRegression}
  dbn:
  dbn 3 units: {use: dbn, hidden: [3]}
  dbn 30 units: {use: dbn, hidden: [30]}
  dbn not pre-trained: {use: dbn, pretraining_epochs: 0}
  delm: {rule: printed}
  svm:
  svm poly: {use: svm, kernel: poly}
  svm rbf: {use: svm, kernel: rbf}

cases:
  test part:
  3-fold: {folds: 3, methods: [sensor, tuned, dbn, delm, svm]}
  per-step targets: {targets: per-step, methods: [tuned, linear regression, dbn, delm, svm, svm poly, svm rbf]}

labels:
  sensor: No learner
  tuned: Best fixed gains (ours)
  targets: Smooth gains, no learner (ours)
  linear regression: Linear regression (ours)
  dbn 3 units: DBN, 3 units
  dbn 30 units: DBN, 30 units
  dbn not pre-trained: DBN, not pre-trained (ours)
  svm poly: SVM, polynomial
  svm rbf: SVM, RBF
  test part: Smooth targets
  3-fold: Three folds
  per-step targets: Per-step targets

claims:
  - {claim: The linear kernel beats the polynomial., metric: rmse, where: &test {case: test part}, order: [svm, svm poly], margin: 10%, expect: equivalent}
  - {claim: The linear kernel beats the RBF., metric: rmse, where: *test, order: [svm, svm rbf], margin: 10%, expect: equivalent}
  - {claim: Linear beats polynomial on per-step targets., source: ours, metric: rmse, where: &noisy {case: per-step targets}, order: [svm, svm poly], margin: 10%, expect: undecided}
  - {claim: Linear beats RBF on per-step targets., source: ours, metric: rmse, where: *noisy, order: [svm, svm rbf], margin: 10%, expect: undecided}
  - {claim: Pre-training helps the DBN., source: ours, metric: rmse, where: *test, order: [dbn, dbn not pre-trained], margin: 10%, expect: equivalent}
  - {claim: A larger DBN is better., source: ours, metric: rmse, where: *test, order: [dbn 30 units, dbn 3 units], margin: 10%, expect: equivalent}
  - {claim: DBN beats linear regression., source: ours, metric: rmse, where: *test, order: [dbn, linear regression], margin: 10%, expect: equivalent}
  - {claim: DBN beats the best fixed gains over three folds., source: ours, metric: rmse, where: {case: 3-fold}, order: [dbn, tuned], margin: 10%, expect: holds}

tables:
  - title: Table 3 under three-fold cross-validation
    rows: metric
    columns: method
    where: {case: 3-fold, method: [sensor, dbn, delm, svm], metric: [rmse, mae]}
    decimals: 3
    bold: false
  - {title: RMSE, columns: case, where: {metric: rmse}, decimals: 3}

notes:
  - The folds are contiguous blocks of the training part. The other cases are scored on the test part.
  - >-
    With smooth targets every learner copies the same function, so a tie among them is no finding.
    Per-step targets are noisy, and let the learners differ.
