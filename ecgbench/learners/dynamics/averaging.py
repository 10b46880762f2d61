"""A weighted average of the free runs of several models."""

from dataclasses import dataclass, replace

import numpy as np

from ecgbench.learners.dynamics.blocks import Blocks
from ecgbench.learners.dynamics.lags import Signals
from ecgbench.learners.dynamics.sugeno import Sugeno
from ecgbench.types import Floats

TEMPERATURE = 4  # over the root of the count of samples, as a loss's standard error is
MIN_WEIGHT = 0.05  # of the best model's, for a model to be considered
SHARES = 10  # in which the weight is dealt out
REACH = 2  # a run is lost past this many times the largest output to be expected


def shares(losses: list[float], errors: list[Floats]) -> Floats:
    """Return weights that fall exponentially with the loss, but are 0 for most of the models.

    Each share in turn goes to the model that brings the few closest to the average of all.
    """
    weights = np.exp((min(losses) - np.array(losses)) * np.sqrt(len(errors[0])) / TEMPERATURE)
    good = np.flatnonzero(weights > MIN_WEIGHT)
    deviations = np.array([errors[i] for i in good])
    deviations -= np.average(deviations, axis=0, weights=weights[good])
    dealt = np.zeros(len(losses))
    for _ in range(SHARES):
        dealt[good[np.argmin(np.sum((dealt[good] @ deviations + deviations) ** 2, axis=1))]] += 1
    return dealt / SHARES


@dataclass(frozen=True)
class Average:
    """A model whose run is lost leaves the average. If all do, a stable linear one stands in."""

    models: list[Sugeno | Blocks]
    weights: Floats
    fallback: Sugeno
    peak: float  # of the training output

    def simulate(self, u: Floats, y_start: Floats) -> Floats:
        linear = self.fallback.simulate(u, y_start)
        expected = np.maximum.accumulate(np.abs(linear)).clip(self.peak)
        runs = np.array([model.simulate(u, y_start) for model in self.models])
        kept = np.abs(runs) <= REACH * expected
        total = self.weights @ kept
        return np.where(total > 0, self.weights @ np.where(kept, runs, 0) / total, linear)

    def closed(self) -> "Average":
        models = [model.closed() for model in self.models if isinstance(model, Sugeno)]
        return replace(self, models=[*models], fallback=self.fallback.closed())

    def rules(self, signals: Signals) -> list[str]:
        if len(self.models) == 1:
            return self.models[0].rules(signals)
        lines = ["The output is a weighted sum of these models, each run on its own past outputs."]
        for i in np.argsort(-self.weights, kind="stable"):
            lines += ["", f"weight {self.weights[i]:g}:", *self.models[i].rules(signals)]
        return lines
