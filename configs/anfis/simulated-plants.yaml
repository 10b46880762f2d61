kind: simulated-plants
seed: 1
paper: anfis
title: Free runs of fifty simulated plants
about: Our model of a dynamic system (NARX) is set beside a well-chosen linear one (ARX), on short and noisy records of plants that played no part in its design. The test is ours.

family: held-out
methods: [narx]

claims:
  - claim: Our model's error is on average lower than a well-chosen ARX model's
    source: ours
    metric: ratio
    order: [narx]
    against: 1
    expect: holds

tables:
  - {title: Mean ratios of free-run RMSE, rows: metric, columns: method}

notes:
  - >-
    Each plant has 200 to 900 training samples, dead times of up to 10, and white, coloured or drifting
    noise of 2 to 20%. ARX's orders and delays are chosen on the last 30% of those samples, or in hindsight on the test.

slack:
  relative: 0.1
  absolute: 0.05
  reason: Rounding can tip the choice between models that validate alike.
