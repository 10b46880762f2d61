kind: radar
seed: 1
paper: radar
title: What MCEHO contributes to the iterated UKF

scenario: {delay: 35e-9, doppler: 250, guess_error: 0.5}  # as inferred from Table 2
sweep:
  snr_db: [-10, 0, 10, 20]
trials: 500
methods:
  ukf:
  full step: {use: oiukf, step: full}
  backtracking: {use: oiukf, step: backtracking}
  eho: {use: oiukf, step: eho, restart: false}
  oiukf: {restart: false}
  mean prediction: {use: oiukf, prediction: mean, restart: false}
  crb:
labels:
  full step: Full step
  backtracking: Backtracking (ours)
  eho: Plain herding
  mean prediction: OIUKF by eqs. 23 and 25

claims:
  - {claim: Iterating lowers the UKF's error., metric: nmse_mean, where: &low {snr_db: [0, 10]}, order: [oiukf, ukf], margin: 10%, expect: undecided}
  - {claim: MCEHO beats a full step., metric: nmse_mean, where: *low, order: [oiukf, full step], margin: 10%, expect: undecided}
  - {claim: MCEHO beats a backtracking search., source: ours, metric: nmse_mean, where: *low, order: [oiukf, backtracking], margin: 10%, expect: equivalent}
  - {claim: MCEHO beats plain elephant herding., source: ours, metric: nmse_mean, where: *low, order: [oiukf, eho], margin: 10%, expect: equivalent}
  - {claim: Eqs. 24 and 26 beat eqs. 23 and 25., source: ours, metric: nmse_mean, where: *low, order: [oiukf, mean prediction], margin: 10%, expect: undecided}

tables:
  - {title: Mean NMSE, rows: &rows [parameter, snr_db], columns: method, where: {metric: nmse_mean}}
  - {title: Share in lock, rows: *rows, columns: method, where: {metric: lock_rate}}
  - {title: Seconds a burst, rows: snr_db, columns: method, where: {metric: seconds, parameter: delay}}

notes:
  - >-
    OIUKF predicts by eqs. 24 and 26, and uses MCEHO where a full step does not lower the cost. Each
    other iterated filter changes one of the two.
