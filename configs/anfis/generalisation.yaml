kind: identification
seed: 1
paper: anfis
title: Test error against the amount of data and the number of rules
about: Our version of the ANFIS paper's adaptive neuro-fuzzy inference system predicts the paper's three systems, from more data and with more fuzzy rules.

trials: 9
methods: [anfis, linear, repeat]
labels: {anfis: ANFIS-LM (ours)}
systems:
  system1: {pairs: [100, 500, 2000], sets: [3, 5, 8]}
  system2: {pairs: [200, 500, 2000], sets: [2, 3], skip: [[2000, 3]]}  # that one takes minutes
  ecg: {pairs: [200, 500, 1000], sets: 2}

claims:
  - claim: With ten times the paper's data, ANFIS-LM does better on system 2's test input.
    metric: test_mse
    axis: pairs
    where: {method: anfis, system: system2, rules: 32}
    order: [2000, 200]
    margin: 10%
    source: ours
    expect: holds

tables:
  - {title: Test MSE by training pairs, rows: [system, method, rules], columns: pairs, bold: false, where: {metric: test_mse, pairs: &pairs [100, 200, 500, 1000, 2000]}}
  - {title: Training MSE by training pairs, rows: [system, method, rules], columns: pairs, bold: false, where: {metric: train_mse, pairs: *pairs}}

slack:
  relative: 2
  reason: With 64 rules or more the fits are nearly singular. Rounding has moved an error by 17%, and an interval's end 2.5 times.

notes:
  - >-
    ANFIS-LM is trained by Levenberg-Marquardt with a ridge, not by the paper's rule. The linear
    model is least squares on the same inputs. The two baselines have no rules.
