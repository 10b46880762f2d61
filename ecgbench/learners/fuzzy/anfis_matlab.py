"""Jang's hybrid rule as the `anfis` of MATLAB's Fuzzy Logic Toolbox runs it.

It differs from `anfis_training.hybrid` in three ways. It works in the data's own units, and steps
in a and b, not in their logarithms. Its least squares is sequential, from zero with a covariance of
10⁶ I, which equals a ridge of 10⁻⁶ on every consequent. It lengthens or shortens its step at most
once in four epochs.
"""

import numpy as np

from ecgbench.learners.fuzzy import membership
from ecgbench.learners.fuzzy.anfis_training import STEP_FACTORS, TREND_EPOCHS, Trained, error_trend
from ecgbench.learners.fuzzy.consequents import TINY, RidgeSystem, design_matrix
from ecgbench.learners.fuzzy.membership import LOG_WIDTH
from ecgbench.types import Floats

RIDGE = 1e-6
STEP = 0.01  # the toolbox's first step
STEEPNESS = 2.0  # the b of its first bells
MIN_SHAPE = 1e-12  # of a and b, whose logarithms are stored


def _descend(premises: Floats, descent: Floats, step: float) -> Floats:
    """Take a step of this length in (c, a, b). Both arrays are in (c, log a, log b)."""
    moved, move = premises.copy(), descent.copy()
    shapes = moved[..., LOG_WIDTH:]  # a view: a and b, and then their logarithms again
    move[..., LOG_WIDTH:] /= np.exp(shapes, out=shapes)
    moved += move * (step / (np.linalg.norm(move) + TINY))
    np.log(np.maximum(np.abs(shapes), MIN_SHAPE), out=shapes)
    return moved


def train(
    X: Floats,
    y: Floats,
    sets: tuple[int, ...],
    premises: Floats,
    iterations: int,
    ridge: float,
    step: float,
) -> Trained:
    """Return the epoch with the least error. All arrays are in the data's own units."""
    X1 = np.c_[X, np.ones(len(X))]
    errors: list[float] = []
    least = np.inf
    last_change = dict.fromkeys(STEP_FACTORS, 0)
    for epoch in range(iterations):
        firing = membership.firing_strengths(premises, sets, X)
        system = RidgeSystem(design_matrix(firing, X1))
        system.factorise(ridge)
        consequents = system.regress(y).reshape(firing.shape[1], -1)
        residuals = y - system.design @ consequents.ravel()
        errors.append(float(residuals @ residuals) / len(y))
        if not epoch or errors[-1] < least:
            best, least = (premises, consequents), errors[-1]
        descent = residuals @ membership.jacobian(premises, sets, X, firing, X1 @ consequents.T)
        premises = _descend(premises, descent.reshape(premises.shape), step)
        trend = error_trend(errors)
        if trend in STEP_FACTORS and epoch - last_change[trend] >= TREND_EPOCHS:
            step *= STEP_FACTORS[trend]
            last_change[trend] = epoch
    return Trained(*best, errors)
