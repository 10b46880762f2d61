kind: identity-open-set
seed: 1
title: "Synthetic demo: identity among strangers"

populations:
  synthetic:
    dataset: synthetic
    protocol: later
    enrol: [0, 20]
    probes: [60, 80, 100]
    enrolled: [1, 4]
methods: [identifier]

notes:
  - The synthetic hearts vary one template, and are far more alike than real people. So many strangers are accepted.
