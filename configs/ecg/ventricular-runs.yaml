kind: ventricular-runs
seed: 1
paper: ours
title: Runs of ventricular beats, spliced into unseen patients

dataset:
  name: mitdb
  lead: [MLII, 0]
  records: [105, 200, 202, 210, 213, 214, 219, 221, 228, 233]  # those of DS2 with five V beats or more
lengths: [3, 10, 50, 150, 500, throughout]
rates: [110, 150, 200, 250]

methods:
  best:
  analyze: {use: best, through: analyze}
labels:
  best: U-Net at the true beats (ours)
  analyze: All of analyze (ours)

tables:
  - {title: By length, rows: [length, method], where: {rate: all}}
  - {title: By rate, rows: [rate, method], where: {length: all}}
  - {title: Tachycardia throughout, rows: [rate, method], where: {length: throughout}}

notes:
  - >-
    Each run is drawn at random from the record's own V beats, in its first lead, and has 30 s of
    the record on each side, which a long run outnumbers. A run `throughout` is 30 s with no other
    beat, and does not count in `all`. At the true beats, three V in a row count as `vt`. Through
    `analyze`, a beat that is not detected, or lies in what is called fibrillation, is not V.
