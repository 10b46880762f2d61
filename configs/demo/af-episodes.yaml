kind: af-episodes
seed: 1
title: "Synthetic demo: no episode of atrial fibrillation in sinus rhythm"

dataset: synthetic
methods: [best]

tables:
  - {where: {metric: [specificity]}}
