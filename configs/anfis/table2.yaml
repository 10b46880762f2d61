kind: identification
seed: 1
paper: anfis
title: "Table 2: ANN, FIS and ANFIS"

trials: 13
shown: anfis
methods:
  ann:
  fis:
  anfis:
  anfis hybrid: {use: anfis, rule: hybrid, ridge: 1e-7}

systems:
  system1:
    pairs: 100
    methods:
      ann: {hidden: [20, 10], epochs: 10000, learning_rate: 0.1, batch_size: 1}
      fis: {n_rules: 20, epochs: 6000}
      anfis: {n_mfs: 3}
      anfis hybrid: {n_mfs: 3}
  system2:
    pairs: 200
    methods:
      ann: {hidden: [20, 10], epochs: 21000, learning_rate: 0.1, batch_size: 4}
      fis: {n_rules: 20, epochs: 7000}
  ecg:
    pairs: 200
    methods:
      ann: {hidden: [40, 20], epochs: 30000, learning_rate: 0.3, batch_size: 10}
      fis: {n_rules: 30, epochs: 18000}

printed:
  relative_tolerance: 0.25
  values:
    - {method: ann, system: &systems [system1, system2, ecg], metric: train_mse, value: [6.7267e-4, 4.2842e-4, 8.0624e-4]}
    - {method: fis, system: *systems, metric: train_mse, value: [4.7050e-4, 1.4e-3, 4.1701e-4]}
    - {method: anfis, system: *systems, metric: train_mse, value: [6.1634e-5, 7.7849e-5, 1.8362e-5]}
    - method: [ann, ann, ann, fis, fis, fis]
      system: [system1, system2, ecg, system1, system2, ecg]
      metric: seconds
      value: [1310, 2347.3, 3480, 967.4, 1607.6, 9422]
      withheld: the paper's times are from another machine and other software.

claims:
  - {claim: "ANFIS has the lowest MSE on all three, on the training data.", metric: train_mse, order: &order [anfis, [ann, fis]]}
  - {claim: "ANFIS has the lowest MSE on all three, on fresh data.", metric: test_mse, order: *order}
  - {claim: ANFIS needs fewer iterations., metric: iterations, order: *order}
  - {claim: ANFIS needs less time., metric: seconds, order: *order}

tables:
  - rows: [method, metric]
    columns: system
    where: {method: [ann, fis, anfis], metric: [iterations, seconds, train_mse, test_mse, free_run_mse]}
  - title: ANFIS by Jang's hybrid rule
    rows: [method, metric]
    columns: system
    where: {method: [anfis hybrid], metric: [iterations, seconds, train_mse, test_mse, free_run_mse]}
  - {title: The share of free runs that diverge, columns: system, where: {metric: diverged}}

notes:
  - >-
    The anfis row is trained by variable projection with Levenberg-Marquardt, not by Jang's hybrid
    rule, and chooses its own ridge. anfis hybrid is Jang's rule with almost no ridge.
  - >-
    The paper does not say whether its MSE is on training or fresh data; it looks like training
    error, and is set beside ours. Figures are medians. An iteration is one pass over the data.
