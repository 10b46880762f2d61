kind: af-episodes
seed: 1
paper: ours
title: Atrial fibrillation in hand-held recordings that the model has not seen

dataset:
  name: cinc2017
  without: [A03123]  # a copy of a training recording
  between: [A03001, A04000]
scoring: recording

methods: [best]

notes:
  - >-
    A recording counts as AF where the `af` episodes of `analyze` cover over 30% of it. Those labelled
    normal, other or noisy count as free of it. The challenge does not say whose each recording is, so
    a person may be in both the training and the test part.
