"""Cross-validation of a free run, with no training but that on the whole record.

One Gauss-Newton step takes the pull of the held-out samples off the parameters.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from ecgbench.learners.dynamics.noise import NOISE_FLOOR, WHITE, Whitener, whiten, whitener
from ecgbench.learners.dynamics.output_error import (
    Differentiable,
    PlantData,
    effective_variance,
    solve,
)
from ecgbench.types import Floats

BLOCKS = 10  # of the record, which are held out in turn
PEAK_SHARE = 0.1  # of the samples, around the largest outputs, which are held out together
PEAK_WIDTH = 21  # samples
PEAK_TRUST = 1500  # as many of them would make half of the loss; a few are mostly noise
PARAMETER_COST = 2  # over the count of samples, as in Akaike's criterion


class Errors(NamedTuple):
    fitted: Floats
    held_out: Floats  # each block's, as if training had not seen that block
    peaks: Floats  # the same for the largest outputs, to which the model then extrapolates
    parameters: int
    taps: Whitener  # for the held-out errors

    def loss(self, taps: Whitener) -> float:
        """Return a mean of log variances, which is infinite if a run diverges.

        The fitted errors steady it, since one step is rough where a block holds a rare event.
        """
        parts = whiten(self.fitted, taps), whiten(self.held_out, taps), self.peaks
        fitted, held_out, peaks = (np.log(e @ e / len(e) + NOISE_FLOOR) for e in parts)
        share = len(self.peaks) / (len(self.peaks) + PEAK_TRUST)
        loss = (1 - share) * (fitted + held_out) / 2 + share * peaks
        loss += PARAMETER_COST * self.parameters / len(self.fitted)
        return float(loss) if np.isfinite(loss) else np.inf


def validate(
    model: Differentiable, record: PlantData, first: int, fit: tuple[Floats, Floats] | None = None
) -> Errors:
    """Return the errors from sample `first` on.

    `fit` holds the regressors and the residuals of a model that was fitted one step ahead.
    """
    outputs, J = model.run(record.u, jacobian=True)
    errors, J = record.y - outputs, J[:, model.states :]
    X, residuals = fit or (whiten(each[model.unexplained :], model.taps) for each in (J, errors))
    std = model.prior().std[model.states :]
    ridge = effective_variance(residuals) / np.where(np.isnan(std), model.spread, std) ** 2
    hessian = X.T @ X + np.diag(ridge)
    count = len(errors) - first
    X, residuals, J, errors = (each[-count:] for each in (X, residuals, J, errors))

    def without(rows: slice | np.ndarray) -> Floats:
        own = X[rows]
        return errors[rows] + J[rows] @ solve(hessian - own.T @ own, own.T @ residuals[rows])

    edges = np.arange(BLOCKS + 1) * count // BLOCKS
    held_out = np.concatenate([without(slice(*block)) for block in pairwise(edges)])
    ranks = np.argsort(-maximum_filter1d(np.abs(record.y[first:]), PEAK_WIDTH), kind="stable")
    peaks = without(ranks[: round(PEAK_SHARE * count)])
    taps = whitener(held_out) if model.states else WHITE  # a series has no noise but its own
    return Errors(errors, held_out, peaks, int(np.count_nonzero(model.parameters)), taps)
