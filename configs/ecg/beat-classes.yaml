kind: beat-classes
seed: 1
paper: radar
title: Beat classes on patients that the model has not seen
about: "The radar paper names no task for its accuracy, so this one is ours: to label beats as normal (N), supraventricular (S), ventricular (V) or fusion (F)."

dataset:
  name: mitdb
  lead: [MLII, 0]
  records: [100, 103, 105, 111, 113, 117, 121, 123, 200, 202, 210,
            212, 213, 214, 219, 221, 222, 228, 231, 232, 233, 234]

methods:
  always-n:
  linear: {solver: newton-cholesky, tol: 1e-8}  # solved to the end, so that any CPU agrees
  best:
  own beats: {use: best, beats: detected}
  noisy: {use: best, noise_db: 0}
  denoised: {use: best, noise_db: 0, denoised: true}
  two leads: {use: best, leads: 2}
  bxb: {use: best, convention: bxb}
rivals: [best]
shown: best
labels:
  own beats: U-Net at our own detections (ours)
  noisy: U-Net under noise (ours)
  denoised: U-Net under noise, denoised (ours)
  two leads: U-Net on two leads (ours)
  bxb: U-Net with bxb's classes (ours)

printed:
  quoted:
    - {method: [de Chazal 2004, Mondéjar-Guerra 2019], metric: accuracy, value: [86.2, 94.5]}

claims:
  - claim: It is 91.0% accurate, with an error rate of 0.05%.
    section: abstract
    untestable: The paper gives no task, data or method for either figure.
  - {claim: Denoising helps to classify noisy beats., metric: accuracy, order: [denoised, noisy], margin: 1, source: ours, expect: undecided}
  - {claim: Our classifier beats answering N every time., metric: accuracy, order: [best, always-n], margin: 1, source: ours, expect: holds}

tables:
  - {title: Accuracy (%) and the F1 of each class, where: {metric: [accuracy, f1_n, f1_s, f1_v, f1_f]}}
  - {title: Sensitivity, where: {metric: [sensitivity_n, sensitivity_s, sensitivity_v, sensitivity_f]}}
  - {title: Predictivity, where: {metric: [predictivity_n, predictivity_s, predictivity_v, predictivity_f]}}

notes:
  - >-
    Scored on DS2, at the annotated beats, with de Chazal's classes; bxb's count junctional and
    atrial escape beats as S. At our own detections, missed and false beats count as errors. The
    noise is a mix of recorded kinds at 0 dB. The logistic regression has the same features as the
    U-Net, and is trained on DS1. The U-Net is also trained on records 102 and 104 and on 26 of the
    Supraventricular Arrhythmia Database, so it has seen more than the quoted methods.
