"""A replication: is the mean or the median the better estimate of a level?"""

from collections.abc import Iterator
from typing import Any

import numpy as np

import ecgbench

ESTIMATORS = ecgbench.Role("level estimator")


@ecgbench.method("level estimator", title="Mean")
def mean(values: np.ndarray) -> float:
    return values.mean()


@ecgbench.method("level estimator", title="Median")
def median(values: np.ndarray) -> float:
    return np.median(values)


def score(method: Any, size: int, outliers: float, trials: int, seed: int) -> dict:
    """One cell. All that its result depends on is in its arguments, so it can be cached."""
    rng, estimate = ecgbench.stream(seed, "data"), method.build()
    scales = np.where(rng.random((trials, size)) < outliers, 10, 1)
    errors = np.array([estimate(row) for row in scales * rng.normal(size=(trials, size))])
    return {"samples": {"trial": range(trials), "variance": size * errors**2}}


@ecgbench.kind("level")
class Level(ecgbench.Experiment):
    """Its fields are the config's keys."""

    metrics = [ecgbench.mean("variance", "Variance times sample size", "lower")]

    size: int = 101
    outliers: float = 0
    trials: int = 4000

    def unit(self) -> str:
        return "trial"

    def axes(self) -> list[str]:
        return ["method"]

    def cells(self) -> Iterator[ecgbench.Cell]:
        shared = self.model_dump(include={"size", "outliers", "trials", "seed"})
        for label, method in ESTIMATORS.choose(self.methods).items():
            yield ecgbench.Cell(score, {"method": method, **shared}, {"method": label})
