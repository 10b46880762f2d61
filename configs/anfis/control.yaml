kind: control
seed: 1
paper: anfis
title: Model-reference control of system 1

periods: [2.5, 25]
pairs: 100
trials: 13
methods:
  ann: {hidden: [20, 10], epochs: 10000, learning_rate: 0.1, batch_size: 1}
  fis: {n_rules: 20, epochs: 6000, rates: [0.9, 0.4, 0.9], batch_size: 1, scaled: false}
  anfis: {n_mfs: 3, rule: hybrid, ridge: 0, steepness: 2}
  anfis lm: {use: anfis, n_mfs: 3}
  linear:
labels: {anfis lm: ANFIS-LM (ours)}

claims:
  - claim: At the printed period, the plant follows its reference best with ANFIS.
    metric: tracking_mse
    order: [anfis, [ann, fis]]
    margin: 10%
    source: ours
    where: {period: 2.5}
    expect: undecided
  - claim: At the classic period, the plant follows its reference best with ANFIS.
    metric: tracking_mse
    order: [anfis, [ann, fis]]
    margin: 10%
    source: ours
    where: {period: 25}
    expect: undecided

tables:
  - {rows: [period, method]}

notes:
  - >-
    The paper prints a period of 2.5 steps, and no tracking error; the classic benchmark has 25.
    The models are those of Table 2. ANFIS-LM is trained by Levenberg-Marquardt, with a ridge.
