kind: identity
seed: 1
paper: identity
title: "Table 5: recognition methods"

dataset:
  name: mitdb
  lead: MLII
  records: [100, 101, 103, 105, 106, 108, 112, 113, 114, 115, 116, 117, 119, 121, 122,
            123, 201, 205, 209, 210, 213, 215, 219, 220, 221, 222, 223, 228, 230, 234]
beats: 150
splits: 10

methods:
  tree:
  forest:
  bayes:
  logistic: {C: 100, max_iter: 1000}
  pnn:
  svm-3 after thresholds: {use: svm, denoiser: heursure}
  svm-1: {use: svm, c: 10, g: 2}
  svm-2: {use: svm, c: 1, g: 0.045}
  svm-3: {use: svm}
  svm-3 with wavelet waves: {use: svm, delineator: wavelet}
  pso-svm: {use: ipso-svm, improved: false}
  ipso-svm leaky: {use: ipso-svm, leaky: true}
  ipso-svm:

printed:
  tolerance: 1
  values:
    - {method: [pnn, svm-3 after thresholds, svm-3, ipso-svm], metric: accuracy, value: [94.48, 93.41, 94.91, 95.17]}
    - {method: ipso-svm, metric: iterations, value: 8}
    - method: [svm-1, svm-2]
      metric: accuracy
      value: [90.08, 83.66]
      withheld: the paper's c and g for svm-1 and svm-2 are lost. Ours are IPSO's starting point (10, 2) and libsvm's defaults (1, 1/22).
    - method: [tree, forest, bayes, logistic]
      metric: accuracy
      value: [92.68, 92.68, 90.24, 83.54]
      withheld: the paper quotes tree, forest, bayes and logistic from work with other features.
  quoted:
    - {method: [tcnn-rnn, cnn, lstm], metric: accuracy, value: [96.0, 95.2, 96.45]}

claims:
  - {claim: WT-UKF raises accuracy over thresholding., metric: accuracy, order: [svm-3, svm-3 after thresholds]}
  - {claim: IPSO beats parameters picked at random., metric: accuracy, order: [ipso-svm, [svm-1, svm-2]]}
  - {claim: IPSO beats the best cell of a grid., metric: accuracy, order: [ipso-svm, svm-3]}
  - {claim: IPSO converges in fewer iterations than PSO., metric: iterations, order: [ipso-svm, pso-svm]}

tables:
  - {where: {metric: accuracy}}
  - {title: The searches, where: {method: [svm-3, pso-svm, ipso-svm leaky, ipso-svm], metric: [c, g, iterations, seconds]}}

notes:
  - >-
    Searches see the training part alone, except "ipso-svm leaky", which scores its swarm on the
    test part as the paper seems to. Waves come from our learned delineator, except in "svm-3 with
    wavelet waves", which uses the paper's.
  - The paper does not list its subjects; ours follow its rule. A value within 1 point counts as reproduced.
