kind: paced-beats
seed: 1
title: "Synthetic demo: false paced beats"

dataset: synthetic
methods: [best]

tables:
  - {where: {metric: [specificity_q, f1_v]}}
