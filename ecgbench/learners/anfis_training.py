"""Two ways to train an ANFIS. Both solve for the consequents exactly at every step."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from ecgbench.learners import bells
from ecgbench.types import Floats

RIDGES = np.logspace(-13, 2, 61)  # tried as shares of the design's largest eigenvalue
PREMISE_STD = 0.3  # how far the prior lets a premise move from the even grid
MAX_MOVE = 5.0  # and how far it may move at all, which keeps every power finite


class Trained(NamedTuple):
    premises: Floats
    consequents: Floats  # (rules, inputs + 1), the constant last
    errors: list[float]  # the training MSE after each iteration


class Consequents:
    """The linear problem that is left once the premises are fixed.

    Each rule is one linear model shared by all, which is free, plus its own departure from it,
    which the ridge penalises. A large ridge therefore leaves linear regression, not zero.
    """

    def __init__(
        self, premises: Floats, counts: tuple[int, ...], X: Floats, y: Floats, shared: Floats
    ) -> None:
        self.premises, self.counts, self.X, self.shared = premises, counts, X, shared
        self.X1 = np.c_[X, np.ones(len(X))]
        self.firing = bells.strengths(premises, counts, X)
        self.design = self.beyond_shared(
            (self.firing[:, :, None] * self.X1[:, None]).reshape(len(X), -1)
        )
        self.y = self.beyond_shared(y)
        self.wide = self.design.shape[1] > len(X)  # then the dual problem is the smaller one
        self.gram = self.design @ self.design.T if self.wide else self.design.T @ self.design

    def beyond_shared(self, values: Floats) -> Floats:
        return values - self.shared @ (self.shared.T @ values)

    def solve(self, ridge: float) -> float:
        """Set the departures and the residuals; return the penalised sum of squares."""
        self.ridge = max(ridge, 1e-14 * np.trace(self.gram), 1e-18)
        self.factor = linalg.cho_factor(
            self.gram + self.ridge * np.eye(len(self.gram)), check_finite=False
        )
        self.departures = self.regress(self.y)
        self.residuals = self.y - self.design @ self.departures
        return float(
            self.residuals @ self.residuals + self.ridge * self.departures @ self.departures
        )

    def regress(self, values: Floats) -> Floats:
        if self.wide:
            return self.design.T @ linalg.cho_solve(self.factor, values, check_finite=False)
        return linalg.cho_solve(self.factor, self.design.T @ values, check_finite=False)

    def likeliest_ridge(self, premise_freedom: float) -> float:
        """The ridge of highest marginal likelihood, with the noise level profiled out."""
        values, vectors = linalg.eigh(self.gram, check_finite=False, driver="evd")
        values, ridges = values.clip(0), RIDGES[:, None] * max(values[-1], 1e-12)
        if self.wide:
            left = (ridges / (values + ridges)) @ (vectors.T @ self.y) ** 2
        else:
            left = (
                self.y @ self.y
                - (1 / (values + ridges)) @ (vectors.T @ (self.design.T @ self.y)) ** 2
            )
        freedom = max(len(self.y) - self.shared.shape[1] - premise_freedom, 1)
        cost = freedom * np.log(left.clip(1e-14 * self.y @ self.y + 1e-300)) + np.log1p(
            values / ridges
        ).sum(axis=1)
        return float(ridges[::-1][cost[::-1].argmin(), 0])

    def rule_outputs(self) -> Floats:
        return self.X1 @ self.departures.reshape(-1, self.X1.shape[1]).T

    def jacobian(self) -> Floats:
        return self.beyond_shared(
            bells.jacobian(self.premises, self.counts, self.X, self.firing, self.rule_outputs())
        )

    def finish(self, y: Floats, errors: list[float]) -> Trained:
        own = (self.firing * self.rule_outputs()).sum(axis=1)
        common = linalg.lstsq(self.X1, y - own, cond=1e-10)[0]
        return Trained(self.premises, self.departures.reshape(-1, len(common)) + common, errors)


def _start(X: Floats, y: Floats, sets: tuple[int, ...]) -> Consequents:
    shared = linalg.orth(np.c_[X, np.ones(len(X))], 1e-10)
    return Consequents(bells.even_grid(sets), sets, X, y, shared)


def levenberg_marquardt(
    X: Floats,
    y: Floats,
    sets: tuple[int, ...],
    iterations: int,
    ridge: float | None,
    tolerance: float,
) -> Trained:
    """Variable projection (Golub and Pereyra, with Kaufman's Jacobian) on a penalised error.

    Without a `ridge`, it is chosen anew at each iteration. The premises are held near the even
    grid in proportion to the noise that is left, so clean data can move them and noise cannot.
    """
    fit = _start(X, y, sets)
    grid, damping, freedom, errors = fit.premises, 1.0, 0.0, []
    for _ in range(iterations):
        penalty = fit.likeliest_ridge(freedom) if ridge is None else ridge
        squares = fit.solve(penalty)
        stiffness = (squares / max(len(y) - X.shape[1] - 1 - freedom, 1) + 1e-300) / PREMISE_STD**2
        stiffness *= 1 if ridge is None else 1e-3
        moved, J = (fit.premises - grid).ravel(), fit.jacobian()
        curvatures, axes = linalg.eigh(J.T @ (J - fit.design @ fit.regress(J)))
        curvatures, slope = curvatures.clip(0), axes.T @ (J.T @ fit.residuals - stiffness * moved)
        freedom, cost = (
            np.sum(curvatures / (curvatures + stiffness)),
            squares + stiffness * moved @ moved,
        )
        gain = 0.0
        for _ in range(10):
            tried = (moved + axes @ (slope / (curvatures + stiffness + damping * cost))).clip(
                -MAX_MOVE, MAX_MOVE
            )
            trial = Consequents(grid + tried.reshape(grid.shape), sets, X, y, fit.shared)
            gain = cost - trial.solve(penalty) - stiffness * tried @ tried
            damping *= 1 / 3 if gain > 0 else 4
            if gain > 0:
                fit = trial
                break
        errors.append(float(np.mean(fit.residuals**2)))
        if gain <= tolerance * cost:
            break
    return fit.finish(y, errors)


def hybrid(
    X: Floats,
    y: Floats,
    sets: tuple[int, ...],
    iterations: int,
    ridge: float | None,
    step: float = 0.05,
) -> Trained:
    """Jang's rule: least squares, then a gradient step whose length adapts to the last errors."""
    fit = best = _start(X, y, sets)
    errors: list[float] = []
    for _ in range(iterations):
        fit.solve(fit.likeliest_ridge(0) if ridge is None else ridge)
        errors.append(float(np.mean(fit.residuals**2)))
        best = fit if errors[-1] <= min(errors) else best
        trend = np.sign(np.diff(errors[-5:])).tolist()
        step *= 1.1 if trend == [-1] * 4 else 0.9 if trend == [1, -1, 1, -1] else 1
        descent = fit.jacobian().T @ fit.residuals
        descent *= step / (np.linalg.norm(descent) + 1e-300)
        premises = (fit.premises + descent.reshape(fit.premises.shape)).clip(
            -2 * MAX_MOVE, MAX_MOVE
        )
        fit = Consequents(premises, sets, X, y, fit.shared)
    return best.finish(y, errors)
