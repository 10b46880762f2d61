"""The EKF and the UKF: one Kalman filter, with two ways to linearise a model.

A model is a pair of `in_place` functions, the transition and the measurement. Each maps
`(x, k, args)` to `(value, jacobian)` as tuples; only `taylor` reads the Jacobian. A model's
module passes them to `run` from a thin `compiled` entry point.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ecgbench.filters.matrices import add_sandwich, assign, cholesky, solve_lower, solve_upper
from ecgbench.jit import generic, in_place
from ecgbench.types import Floats

Model = Callable[[Floats, int, Any], tuple[Any, Any]]
Step = Callable[..., None]

SPREAD = 0.5  # alpha of the scaled unscented transform, with kappa = 0
KURTOSIS = 2.0  # its beta, optimal for a Gaussian


class Affine(NamedTuple):
    """f(x + dx) ≈ mean + A dx + noise of covariance C, and room to condition on it."""

    mean: Floats
    A: Floats
    C: Floats
    K: Floats  # the gain
    root_S: Floats  # Cholesky factor of the innovation covariance
    root_P: Floats
    spare_x: Floats
    spare_y: Floats
    spare_P: Floats


@generic
def new_affine(n: int, m: int) -> Affine:
    """Room for a map from n to m dimensions."""
    return Affine(
        np.empty(m),
        np.empty((m, n)),
        np.empty((m, m)),
        np.empty((n, m)),
        np.empty((m, m)),
        np.empty((n, n)),
        np.empty(n),
        np.empty(m),
        np.empty((n, n)),
    )


@in_place
def taylor(f: Model, args: Any, k: int, x: Floats, P: Floats, noise: Floats, fit: Affine) -> None:
    """Linearise at x by the Jacobian, as the EKF does."""
    value, jacobian = f(x, k, args)
    assign(fit.C, noise)
    for i in range(len(value)):
        fit.mean[i] = value[i]
        for j in range(len(x)):
            fit.A[i, j] = jacobian[i][j]


@in_place
def unscented(
    f: Model, args: Any, k: int, x: Floats, P: Floats, noise: Floats, fit: Affine
) -> None:
    """Linearise by regression on 2n + 1 sigma points, as the UKF does.

    A = P_xyᵀ P⁻¹. What the line misses, P_yy − A P Aᵀ, is summed from second differences, a
    form with no negative weight, so that C stays positive definite.
    """
    n, point, bend = len(x), fit.spare_x, fit.spare_y
    reach = SPREAD * math.sqrt(n)
    centre = f(x, k, args)[0]
    m = len(centre)
    cholesky(fit.root_P, P)
    assign(fit.C, noise)
    fit.mean[:] = 0.0
    for axis in range(n):
        for j in range(n):
            point[j] = x[j] + (reach * fit.root_P[j, axis] if j >= axis else 0.0)
        ahead = f(point, k, args)[0]
        for j in range(n):
            point[j] = 2 * x[j] - point[j]
        behind = f(point, k, args)[0]
        for i in range(m):
            fit.A[i, axis] = (ahead[i] - behind[i]) * (0.5 / reach)
            bend[i] = (ahead[i] + behind[i] - 2 * centre[i]) * (0.5 / reach)
            fit.mean[i] += bend[i] / reach
        for i in range(m):
            for j in range(m):
                fit.C[i, j] += bend[i] * bend[j]
    for i in range(m):
        solve_upper(fit.root_P, fit.A[i])
        for j in range(m):
            fit.C[i, j] += (KURTOSIS - SPREAD**2) * fit.mean[i] * fit.mean[j]
    for i in range(m):
        fit.mean[i] += centre[i]


@in_place
def set_gain(P: Floats, fit: Affine) -> None:
    """K = P Aᵀ S⁻¹, with S = A P Aᵀ + C."""
    assign(fit.root_S, fit.C)
    add_sandwich(fit.root_S, fit.A, P)
    cholesky(fit.root_S, fit.root_S)
    for i in range(len(P)):
        for j in range(len(fit.A)):
            fit.K[i, j] = 0.0
            for k in range(len(P)):
                fit.K[i, j] += P[i, k] * fit.A[j, k]
        solve_lower(fit.root_S, fit.K[i])
        solve_upper(fit.root_S, fit.K[i])


@in_place
def shrink(P: Floats, fit: Affine) -> None:
    """P ← (I − K A) P (I − K A)ᵀ + K C Kᵀ: Joseph's form, a sum of positive terms."""
    keep = fit.root_P
    for i in range(len(P)):
        for j in range(len(P)):
            keep[i, j] = 1.0 if i == j else 0.0
            for k in range(len(fit.A)):
                keep[i, j] -= fit.K[i, k] * fit.A[k, j]
    fit.spare_P[:] = 0.0
    add_sandwich(fit.spare_P, keep, P)
    add_sandwich(fit.spare_P, fit.K, fit.C)
    assign(P, fit.spare_P)


