"""A robust, weighted average of the free runs of several models."""

from dataclasses import dataclass, replace

import numpy as np

from ecgbench.learners.dynamics.blocks import Blocks
from ecgbench.learners.dynamics.lags import Signals
from ecgbench.learners.dynamics.sugeno import Sugeno
from ecgbench.types import Floats

TEMPERATURE = 4  # over the root of the count of samples, as a loss's standard error is
MIN_WEIGHT = 0.05  # of the best model's, for a model to be considered
MAX_MODELS = 10
ITERATIONS = 10  # of reweighting
REACH = 2  # a run is lost past this many times the largest output to be expected


def weigh(losses: list[float], samples: int) -> Floats:
    """Return weights that fall exponentially with the loss, and are 0 for all but the best."""
    weights = np.exp((min(losses) - np.array(losses)) * np.sqrt(samples) / TEMPERATURE)
    weights[np.argsort(losses, kind="stable")[MAX_MODELS:]] = 0
    weights[weights < MIN_WEIGHT] = 0
    return weights / weights.sum()


def robust_mean(runs: Floats, weights: Floats, scale: float) -> Floats:
    """Return Fair's M-estimate at each sample, given (models, samples) of both.

    It is the weighted mean of runs that agree within `scale`, and nears their median otherwise.
    """
    trust = weights
    for _ in range(ITERATIONS):
        mean = np.sum(trust * runs, axis=0) / trust.sum(axis=0)
        trust = weights / (np.abs(runs - mean) + scale)
    return mean


@dataclass(frozen=True)
class Average:
    """A model whose run is lost leaves the average. If all do, a stable linear one stands in."""

    models: list[Sugeno | Blocks]
    weights: Floats
    fallback: Sugeno
    peak: float  # of the training output
    scale: float  # the best model's RMSE in training

    def simulate(self, u: Floats, y_start: Floats) -> Floats:
        linear = self.fallback.simulate(u, y_start)
        expected = np.maximum.accumulate(np.abs(linear)).clip(self.peak)
        runs = np.array([model.simulate(u, y_start) for model in self.models])
        kept = np.abs(runs) <= REACH * expected
        mean = robust_mean(np.where(kept, runs, 0), self.weights[:, None] * kept, self.scale)
        return np.where(kept.any(axis=0), mean, linear)

    def closed(self) -> "Average":
        models = [model.closed() for model in self.models if isinstance(model, Sugeno)]
        return replace(self, models=[*models], fallback=self.fallback.closed())

    def rules(self, signals: Signals) -> list[str]:
        if len(self.models) == 1:
            return self.models[0].rules(signals)
        lines = [
            "The output is a weighted mean of these models, each run on its own past outputs.",
            f"Each weight is divided by {self.scale * signals.stds[0]:.8g}"
            " plus its model's distance from that mean.",
        ]
        for i in np.argsort(-self.weights, kind="stable"):
            lines += ["", f"weight {self.weights[i]:g}:", *self.models[i].rules(signals)]
        return lines
