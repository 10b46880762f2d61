kind: pauses
seed: 1
title: "Synthetic demo: pauses and extreme rates"

dataset: synthetic
noise_source: synthetic
trials: 1
methods: [best]
