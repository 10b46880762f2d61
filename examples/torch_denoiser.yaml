kind: denoising
seed: 1
title: A small network, trained on other people than it is scored on

training: {name: synthetic, records: [synthetic1, synthetic2, synthetic3]}
dataset: {name: synthetic, without: [synthetic1, synthetic2, synthetic3]}
noise_source: synthetic
noises: mixed
levels: 0
seconds: 20
methods: [notch, cnn]

tables:
  - {where: {metric: gain_db}}
