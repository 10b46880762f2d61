kind: af-episodes
seed: 1
paper: ours
title: Atrial fibrillation from the signal, by duration, on MIT-BIH DS2

dataset:
  name: mitdb
  records: [100, 103, 105, 111, 113, 117, 121, 123, 200, 202, 210,
            212, 213, 214, 219, 221, 222, 228, 231, 232, 233, 234]

methods: [best]

printed:
  quoted:
    - {method: Zhou 2015, metric: [sensitivity, predictivity], value: [97.83, 47.67]}

notes:
  - >-
    The `af` episodes of `analyze` in the first lead, against the rhythm notes. Flutter is not AF.
    Annotated AF that is unreadable, or too short for an episode, counts as missed. Five of these
    records hold AF, so the intervals are wide. Zhou et al. scored all 48 records, from beat times.
  - >-
    The rule that judges a rhythm again without its ventricular beats was made after seeing the errors
    in records 221 and 200, so these values may flatter it. Before it, sensitivity was 77%.
