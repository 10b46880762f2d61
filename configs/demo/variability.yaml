kind: variability
seed: 1
title: "Synthetic demo: heart-rate variability"

dataset: synthetic
methods: [best]
rates: [128]
