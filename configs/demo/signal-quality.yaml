kind: signal-quality
seed: 1
title: "Synthetic demo: signal quality"

dataset: synthetic
labelled: false
noise_source: synthetic
methods: [best]

tables:
  - {rows: [group]}
