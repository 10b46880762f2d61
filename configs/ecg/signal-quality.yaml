kind: signal-quality
seed: 1
paper: ours
title: Unreadable stretches in hand-held recordings that the model has not seen

dataset:
  name: cinc2017
  without: [A03123]  # the same samples as one of the training recordings
  between: [A03001, A04000]

methods: [best]
labels: {noisy: labelled noisy, others: other labels, noise: pure noise}

tables:
  - {rows: [group]}

notes:
  - >-
    A recording is mostly unreadable where over half of its seconds are. The challenge gave each
    recording one label, so a noisy one may have clear stretches, and the others noisy ones.
