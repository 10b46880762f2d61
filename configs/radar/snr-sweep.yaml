kind: radar
seed: 1
paper: radar
title: Every estimator against SNR

scenario: {delay: 35e-9, doppler: 250, guess_error: 0.5}  # as inferred from Table 2
scenarios:
  1:
  2: {pulses: 20, pulse_width: 200e-6, pulse_interval: 0.4e-3, carrier: 9e9, doppler: 625}
sweep:
  snr_db: [-30, -25, -20, -10, 0, 10, 20, 30]
trials: 400
methods:
  oiukf: {restart: false}
  ukf:
  ekf:
  klms:
  best:
  crb:
labels: {klms: KLMS trained beforehand (ours), scenario: Scenario}

claims:
  - claim: At low SNR, OIUKF beats the EKF and the UKF.
    metric: nmse_mean
    where: {snr_db: [-10, 0]}
    order: [oiukf, [ekf, ukf]]
    margin: 10%
    expect: reversed
  - claim: At low SNR, maximum likelihood beats OIUKF.
    metric: nmse_mean
    where: {snr_db: [-20, -10, 0]}
    order: [best, oiukf]
    margin: 10%
    source: ours
    expect: holds

tables:
  - {title: Mean NMSE, rows: &rows [scenario, parameter, snr_db], columns: method, where: {metric: nmse_mean}}
  - {title: Median NMSE, rows: *rows, columns: method, where: {metric: nmse_median}}
  - {title: Share in lock, rows: *rows, columns: method, where: {metric: lock_rate}}
  - {title: RMSE in seconds (delay) and hertz (doppler), rows: *rows, columns: method, where: {metric: rmse}}

notes:
  - >-
    The paper announces this comparison, but does not print it. A trial is in lock within half a
    resolution cell. A filter that diverges stays in, with the largest error that the range allows.
