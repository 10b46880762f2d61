# yaml-language-server: $schema=schema.json
kind: level
title: The mean and the median, with and without outliers
seed: 1
methods: [mean, median]
sweep: {outliers: [0, 0.01, 0.03, 0.1]}  # the share of values with ten times the spread

printed:  # the textbook's values for normal data: 1 and pi / 2
  relative_tolerance: 0.1
  values:
    - {method: [mean, median], outliers: 0, metric: variance, value: [1, 1.571]}

claims:  # `make` fails if a verdict is not the one expected
  - claim: The mean is the better on normal data
    metric: variance
    order: [mean, median]
    where: {outliers: 0}
    margin: 5%
    expect: holds
  - claim: The median is the better with 3% of outliers or more
    metric: variance
    order: [median, mean]
    where: {outliers: [0.03, 0.1]}
    margin: 5%
    expect: holds

tables:
  - {rows: method, columns: outliers, where: {metric: variance}}
