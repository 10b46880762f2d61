"""Any regressor as a model of a dynamic system."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone

from ecgbench.learners.dynamics.lags import Lags, Signals
from ecgbench.learners.dynamics.output_error import PlantData
from ecgbench.learners.simulation import free_run
from ecgbench.types import Bools, Floats

REFITS = 2
BLOCKS = 16  # of the record; short ones, so that no fold takes all of a rare excursion
FOLDS = 4  # each holds out every fourth block
DIVERGED_STDS = 1e12  # past these, a run is not worth continuing


@dataclass(frozen=True)
class Regression:
    """A one-step predictor on lagged signals, which runs freely on its own outputs."""

    regressor: Any  # fitted
    lags: Lags

    def simulate(self, u: Floats, y_start: Floats) -> Floats:
        known = len(y_start)
        X = self.lags.regressors(u, np.r_[y_start, np.zeros(len(u) - known)])[known:]
        if not len(X):
            return y_start
        outputs = free_run(self.regressor, X, self.lags.outputs, np.zeros(len(X)), DIVERGED_STDS)
        return np.r_[y_start, outputs]

    def closed(self) -> "Regression":
        return replace(self, lags=self.lags.closed())

    def rules(self, signals: Signals) -> list[str]:
        if not hasattr(self.regressor, "rules"):
            return []
        names = self.lags.names(signals.names[1:], signals.names[0])
        return ["Inputs and output are standardised.", self.regressor.rules(names)]


def folds(samples: int, memory: int) -> list[Bools]:
    """Return the samples that each fold may fit. The first ones give the initial state."""
    fold = np.arange(samples) * BLOCKS // samples % FOLDS
    fold[:memory] = -1
    return [fold != i for i in range(FOLDS) if i in fold]


def refit(
    record: PlantData, lags: Lags, fitted: Bools, regressor: Any, pairs: int
) -> Iterator[tuple[Regression, Floats]]:
    """Yield the one-step fit, then fits whose lags are the last model's own free run.

    A regressor has no gradient to offer. Refitting teaches it to recover from its own errors.
    Each model comes with its errors on the samples that are not `fitted`.
    """
    u, y = record
    rows = np.flatnonzero(lags.usable(fitted))
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:pairs])
    outputs = y
    for _ in range(1 + REFITS):
        X = lags.regressors(u, outputs)[rows]
        model = Regression(clone(regressor, safe=False).fit(X, y[rows]), lags)
        outputs = model.simulate(u, y[: lags.memory])
        yield model, (y - outputs)[~fitted]
        if not (lags.outputs and np.isfinite(outputs).all()):
            return
