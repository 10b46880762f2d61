kind: af-intervals
seed: 1
paper: ours
title: Atrial fibrillation from beat times, on the MIT-BIH AF Database

dataset:
  name: afdb
  annotator: qrs
  records: ["00735", "03665", "04015", "04043", "04048", "04126", "04746", "04908", "04936",
            "05091", "05121", "05261", "06426", "06453", "06995", "07162", "07859", "07879",
            "07910", "08215", "08219", "08378", "08405", "08434", "08455"]

methods: [rmssd, best]

printed:
  quoted:
    - {method: Zhou 2015, metric: [sensitivity, specificity], value: [97.37, 98.44]}

claims:
  - {claim: The network beats a threshold on RMSSD., metric: [specificity, f1], order: [best, rmssd], source: ours, expect: holds}

notes:
  - >-
    The network was trained on the Long Term AF Database. Each beat counts once, and flutter is not
    AF. The beats are those of the database's own detector, which nobody has corrected.
