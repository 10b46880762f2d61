kind: simulated-plants
seed: 1
title: "Synthetic demo: free runs of ten plants"

trials: 1
methods:
  linear: {use: narx, regressor: linear, output_lags: 3, input_lags: 3}

tables:
  - {where: {metric: [ratio, clean_ratio]}}

slack:
  relative: 0.1
  reason: Rounding can tip the choice between models that validate alike.
