kind: radar
seed: 1
paper: radar
title: What MCEHO contributes to the iterated UKF

sweep:
  snr_db: [-10, 0, 10, 20]
trials: 500
methods:
  ukf:
  full step: {use: oiukf, step: full}
  backtracking: {use: oiukf, step: backtracking}
  eho: {use: oiukf, step: eho}
  oiukf:
  crb:

claims:
  - {claim: Iterating lowers the UKF's error., metric: nmse_mean, where: &low {snr_db: [0, 10]}, order: [oiukf, ukf]}
  - {claim: MCEHO beats a full step., metric: nmse_mean, where: *low, order: [oiukf, full step]}
  - {claim: MCEHO beats a backtracking search., metric: nmse_mean, where: *low, order: [oiukf, backtracking]}
  - {claim: MCEHO beats plain elephant herding., metric: nmse_mean, where: *low, order: [oiukf, eho]}

tables:
  - {title: Mean NMSE, rows: &rows [parameter, snr_db], columns: method, where: {metric: nmse_mean}}
  - {title: Share in lock, rows: *rows, columns: method, where: {metric: lock_rate}}
  - {title: Seconds a burst, rows: snr_db, columns: method, where: {metric: seconds, parameter: delay}}

notes:
  - The four iterated filters differ only in the step that they take when a full one does not lower the cost. oiukf uses MCEHO.
