kind: fibrillation
seed: 1
paper: ours
title: Ventricular flutter and fibrillation in patients that the model has not seen

dataset:
  name: cudb
  records: [cu22, cu23, cu25, cu26, cu28, cu29, cu31, cu32, cu34, cu35]
controls:
  name: mitdb
  records: [100, 103, 105, 111, 113, 117, 121, 123, 200, 202, 210,
            212, 213, 214, 219, 221, 222, 228, 231, 232, 233, 234]

methods: [best]
labels: {patients: cudb, controls: MIT-BIH DS2, noise: pure noise}

tables:
  - {rows: [group]}

notes:
  - >-
    Episodes run from "[" to "]" or to the record's end, with any shocks and chest compressions
    inside them. A window counts as found where most of its seconds are. Ventricular tachycardia
    outside the brackets counts as no fibrillation, however fast.
