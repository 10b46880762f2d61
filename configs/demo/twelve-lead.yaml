kind: twelve-lead
seed: 1
title: "Synthetic demo: statements from twelve leads"

dataset: {name: synthetic-resting, part: test}
training: {name: synthetic-resting, part: training}
methods: [commonest, linear, best]

tables:
  - {where: {metric: [superclasses, statements, rhythms, accuracy]}}
