"""Two ways to train an ANFIS. Both solve for the consequents exactly at every step."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from ecgbench.learners import membership
from ecgbench.types import Floats

RIDGES = np.logspace(-13, 2, 61)  # tried as fractions of the Gram matrix's largest eigenvalue
PREMISE_STD = 0.3  # of the Gaussian prior on a premise's offset from the even grid
WEAK_PRIOR = 1e-3  # the weight of that prior where the caller fixes the ridge
MAX_OFFSET = 5.0  # from the even grid, which keeps every power finite

DAMPING_TRIES = 10  # Levenberg-Marquardt steps tried in one iteration
DAMPING_DECREASE = 1 / 3  # after a step that lowers the cost
DAMPING_INCREASE = 4  # after one that does not
STEP_INCREASE = 1.1  # Jang's rule, after four falls of the error in a row
STEP_DECREASE = 0.9  # and after it rises and falls twice

RANK_TOLERANCE = 1e-10  # smaller singular values, relative to the largest, count as zero
ROUNDING = 1e-14  # the relative error of a sum of squares
MIN_RIDGE = 1e-18  # so that a Gram matrix of zeros can be factorised
MIN_EIGENVALUE = 1e-12  # so that such a matrix still gets positive ridges to try
TINY = 1e-300  # keeps divisors and logarithms' arguments above zero


class Trained(NamedTuple):
    """The parameters of an ANFIS, for inputs in [−1, 1]."""

    premises: Floats  # (inputs, sets, 3), as in `membership`
    consequents: Floats  # (rules, inputs + 1), the constant last
    errors: list[float]  # the training MSE after each iteration


class Consequents:
    """The linear problem that is left once the premises are fixed.

    Each rule is one linear model shared by all, which is free, plus its own deviation from it,
    which the ridge penalises. A large ridge therefore leaves linear regression, not zero.
    `linear_basis` is an orthonormal basis of the inputs and a constant, (samples, rank).
    """

    def __init__(
        self, premises: Floats, counts: tuple[int, ...], X: Floats, y: Floats, linear_basis: Floats
    ) -> None:
        self.premises = premises
        self.counts = counts
        self.X = X
        self.linear_basis = linear_basis
        self.X1 = np.c_[X, np.ones(len(X))]
        self.firing = membership.firing_strengths(premises, counts, X)
        self.design = self.remove_linear_part(
            (self.firing[:, :, None] * self.X1[:, None]).reshape(len(X), -1)
        )
        self.y = self.remove_linear_part(y)
        self.wide = self.design.shape[1] > len(X)  # then the dual problem is the smaller one
        self.gram = self.design @ self.design.T if self.wide else self.design.T @ self.design

    def remove_linear_part(self, values: Floats) -> Floats:
        return values - self.linear_basis @ (self.linear_basis.T @ values)

    def solve(self, ridge: float) -> float:
        """Set the deviations and the residuals; return the penalised sum of squares."""
        self.ridge = max(ridge, ROUNDING * np.trace(self.gram), MIN_RIDGE)
        self.factor = linalg.cho_factor(
            self.gram + self.ridge * np.eye(len(self.gram)), check_finite=False
        )
        self.deviations = self.regress(self.y)
        self.residuals = self.y - self.design @ self.deviations
        return float(
            self.residuals @ self.residuals + self.ridge * self.deviations @ self.deviations
        )

    def regress(self, values: Floats) -> Floats:
        if self.wide:
            return self.design.T @ linalg.cho_solve(self.factor, values, check_finite=False)
        return linalg.cho_solve(self.factor, self.design.T @ values, check_finite=False)

    def select_ridge(self, premise_dof: float) -> float:
        """The ridge of highest marginal likelihood, with the noise level profiled out.

        `premise_dof` is the effective number of degrees of freedom that the premises use.
        """
        eigenvalues, vectors = linalg.eigh(self.gram, check_finite=False, driver="evd")
        ridges = RIDGES[:, None] * max(eigenvalues[-1], MIN_EIGENVALUE)
        eigenvalues = eigenvalues.clip(0)
        if self.wide:
            squares = (ridges / (eigenvalues + ridges)) @ (vectors.T @ self.y) ** 2
        else:
            projections = vectors.T @ (self.design.T @ self.y)
            squares = self.y @ self.y - (1 / (eigenvalues + ridges)) @ projections**2
        squares = squares.clip(ROUNDING * self.y @ self.y + TINY)
        residual_dof = max(len(self.y) - self.linear_basis.shape[1] - premise_dof, 1)
        cost = residual_dof * np.log(squares) + np.log1p(eigenvalues / ridges).sum(axis=1)
        return float(ridges[::-1][cost[::-1].argmin(), 0])  # the largest ridge wins a tie

    def rule_outputs(self) -> Floats:
        return self.X1 @ self.deviations.reshape(-1, self.X1.shape[1]).T

    def jacobian(self) -> Floats:
        return self.remove_linear_part(
            membership.jacobian(
                self.premises, self.counts, self.X, self.firing, self.rule_outputs()
            )
        )

    def finish(self, y: Floats, errors: list[float]) -> Trained:
        nonlinear = (self.firing * self.rule_outputs()).sum(axis=1)
        common = linalg.lstsq(self.X1, y - nonlinear, cond=RANK_TOLERANCE)[0]
        return Trained(self.premises, self.deviations.reshape(-1, len(common)) + common, errors)


def _initial_fit(X: Floats, y: Floats, sets: tuple[int, ...], steepness: float) -> Consequents:
    linear_basis = linalg.orth(np.c_[X, np.ones(len(X))], RANK_TOLERANCE)
    return Consequents(membership.even_grid(sets, steepness), sets, X, y, linear_basis)


def levenberg_marquardt(
    X: Floats,
    y: Floats,
    sets: tuple[int, ...],
    iterations: int,
    ridge: float | None,
    tolerance: float,
    steepness: float,
) -> Trained:
    """Variable projection (Golub and Pereyra, with Kaufman's Jacobian) on a penalised error.

    Without a `ridge`, it is chosen anew at each iteration. The premises are held near the even
    grid in proportion to the noise that is left, so clean data can move them and noise cannot.
    X is (samples, inputs) in [−1, 1], and y is (samples,). `ANFIS` describes the settings.
    """
    fit = _initial_fit(X, y, sets, steepness)
    grid = fit.premises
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
            trial = Consequents(grid + tried.reshape(grid.shape), sets, X, y, fit.linear_basis)
            gain = cost - trial.solve(penalty) - prior_weight * tried @ tried
            if gain > 0:
                damping *= DAMPING_DECREASE
                fit = trial
                break
            damping *= DAMPING_INCREASE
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
    step: float,
    steepness: float,
) -> Trained:
    """Jang's rule: least squares, then a gradient step whose length adapts to the last errors."""
    fit = best = _initial_fit(X, y, sets, steepness)
    errors: list[float] = []
    for _ in range(iterations):
        fit.solve(fit.select_ridge(0) if ridge is None else ridge)
        errors.append(float(np.mean(fit.residuals**2)))
        if errors[-1] <= min(errors):
            best = fit
        trend = np.sign(np.diff(errors[-5:])).tolist()
        if trend == [-1, -1, -1, -1]:
            step *= STEP_INCREASE
        elif trend == [1, -1, 1, -1]:
            step *= STEP_DECREASE
        descent = fit.jacobian().T @ fit.residuals
        descent *= step / (np.linalg.norm(descent) + TINY)
        premises = (fit.premises + descent.reshape(fit.premises.shape)).clip(
            -2 * MAX_OFFSET, MAX_OFFSET
        )
        fit = Consequents(premises, sets, X, y, fit.linear_basis)
    return best.finish(y, errors)
