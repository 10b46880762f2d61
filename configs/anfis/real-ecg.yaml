kind: ecg-prediction
seed: 1
paper: anfis
title: The ECG identification on real records

dataset: {name: mitdb, lead: [MLII, 0]}
pairs: 200
seconds: 10
methods:
  ann: {hidden: [40, 20], epochs: 3000, learning_rate: 0.3, batch_size: 10}
  fis: {n_rules: 30, epochs: 1800}
  anfis: {rule: hybrid, ridge: 0, steepness: 2, max_iter: 10}
  anfis lm: {use: anfis}
  linear:
  repeat:
labels: {anfis lm: ANFIS-LM (ours)}

claims:
  - {claim: ANFIS beats the ANN and the FIS on test data., metric: test_mse, order: [anfis, [ann, fis]], margin: 10%, source: ours, expect: reversed}
  - {claim: ANFIS-LM beats the ANN and the FIS on test data., metric: test_mse, order: [anfis lm, [ann, fis]], margin: 10%, source: ours, expect: holds}
  - {claim: ANFIS-LM beats a linear predictor on test data., metric: test_mse, order: [anfis lm, linear], margin: 10%, source: ours, expect: undecided}

tables:
  - {where: {metric: [train_mse, test_mse, free_run_mse, diverged]}}

notes:
  - >-
    Errors are in mV². The paper has no real records. Its three models get a tenth of the iterations
    of Table 2, because these records are noisy and 200 pairs are soon fitted. The ANN and the FIS
    have our learning rates. ANFIS-LM is trained by Levenberg-Marquardt, with a ridge.
