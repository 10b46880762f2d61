kind: twelve-lead
seed: 1
paper: radar
title: Heart disease from twelve leads, on PTB-XL
about: "The radar paper names no task for its accuracy, so this one is ours: to give the cardiologists' statements for a resting ECG of 10 s."

dataset:
  name: ptbxl
  part: test
  # Copies of training recordings: the first is in fold 10, and the others in fold 9.
  without: [records100/05000/05817_lr, records100/03000/03800_lr, records100/15000/15742_lr]
training: {name: ptbxl, part: training}  # read only for a row that learns

methods: [commonest, linear, best]
rivals: [best]

printed:
  quoted:
    - {method: Strodthoff 2021, metric: [superclasses, statements, rhythms], value: [0.930, 0.925, 0.957]}

claims:
  - claim: It is 91.0% accurate, with an error rate of 0.05%.
    section: abstract
    untestable: The paper gives no task, data or method for either figure.
  - {claim: Our model tells normal from abnormal ECGs with the paper's accuracy of 91.0%., source: ours,
     metric: accuracy, order: [best], against: 91.0, expect: reversed}
  - {claim: Our model has a higher AUC than logistic regression and the commonest class., source: ours,
     metric: [superclasses, statements, rhythms], order: [best, [linear, commonest]], expect: holds}
  - {claim: Our model tells normal from abnormal ECGs better than logistic regression., source: ours,
     metric: accuracy, order: [best, linear], expect: undecided}
  - {claim: Our model beats the best published single model on the superclasses., source: ours,
     metric: superclasses, order: [best], against: 0.930, expect: undecided}
  - {claim: Our model beats the best published single model on all statements., source: ours,
     metric: statements, order: [best], against: 0.925, expect: undecided}
  - {claim: Our model beats the best published single model on the rhythms., source: ours,
     metric: rhythms, order: [best], against: 0.957, expect: undecided}

tables:
  - {title: The mean AUC over each group's codes, where: {metric: [superclasses, statements, rhythms]}, decimals: 3}
  - {title: Normal or abnormal, where: {metric: [accuracy, sensitivity, specificity, refused]}, bold: false}

notes:
  - >-
    Scored on fold 10 at 100 Hz, less one copy of a training recording. Our model and the regression are
    fitted on folds 1 to 8 and chosen on fold 9. A statement counts whatever its stated likelihood. The five
    superclasses, and normal or abnormal, leave out ECGs with no diagnostic statement. An ECG is normal if
    it has the statement NORM, and is called so from a probability of 0.5. An ECG that a method refuses
    gets 0 for every code. details/codes.csv has each code's AUC.
  - >-
    The published values are those of the best single model for each group, in Strodthoff et al. (2021).
    Ours is one ensemble for all groups, and also learnt from the training folds' written reports. The
    published values come from the same ECGs, but are treated here as exact. Some codes have only one or two
    cases, so the intervals for all statements and for the rhythms are too narrow.
  - >-
    The paper's 91.0% may be for an easier task or other people, so a lower accuracy here does not refute it.
