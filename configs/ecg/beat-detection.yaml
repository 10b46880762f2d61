kind: beat-detection
seed: 1
paper: ours
title: Beat detection on MIT-BIH

dataset:
  name: mitdb

methods:
  best:
  wavelet:

printed:
  tolerance: 0.05
  values:
    - {method: wavelet, half: all, metric: [sensitivity, predictivity], value: 99.8, source: Martínez 2004}

claims:
  - claim: The learned detector beats the wavelet detector on records that it was not trained on.
    metric: [sensitivity, predictivity]
    where: {half: other}
    order: [best, wavelet]
    margin: 0.1
    source: ours
    expect: undecided

tables:
  - {rows: [method, half]}

notes:
  - >-
    "paper" is Martínez et al. (2004), who report over 99.8% on both with this wavelet. The U-Net's
    training half is DS1; the test half is DS2 and the four paced records. Times are for one record.
