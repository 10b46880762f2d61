kind: fibrillation
seed: 1
title: "Synthetic demo: false alarms of fibrillation"

dataset: synthetic
noise_source: synthetic
methods: [best]

tables:
  - {rows: [group], where: {metric: [specificity]}}
