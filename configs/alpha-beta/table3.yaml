kind: alpha-beta
seed: 1
paper: alpha-beta
title: "Table 3: the α-β filter with learned gains"

# For your own file:
# dataset: {path: station.csv, columns: {time: Date, temperature: T, humidity: RH}}
dataset: kma-daejeon
noise: 7.23
trials: 10

methods:
  sensor:
  fixed:
  tuned:
  dbn:
  delm:
  svm:
  best:

printed:
  relative_tolerance: 0.05
  values:
    - {method: [sensor, dbn, delm, svm], metric: rmse, value: [5.216, 3.605, 3.901, 4.015]}
    - {method: [sensor, dbn, delm, svm], metric: mae, value: [3.951, 2.610, 2.811, 3.218]}

claims:
  - claim: Each learner beats the plain filter, even with the best fixed gains.
    metric: rmse
    order: [[dbn, delm, svm], [sensor, tuned]]
  - {claim: "DBN beats DELM, and DELM beats SVM.", metric: rmse, order: [dbn, delm, svm]}

tables:
  - {rows: metric, columns: method}

notes:
  - >-
    The paper does not give its noise. Ours is sized so that the raw sensor matches its first
    column at Daejeon, which therefore agrees by construction.
  - fixed is α = 0.5 with β = 0.1, tuned is the best fixed gains on the training part, and best is a Kalman filter of our own.
