kind: identification
seed: 1
paper: anfis
title: Free runs of three measured plants
about: The ANFIS paper's neural network (ANN), fuzzy system (FIS) and their hybrid (ANFIS) simulate measured systems from the input alone. The test is ours.

methods:
  ann: {epochs: 1000}
  fis: {epochs: 1000}
  anfis: {rule: matlab, max_iter: 10}
  linear: {use: narx, regressor: linear}
  narx:
rivals: [anfis, narx]
labels: {linear: Linear model}

systems:
  silverbox: {max_pairs: 1000}
  wiener-hammerstein: {max_pairs: 1000}
  cascaded-tanks:

# Champneys et al. (2024), arXiv:2405.10779.
printed:
  quoted:
    - {method: published linear, system: &tests [silverbox-multisine, silverbox-arrow, wiener-hammerstein, cascaded-tanks], metric: free_run_rmse, value: [6.96, 14.4, 43.4, 0.588]}
    - {method: best published, system: *tests, metric: free_run_rmse, value: [0.30, 0.26, 0.241, 0.306]}

claims:
  - claim: Our model beats the paper's three and a linear one on every plant
    source: ours
    metric: free_run_rmse
    order: [narx, [ann, fis, anfis, linear]]
    margin: 5%
    expect: undecided

tables:
  - {title: "Free-run RMSE on the test data, in mV (V for the tanks)", columns: system, where: {metric: free_run_rmse}}
  - {title: Time to fit, columns: system, where: {metric: seconds, system: [silverbox-multisine, wiener-hammerstein, cascaded-tanks]}}

notes:
  - Each free run is given the first 50 outputs. Lags are chosen on held-out blocks of the training data.
  - The paper's three models are fitted to 1,000 pairs, one step ahead and then to their own free run.

slack:
  relative: 0.5
  absolute: 0.05
  reason: Rounding can tip the choice between models that validate alike.
