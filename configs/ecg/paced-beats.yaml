kind: paced-beats
seed: 1
paper: ours
title: Paced beats in two unseen patients, and false ones in DS2

dataset:
  name: mitdb
  lead: [MLII, 0]
  records: [107, 217, 100, 103, 105, 111, 113, 117, 121, 123, 200, 202,
            210, 212, 213, 214, 219, 221, 222, 228, 231, 232, 233, 234]

methods:
  best:
  two leads: {use: best, leads: 2}
shown: best
labels:
  two leads: U-Net on two leads (ours)

tables:
  - {where: {metric: [sensitivity_q, specificity_q, f1_v]}}

notes:
  - >-
    Only records 107 and 217 are paced, so the interval for paced beats says little about other
    pacemakers. The model was trained on the paced records 102 and 104, and on made-up spikes before
    other patients' ventricular beats. The other classes are de Chazal's.
