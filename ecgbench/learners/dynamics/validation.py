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
from ecgbench.types import Floats, Ints

BLOCKS = 10  # of the record, which are held out in turn
MAX_BLOCK_RATIO = 4  # of a block's held-out variance to the fitted one, as far as it counts
PEAK_SHARE = 0.1  # of the samples, around the largest outputs, which are held out together
PEAK_WIDTH = 21  # samples
PEAK_TRUST = 1500  # as many of them would make half of the loss; a few are mostly noise
PARAMETER_COST = 2  # over the count of samples, as in Akaike's criterion


def _edges(samples: int) -> Ints:
    return np.arange(BLOCKS + 1) * samples // BLOCKS


class Errors(NamedTuple):
    fitted: Floats
    held_out: Floats  # each block's, as if training had not seen that block
    peaks: Floats  # the same for the largest outputs, to which the model then extrapolates
    parameters: int
    taps: Whitener  # for the held-out errors

    def loss(self, taps: Whitener) -> float:
        """Return a mean of log variances, which is infinite if a run diverges.

        One step is rough where a block holds a rare event, so each block's error is capped, and
        the fitted errors count too.
        """
        variance = np.mean(whiten(self.fitted, taps) ** 2)
        edges = _edges(len(self.held_out))
        blocks = np.add.reduceat(whiten(self.held_out, taps) ** 2, edges[:-1]) / np.diff(edges)
        capped = np.minimum(blocks, MAX_BLOCK_RATIO * variance).mean()
        fitted, held_out, peaks = np.log(
            np.r_[variance, capped, np.mean(self.peaks**2)] + NOISE_FLOOR
        )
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
    errors: Floats = record.y - outputs
    J = J[:, model.states :]
    X, residuals = fit or (whiten(each[model.unexplained :], model.taps) for each in (J, errors))
    std = model.prior().std[model.states :]
    ridge = effective_variance(residuals) / np.where(np.isnan(std), model.spread, std) ** 2
    hessian = X.T @ X + np.diag(ridge)
    count = len(errors) - first
    X, residuals, J, errors = (each[-count:] for each in (X, residuals, J, errors))

    def without(rows: slice | np.ndarray) -> Floats:
        own = X[rows]
        return errors[rows] + J[rows] @ solve(hessian - own.T @ own, own.T @ residuals[rows])

    held_out = np.concatenate([without(slice(*block)) for block in pairwise(_edges(count))])
    ranks = np.argsort(-maximum_filter1d(np.abs(record.y[first:]), PEAK_WIDTH), kind="stable")
    peaks = without(ranks[: round(PEAK_SHARE * count)])
    taps = whitener(held_out) if model.states else WHITE  # a series has no noise but its own
    return Errors(errors, held_out, peaks, int(np.count_nonzero(model.parameters)), taps)
