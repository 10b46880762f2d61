kind: af-intervals
seed: 1
title: "Synthetic demo: ectopic beats are not atrial fibrillation"

dataset: synthetic
methods: [rmssd, best]

tables:
  - {where: {metric: [specificity]}}
