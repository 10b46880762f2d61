kind: radar-echo
seed: 1
title: Eight made-up bursts from a still target, read from a file

dataset: echo.npy
radar: {pulses: 4, bins: 32, bin_spacing: 10e6, pulse_interval: 1e-3, carrier: 10e9}
guess: [38e-9, 280]
guess_std: [3e-9, 30]
truth: [40e-9, 300]
methods: [ekf, ukf, best]
