kind: scores
seed: 1
title: "Synthetic demo: scores made elsewhere"

dataset: scores.csv
unit: subject
better: {accuracy: higher}
labels: {accuracy: Accuracy (%), a: Method A, b: Method B, c: Method C}

claims:
  - {claim: A beats B., metric: accuracy, order: [a, b], margin: 1, expect: holds}
  - {claim: B beats C., metric: accuracy, order: [b, c], margin: 1, expect: equivalent}