@in_place
def correct(x: Floats, y: Floats, fit: Affine) -> None:
    """x ← x + K (y − mean)."""
    for i in range(len(x)):
        for j in range(len(y)):
            x[i] += fit.K[i, j] * (y[j] - fit.mean[j])


@in_place
def update(
    linearise: Step,
    h: Model,
    args: Any,
    k: int,
    x: Floats,
    P: Floats,
    y: Floats,
    R: Floats,
    fit: Affine,
    tail: float,
) -> None:
    """Condition x and P on the measurement y.

    `tail` is 0 for Gaussian noise, or 1/ν for Student's t. Then a surprising measurement is
    given the larger noise that it implies.
    """
    linearise(h, args, k, x, P, R, fit)
    set_gain(P, fit)
    if tail > 0:
        for i in range(len(y)):
            fit.spare_y[i] = y[i] - fit.mean[i]
        inflation = (1 + tail * solve_lower(fit.root_S, fit.spare_y)) / (1 + tail * len(y))
        for i in range(len(y)):
            for j in range(len(y)):
                fit.C[i, j] += (inflation - 1) * R[i, j]
        set_gain(P, fit)
    correct(x, y, fit)
    shrink(P, fit)


class Problem(NamedTuple):
    """The measurements and the Gaussians of one filtering run."""

    ys: Floats  # (steps, m)
    x0: Floats  # (n,), the prior for the first measurement
    P0: Floats  # (n, n)
    Q: Floats  # variances of the process noise: (1, n), or (steps, n) if they vary
    R: Floats  # (m, m)


@in_place
def set_process_noise(Q: Floats, problem: Problem, k: int) -> None:
    for i in range(len(Q)):
        Q[i, i] = problem.Q[min(k, len(problem.Q) - 1), i]


@in_place
def _is_measured(ys: Floats, k: int) -> bool:
    total = 0.0
    for i in range(ys.shape[1]):
        total += ys[k, i]
    return math.isfinite(total)


@generic
def run(
    linearise: Step,
    condition: Step,
    options: Any,
    f: Model,
    h: Model,
    args: Any,
    problem: Problem,
    covariances: Floats,
) -> Floats:
    """Return the filtered states, (steps, n).

    `f(x, k)` moves the state from step k − 1 to k. `condition` is `update` or its iterated
    form, and gets `options`. The first covariances are written to `covariances`, which
    may have length 0. A measurement with NaN in it is missing, and is predicted over.
    """
    ys, x, P = problem.ys, problem.x0.copy(), problem.P0.copy()
    n = len(x)
    motion, sensor = new_affine(n, n), new_affine(n, ys.shape[1])
    Q = np.zeros((n, n))
    states = np.empty((len(ys), n))
    for k in range(len(ys)):
        if k > 0:
            set_process_noise(Q, problem, k)
            linearise(f, args, k, x, P, Q, motion)
            add_sandwich(motion.C, motion.A, P)
            assign(P, motion.C)
            for i in range(n):
                x[i] = motion.mean[i]
        if _is_measured(ys, k):
            condition(linearise, h, args, k, x, P, ys[k], problem.R, sensor, options)
        for i in range(n):
            states[k, i] = x[i]
        if k < len(covariances):
            assign(covariances[k], P)
    return states
