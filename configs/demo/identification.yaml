kind: identification
seed: 1
title: "Synthetic demo: identifying system 1"

trials: 3
shown: anfis
methods: [anfis, linear]
systems:
  system1:
    pairs: 200
    methods: {anfis: {n_mfs: 3}}

tables:
  - {where: {metric: [train_mse, test_mse, free_run_mse]}}
