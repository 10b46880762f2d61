"""Support vector regression of several outputs."""

import numpy as np
from sklearn.base import MultiOutputMixin
from sklearn.svm import SVR

from ecgbench.learners.base import ScaledRegressor
from ecgbench.learners.svm_search import Kernel, fit_bounded
from ecgbench.types import Count, Floats, NonNegative, Positive


class SVM(MultiOutputMixin, ScaledRegressor):
    """One of scikit-learn's SVRs for each output, on scaled data.

    Parameters
    ----------
    kernel : {"linear", "rbf", "poly"}
    c : float
        The penalty on errors.
    epsilon : float
        The error that costs nothing, in standard deviations of the target.
    max_samples : int
        More are thinned evenly, because the solver's time grows with their square.

    Examples
    --------
    >>> X = np.linspace(0, 3, 200)[:, None]
    >>> y = np.sin(X[:, 0])
    >>> SVM("rbf").fit(X, y).score(X, y) > 0.9
    True
    """

    def __init__(
        self,
        kernel: Kernel = "linear",
        c: Positive = 1,
        epsilon: NonNegative = 0.1,
        max_samples: Count = 4000,
    ) -> None:
        self.kernel = kernel
        self.c = c
        self.epsilon = epsilon
        self.max_samples = max_samples

    def _fit(self, X: Floats, Y: Floats) -> None:
        rows = np.linspace(0, len(X) - 1, min(len(X), self.max_samples)).astype(int)
        settings = {"kernel": self.kernel, "C": self.c, "epsilon": self.epsilon, "coef0": 1}
        self.machines_ = [fit_bounded(SVR(**settings), X[rows], y) for y in Y[rows].T]

    def _predict(self, X: Floats) -> Floats:
        if self.kernel == "linear":  # one product, where the solver would sum over its vectors
            return np.column_stack([X @ svr.coef_[0] + svr.intercept_ for svr in self.machines_])
        return np.column_stack([svr.predict(X) for svr in self.machines_])
