"""The ridge regression that is left of an ANFIS once its premises are fixed.

Each rule is one linear model shared by all, which is free, plus its own deviation from it, which
the ridge penalises. A large ridge therefore leaves linear regression, not zero. The shared model
is projected out of the target and of the design matrix.
"""

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from ecgbench.learners.fuzzy import membership
from ecgbench.types import Floats

RIDGES = np.logspace(-13, 2, 61)  # tried as fractions of the Gram matrix's largest eigenvalue
RANK_TOLERANCE = 1e-10  # smaller singular values, relative to the largest, count as zero
ROUNDING = 1e-14  # the relative error of a sum of squares
MIN_RIDGE = 1e-18  # so that a Gram matrix of zeros can be factorised
MIN_EIGENVALUE = 1e-12  # so that such a matrix still gets positive ridges to try
TINY = 1e-300  # keeps divisors and logarithms' arguments above zero


class TrainingSet:
    """X is (samples, inputs) in [−1, 1], y is (samples,), and `counts` has each input's sets."""

    def __init__(self, X: Floats, y: Floats, counts: tuple[int, ...]) -> None:
        self.X = X
        self.y = y
        self.counts = counts
        self.X1 = np.c_[X, np.ones(len(X))]
        self.linear_basis = linalg.orth(self.X1, RANK_TOLERANCE)
        self.target = self.remove_linear_part(y)

    def remove_linear_part(self, values: Floats) -> Floats:
        linear = self.linear_basis @ (self.linear_basis.T @ values)
        return np.subtract(values, linear, out=linear)


def design_matrix(firing: Floats, X1: Floats) -> Floats:
    """Multiply each rule's firing strength by each input, as (samples, rules × inputs)."""
    return np.einsum("nr,ni->nri", firing, X1).reshape(len(X1), -1)


class RidgeSystem:
    """A ridge regression in the primal or the dual form, whichever has fewer equations."""

    def __init__(self, design: Floats) -> None:
        self.design = design
        self.dual = design.shape[1] > len(design)
        self.gram = design @ design.T if self.dual else design.T @ design

    def factorise(self, ridge: float) -> float:
        """Prepare `regress`. Return the ridge, which is raised if rounding would swamp it."""
        ridge = max(ridge, ROUNDING * self.gram.trace(), MIN_RIDGE)
        regularised = self.gram.copy()
        regularised.flat[:: len(regularised) + 1] += ridge
        # LAPACK takes the transpose without a copy. SciPy's wrappers cost more than a small solve.
        self.factor, failed = lapack.dpotrf(regularised.T, clean=False, overwrite_a=True)
        if failed:
            raise linalg.LinAlgError("the rules' regression has no solution")
        return ridge

    def regress(self, values: Floats) -> Floats:
        """Return the weights that best explain `values`, (samples,) or (samples, columns)."""
        if self.dual:
            return self.design.T @ lapack.dpotrs(self.factor, values)[0]
        return lapack.dpotrs(self.factor, self.design.T @ values)[0]


class Consequents(RidgeSystem):
    """The regression at given premises, and after `solve`, its solution."""

    def __init__(self, data: TrainingSet, premises: Floats) -> None:
        self.data = data
        self.premises = premises
        self.firing = membership.firing_strengths(premises, data.counts, data.X)
        super().__init__(data.remove_linear_part(design_matrix(self.firing, data.X1)))

    def solve(self, ridge: float) -> float:
        """Set the deviations and the residuals; return the penalised sum of squares."""
        ridge = self.factorise(ridge)
        self.deviations = self.regress(self.data.target)
        self.residuals = self.data.target - self.design @ self.deviations
        return float(self.residuals @ self.residuals + ridge * self.deviations @ self.deviations)

    def select_ridge(self, premise_dof: float) -> float:
        """Return the ridge of highest marginal likelihood, with the noise level profiled out.

        `premise_dof` is the effective number of degrees of freedom that the premises use.
        """
        target, rank = self.data.target, self.data.linear_basis.shape[1]
        right_side = target if self.dual else self.design.T @ target
        diagonal, off_diagonal = _tridiagonal(self.gram, right_side)
        eigenvalues = linalg.eigvalsh_tridiagonal(diagonal, off_diagonal[1:], lapack_driver="sterf")
        ridges = RIDGES * max(eigenvalues[-1], MIN_EIGENVALUE)
        # In that basis bᵀ (G + ridge I)⁻¹ b, for the right side b, is a continued fraction.
        quadratic_forms = np.zeros(len(ridges))
        for entry, coupling in zip(diagonal[::-1], off_diagonal[::-1] ** 2, strict=True):
            quadratic_forms = coupling / (entry + ridges - quadratic_forms)
        squares = ridges * quadratic_forms if self.dual else target @ target - quadratic_forms
        squares = squares.clip(ROUNDING * target @ target + TINY)
        log_determinants = np.log1p(eigenvalues.clip(0) / ridges[:, None]).sum(axis=1)
        cost = max(len(target) - rank - premise_dof, 1) * np.log(squares) + log_determinants
        return float(ridges[::-1][cost[::-1].argmin()])  # the largest ridge wins a tie

    def _rule_outputs(self) -> Floats:
        return self.data.X1 @ self.deviations.reshape(self.firing.shape[1], -1).T

    def jacobian(self) -> Floats:
        """Return the fitted values' derivatives by the premises, with the deviations held."""
        data, outputs = self.data, self._rule_outputs()
        J = membership.jacobian(self.premises, data.counts, data.X, self.firing, outputs)
        return data.remove_linear_part(J)

    def coefficients(self) -> Floats:
        """Return each rule's whole linear model, (rules, inputs + 1), the constant last."""
        nonlinear = (self.firing * self._rule_outputs()).sum(axis=1)
        shared = linalg.lstsq(self.data.X1, self.data.y - nonlinear, cond=RANK_TOLERANCE)[0]
        return self.deviations.reshape(-1, len(shared)) + shared


def _tridiagonal(matrix: Floats, vector: Floats) -> tuple[Floats, Floats]:
    """Make a symmetric matrix tridiagonal, in a basis whose first axis is `vector`.

    Returns the diagonal, and the off-diagonal, led by the vector's signed length. This takes a
    fraction of the time of the eigenvectors.
    """
    bordered = np.zeros((len(vector) + 1, len(vector) + 1))
    bordered[0, 1:], bordered[1:, 1:] = vector, matrix
    work = int(lapack.dsytrd_lwork(len(bordered), lower=True)[0])
    _, diagonal, off_diagonal, *_ = lapack.dsytrd(bordered.T, True, work, overwrite_a=True)
    return diagonal[1:], off_diagonal
