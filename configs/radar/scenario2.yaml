kind: radar
seed: 1
paper: radar
title: "Figure 4: delay and Doppler NMSE, scenario 2"

scenario:
  pulses: 20
  bins: 500
  bin_spacing: 10e6
  pulse_width: 200e-6
  pulse_interval: 0.4e-3
  carrier: 9e9
  snr_db: 20
  # As inferred from Table 2, with the same Doppler in cycles a pulse.
  delay: 35e-9
  doppler: 625
  guess_error: 0.5
trials: 1000
checkpoints: [1000, 2500, 5000, 7500, 10000]

methods:
  klms: {use: online_klms}
  ekf:
  ukf:
  oiukf: {restart: false}
  trained klms: {use: klms, max_trials: 200}
  best: {max_trials: 200}
  crb:
labels:
  klms: KLMS
  trained klms: KLMS trained beforehand (ours)
figures: {nmse: Figure 4}

printed:
  factor: 2
  values:
    - {method: [ekf, ukf, oiukf], parameter: delay, k: 5000, metric: nmse_mean, value: [0.020, 0.0087, 0.00092]}
    - {method: klms, parameter: delay, k: 5000, metric: nmse_mean, value: 0.33, withheld: the paper gives no equations or step size for KLMS.}

withheld:
  methods: klms
  at_most: {trials: 100}
  readings:
    KLMS step 0.001: {methods.klms.rate: 0.001}
    KLMS step 0.0003: {methods.klms.rate: 0.0003}

claims:
  - {claim: "In final NMSE, OIUKF beats UKF.", metric: nmse_mean, where: &last {k: 10000}, order: [oiukf, ukf], margin: 10%, expect: holds}
  - {claim: "In final NMSE, UKF beats EKF.", metric: nmse_mean, where: *last, order: [ukf, ekf], margin: 10%, expect: undecided}
  - {claim: "In final NMSE, EKF beats KLMS.", metric: nmse_mean, where: *last, order: [ekf, klms], margin: 10%, expect: reversed}
  - {claim: OIUKF converges sooner than EKF and UKF., metric: convergence, order: [oiukf, [ukf, ekf]], margin: 10%, expect: equivalent}
  - {claim: OIUKF converges sooner than KLMS., metric: convergence, order: [oiukf, klms], margin: 10%, expect: holds}
  - {claim: OIUKF has a lower variance than EKF., metric: error_variance, where: *last, order: [oiukf, ekf], margin: 10%, expect: holds}
  - {claim: OIUKF takes the least time., metric: seconds, where: {parameter: delay}, order: [oiukf, [ukf, ekf, klms]], margin: 10%}

tables:
  - title: Mean NMSE after k samples
    rows: k
    columns: [parameter, method]
    where: {metric: nmse_mean, method: [klms, ekf, ukf, oiukf]}
    digits: 2
  - title: Mean NMSE of our estimators, and the bound
    rows: k
    columns: [parameter, method]
    where: {metric: nmse_mean, method: [trained klms, best, crb]}
  - {title: Median NMSE after k samples, rows: k, columns: [parameter, method], where: {metric: nmse_median}}
  - title: The whole burst
    rows: [parameter, method]
    where: {k: 10000, metric: [lock_rate, error_variance, convergence, seconds]}

notes:
  - >-
    Nothing was fitted here: the settings are those inferred from Table 2, and the values are
    predictions, judged within a factor of 2. A mean is ruled by the few trials that lose lock.
