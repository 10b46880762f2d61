kind: sine-denoising
seed: 1
paper: identity
title: "Table 2: denoising"

dataset:
  name: mitdb
  lead: [MLII, 0]
sines:
  - {hz: 0.3, mv: 0.2}
  - {hz: 50, mv: 0.05}

methods:
  heursure:
  rigrsure:
  wt-ukf:
  ukf: {use: plain-ukf}
  notch:

labels:
  heursure: WT, heuristic threshold
  rigrsure: WT, unbiased threshold
  ukf: UKF alone (ours)
  notch: Notch (ours)

printed:
  withheld: it gives neither the sines' amplitudes, nor its subject, nor its clean reference.
  values:
    - {method: [heursure, rigrsure, wt-ukf], metric: snr_db, value: [28.12, 28.11, 32.42], tolerance: 0.5}
    - {method: [heursure, rigrsure, wt-ukf], metric: rmse, value: [0.0178, 0.0178, 0.0139], relative_tolerance: 0.1}

withheld:
  readings:
    hum of 0.01 mV: {sines: [{hz: 0.3, mv: 0.2}, {hz: 50, mv: 0.01}]}
    hum of 0.02 mV: {sines: [{hz: 0.3, mv: 0.2}, {hz: 50, mv: 0.02}]}
    hum of 0.2 mV: {sines: [{hz: 0.3, mv: 0.2}, {hz: 50, mv: 0.2}]}
    wander of 0.05 mV: {sines: [{hz: 0.3, mv: 0.05}, {hz: 50, mv: 0.05}]}
    wander of 1 mV: {sines: [{hz: 0.3, mv: 1}, {hz: 50, mv: 0.05}]}
    both sines of 0.02 mV: {sines: [{hz: 0.3, mv: 0.02}, {hz: 50, mv: 0.02}]}
    reference of 0.5 to 100 Hz: {band: [0.5, 100]}
    reference of 2 to 25 Hz: {band: [2, 25]}
    thresholds on D2 and D3: {methods.heursure.down_to: 30, methods.rigrsure.down_to: 30}
    thresholds on D2 to D4: {methods.heursure.down_to: 15, methods.rigrsure.down_to: 15}
    thresholds on D2 to D8: {methods.heursure.down_to: 1, methods.rigrsure.down_to: 1}
  methods: [heursure, rigrsure, wt-ukf]
  at_most: {seconds: 120}

claims:
  - {claim: WT-UKF has a higher SNR than the heuristic threshold., metric: snr_db, order: [wt-ukf, heursure], margin: 0.5, printed_effect: 4.30, expect: holds}
  - {claim: WT-UKF has a higher SNR than the unbiased threshold., metric: snr_db, order: [wt-ukf, rigrsure], margin: 0.5, printed_effect: 4.31, expect: holds}
  - {claim: WT-UKF has a lower RMSE than the heuristic threshold., metric: rmse, order: [wt-ukf, heursure], margin: 10%, printed_effect: 0.0039, expect: equivalent}
  - {claim: WT-UKF has a lower RMSE than the unbiased threshold., metric: rmse, order: [wt-ukf, rigrsure], margin: 10%, printed_effect: 0.0039, expect: equivalent}
  - {claim: A plain notch has a higher SNR than WT-UKF., metric: snr_db, order: [notch, wt-ukf], margin: 0.5, source: ours, expect: holds}

tables:
  - {where: {method: [heursure, rigrsure, wt-ukf]}}
  - {title: Without wavelets, where: {method: [ukf, notch]}}

notes:
  - The reference is each record from 1 to 40 Hz, and the thresholds act on D2, as the UKF does. Our two rows follow a high-pass.
