"""Two ways to train an ANFIS. Both solve for the consequents exactly at every step."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import linalg

from ecgbench.learners.fuzzy import membership
from ecgbench.learners.fuzzy.consequents import TINY, Consequents, TrainingSet
from ecgbench.types import Floats

PREMISE_STD = 0.3  # of the Gaussian prior on a premise's offset from the even grid
WEAK_PRIOR = 1e-3  # the weight of that prior where the caller fixes the ridge
MAX_OFFSET = 5.0  # from the even grid, which keeps every power finite

DAMPING_TRIES = 10  # Levenberg-Marquardt steps tried in one iteration
DAMPING_DECREASE = 1 / 3  # after a step that lowers the cost
DAMPING_INCREASE = 4  # after one that does not
TREND_EPOCHS = 4
# Jang's step grows after four falls of the error, and shrinks if it rises and falls twice.
STEP_FACTORS: dict[tuple[int, ...], float] = {(-1, -1, -1, -1): 1.1, (1, -1, 1, -1): 0.9}


class Trained(NamedTuple):
    """The parameters of an ANFIS, in the units of the data that it was trained on."""

    premises: Floats  # (inputs, sets, 3), as in `membership`
    consequents: Floats  # (rules, inputs + 1), the constant last
    errors: list[float]  # the training MSE after each iteration


def levenberg_marquardt(
    X: Floats,
    y: Floats,
    sets: tuple[int, ...],
    iterations: int,
    ridge: float | None,
    tolerance: float,
    steepness: float,
) -> Trained:
    """Train by variable projection (Golub and Pereyra, with Kaufman's Jacobian), penalised.

    Without a `ridge`, it is chosen anew at each iteration. The premises are held near the even
    grid in proportion to the noise that is left, so clean data can move them and noise cannot.
    X is (samples, inputs) in [−1, 1], and y is (samples,). `ANFIS` describes the settings.
    """
    data = TrainingSet(X, y, sets)
    grid = membership.even_grid(sets, steepness)
    fit = Consequents(data, grid)
    damping = 1.0
    premise_dof = 0.0
    errors = []
    for _ in range(iterations):
        penalty = fit.select_ridge(premise_dof) if ridge is None else ridge
        squares = fit.solve(penalty)
        noise_variance = squares / max(len(y) - X.shape[1] - 1 - premise_dof, 1) + TINY
        prior_weight = noise_variance / PREMISE_STD**2
        if ridge is not None:
            prior_weight *= WEAK_PRIOR
        offsets = (fit.premises - grid).ravel()
        cost = squares + prior_weight * offsets @ offsets

        # In the Hessian's eigenvectors, each damping that is tried costs only a division.
        J = fit.jacobian()
        curvatures, axes = linalg.eigh(J.T @ (J - fit.design @ fit.regress(J)))
        curvatures = curvatures.clip(0)
        descent = axes.T @ (J.T @ fit.residuals - prior_weight * offsets)
        premise_dof = np.sum(curvatures / (curvatures + prior_weight))
        gain = 0.0
        for _ in range(DAMPING_TRIES):
            step = axes @ (descent / (curvatures + prior_weight + damping * cost))
            tried = (offsets + step).clip(-MAX_OFFSET, MAX_OFFSET)
            trial = Consequents(data, grid + tried.reshape(grid.shape))
            gain = cost - trial.solve(penalty) - prior_weight * tried @ tried
            if gain > 0:
                damping *= DAMPING_DECREASE
                fit = trial
                break
            damping *= DAMPING_INCREASE
        errors.append(float(np.mean(fit.residuals**2)))
        if gain <= tolerance * cost:
            break
    return Trained(fit.premises, fit.coefficients(), errors)


def error_trend(errors: list[float]) -> tuple[int, ...]:
    """Return the signs of the last changes of the error."""
    return tuple((b > a) - (b < a) for a, b in pairwise(errors[-TREND_EPOCHS - 1 :]))


def hybrid(
    X: Floats,
    y: Floats,
    sets: tuple[int, ...],
    iterations: int,
    ridge: float | None,
    step: float,
    steepness: float,
) -> Trained:
    """Train by Jang's rule: least squares, then a gradient step of adaptive length."""
    data = TrainingSet(X, y, sets)
    premises = membership.even_grid(sets, steepness)
    errors: list[float] = []
    for _ in range(iterations):
        fit = Consequents(data, premises)
        fit.solve(fit.select_ridge(0) if ridge is None else ridge)
        errors.append(float(np.mean(fit.residuals**2)))
        if errors[-1] <= min(errors):
            best = fit
        step *= STEP_FACTORS.get(error_trend(errors), 1)
        descent = fit.jacobian().T @ fit.residuals
        descent *= step / (np.linalg.norm(descent) + TINY)
        premises = (premises + descent.reshape(premises.shape)).clip(-2 * MAX_OFFSET, MAX_OFFSET)
    return Trained(best.premises, best.coefficients(), errors)
