kind: ventricular-runs
seed: 1
title: "Synthetic demo: runs of ventricular beats"

dataset: synthetic
lengths: [10, 150]
rates: [180]
methods: [always-n, best]

tables:
  - {rows: [length, method], where: {rate: all}}
