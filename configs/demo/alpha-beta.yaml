kind: alpha-beta
seed: 1
title: "Synthetic demo: α-β filters on made-up weather"

dataset: {name: synthetic, days: 60}
trials: 7
methods: [sensor, tuned, delm, svm]

claims:
  - {claim: Learned gains beat the best fixed gains., metric: rmse, order: [delm, tuned], margin: 10%}
