kind: simulated-plants
title: Free runs of fifty simulated plants
about: Our model of a dynamic system (NARX) is set beside a well-chosen linear one (ARX), on short and
  noisy records of plants that played no part in its design. The test is ours.
methods: {narx: null}
tables:
- title: Mean ratios of free-run RMSE
  rows: [metric]
  columns: [method]
  where: {}
  digits: null
  decimals: null
  intervals: true
  paper: true
  bold: true
  label: ''
notes: ['Each plant has 200 to 900 training samples, dead times of up to 10, and white, coloured or drifting
    noise of 2 to 20%. ARX''s orders and delays are chosen on the last 30% of those samples, or in hindsight
    on the test.']
labels: {}
figures: {}
slack: {relative: 0.1, absolute: 0.05, reason: Rounding can tip the choice between models that validate
    alike.}
seed: 1
paper: anfis
printed:
  values: []
  quoted: []
  tolerance: 0.0
  relative_tolerance: 0.0
  factor: 1.0
  withheld: null
  depends_on: ''
  tried: null
  given: {}
claims:
- claim: Our model's error is on average lower than a well-chosen ARX model's
  section: null
  metric: [ratio]
  order:
  - [narx]
  against: 1.0
  untestable: null
  axis: method
  where: {}
  margin: 0.0
  expect: holds
  source: ours
  printed_effect: null
compare: []
rivals: []
withheld: null
sweep: []
tune: null
family: held-out
trials: 5
