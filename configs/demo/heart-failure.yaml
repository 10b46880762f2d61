kind: heart-failure
seed: 1
title: "Synthetic demo: heart failure and its stages"

dataset: synthetic
folds: 4
methods:
  best:
  sdnn: {use: logistic, features: log_sdnn_ms}
labels: {sdnn: SDNN alone}

tables:
  - {rows: [method], columns: [task], where: {metric: [accuracy]}}
