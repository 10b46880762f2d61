"""The iterated update (radar paper, eqs. 18-27): Gauss-Newton steps on the MAP cost."""

from typing import Any, NamedTuple

import numpy as np

from ecgbench.filters.kalman import Affine, Model, Step, correct, set_gain, update_covariance
from ecgbench.filters.matrices import cholesky, solve_lower
from ecgbench.jit import generic, in_place
from ecgbench.optimize.herding import herd
from ecgbench.types import Floats

# How to choose the step size when the full step does not lower the cost.
STEP_RULES = ("full", "backtracking", "eho", "mceho")
FULL = STEP_RULES.index("full")
BACKTRACKING = STEP_RULES.index("backtracking")
EHO = STEP_RULES.index("eho")
MCEHO = STEP_RULES.index("mceho")

TOLERANCE = 0.1  # a step shorter than this, in prior standard deviations, ends the iteration
BACKTRACKING_TRIES = 10  # each halves the step, down to 1/512


class Iteration(NamedTuple):
    """The settings of `iterated_update`, and its workspace."""

    limit: int  # iterations at most
    rule: int  # an index into STEP_RULES
    point: Floats  # (n,), the current estimate
    step: Floats  # (n,), the Gauss-Newton step from it
    trial: Floats  # (n,)
    root_P: Floats  # (n, n), Cholesky factor of the prior covariance
    root_R: Floats  # (m, m), and of the measurement noise


def new_iteration(limit: int, rule: str, n: int, m: int) -> Iteration:
    """At most `limit` iterations with one of `STEP_RULES`, for n states and m measurements."""
    point, step, trial = np.empty((3, n))
    roots = np.empty((n, n)), np.empty((m, m))
    return Iteration(limit, STEP_RULES.index(rule), point, step, trial, *roots)


@in_place
def _cost(size: float, context: Any) -> float:
    """Eq. 26 at point + size · step."""
    h, args, k, prior, y, residual, work = context
    for i in range(len(prior)):
        work.trial[i] = work.point[i] + size * work.step[i]
    value = h(work.trial, k, args)[0]
    for i in range(len(y)):
        residual[i] = y[i] - value[i]
    for i in range(len(prior)):
        work.trial[i] -= prior[i]
    return solve_lower(work.root_R, residual) + solve_lower(work.root_P, work.trial)


@in_place
def _cost_of_position(position: Floats, context: Any) -> float:
    return _cost(position[0], context)


@generic
def _step_size(rule: int, context: Any) -> float:
    """The α of eq. 27, or 0 if none that was tried lowers the cost."""
    if rule == FULL:
        return 1.0
    current = _cost(0.0, context)
    for halvings in range(BACKTRACKING_TRIES if rule == BACKTRACKING else 1):
        if _cost(0.5**halvings, context) < current:
            return 0.5**halvings
    if rule == BACKTRACKING:
        return 0.0
    size, cost = herd(_cost_of_position, context, np.zeros(1), np.ones(1), rule == MCEHO)
    return size[0] if cost < current else 0.0


@generic
def iterated_update(
    linearise: Step,
    h: Model,
    args: Any,
    k: int,
    x: Floats,
    P: Floats,
    y: Floats,
    R: Floats,
    fit: Affine,
    work: Iteration,
) -> None:
    """Condition x and P on y, linearising again at each new estimate."""
    n = len(x)
    point, step = work.point, work.step
    cholesky(work.root_P, P)
    cholesky(work.root_R, R)
    for i in range(n):
        point[i] = x[i]
    for _ in range(work.limit):
        linearise(h, args, k, point, P, R, fit)  # eq. 20
        set_gain(P, fit)  # eq. 22
        centre = h(point, k, args)[0]  # eq. 24, the choice that goes with the cost of eq. 26
        for i in range(n):
            step[i] = x[i] - point[i]
        for j in range(len(y)):
            fit.mean[j] = centre[j]
            for i in range(n):
                fit.mean[j] += fit.A[j, i] * step[i]
        correct(step, y, fit)  # eq. 21
        for i in range(n):
            work.trial[i] = step[i]
        length = np.sqrt(solve_lower(work.root_P, work.trial))
        size = 1.0
        if length > TOLERANCE:
            size = _step_size(work.rule, (h, args, k, x, y, fit.scratch_y, work))
        for i in range(n):
            point[i] += size * step[i]
        if not size * length > TOLERANCE:
            break
    for i in range(n):
        x[i] = point[i]
    update_covariance(P, fit)
