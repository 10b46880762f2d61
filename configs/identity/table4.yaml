kind: svm-grid
seed: 1
paper: identity
title: "Table 4: the influence of g"

dataset:
  name: mitdb
  lead: MLII
  records: [100, 101, 103, 105, 106, 108, 112, 113, 114, 115, 116, 117, 119, 121, 122,
            123, 201, 205, 209, 210, 213, 215, 219, 220, 221, 222, 223, 228, 230, 234]
beats: 150
splits: 10
c: [256, 1024, 2048]
g: &g [0.0625, 0.125, 0.5, 1, 2, 4, 8]

methods: [svm]

printed:
  tolerance: 1
  values:
    - {c: 256, g: *g, metric: accuracy, value: [95.70, 96.20, 96.73, 96.56, 96.66, 96.40, 95.96]}
    - {c: 1024, g: *g, metric: accuracy, value: [95.26, 96.36, 96.93, 96.73, 96.70, 96.40, 95.97]}
    - {c: 2048, g: *g, metric: accuracy, value: [96.23, 96.46, 96.86, 96.66, 96.70, 96.40, 96.96]}

claims:
  - claim: Accuracy is higher at g = 0.5 than at either end of the range.
    metric: accuracy
    axis: g
    where: {c: 1024}
    order: [0.5, [0.0625, 8]]

tables:
  - {title: Accuracy (%) by g (down) and c (across), rows: g, columns: c}

notes:
  - The paper's last cell (96.96) looks like a slip for 95.96. Its row means disagree with its cells, and are left out.
  - The paper does not list its subjects; ours follow its rule. A value within 1 point counts as reproduced.
