"""Support vector regression of several outputs."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import MultiOutputMixin
from sklearn.svm import SVR
from sklearn.utils import gen_batches

from ecgbench.learners.base import ScaledRegressor
from ecgbench.learners.svm_validation import BATCH, Kernel, fit_bounded
from ecgbench.types import Count, Floats, NonNegative, Positive


class SVM(MultiOutputMixin, ScaledRegressor):
    """One of scikit-learn's SVRs for each output, on scaled data.

    Parameters
    ----------
    kernel : {"linear", "rbf", "poly"}
        "poly" is (γ x·y + 1)³. γ is scikit-learn's "scale", for inputs in [0, 1].
    c : float
        The penalty on errors.
    epsilon : float
        The error that costs nothing, in standard deviations of the target.
    max_samples : int
        More are thinned evenly, because the solver's time grows with their square.

    Attributes
    ----------
    machines_ : list of SVR
        One for each output.

    References
    ----------
    Smola and Schölkopf (2004), "A tutorial on support vector regression", Statistics and
    Computing 14(3).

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
        self.vectors_ = X[rows]
        self.gamma_ = 1 / (X.shape[1] * self.vectors_.var() or 1)  # scikit-learn's "scale"
        self.machines_ = [
            fit_bounded(SVR(gamma=self.gamma_, **settings), self.vectors_, y) for y in Y[rows].T
        ]

    def _predict(self, X: Floats) -> Floats:
        if self.kernel == "linear":  # one product, where the solver would sum over its vectors
            return np.column_stack([X @ svr.coef_[0] + svr.intercept_ for svr in self.machines_])
        # One kernel matrix for all outputs is several times as fast as libsvm's loops.
        used = np.unique(np.concatenate([svr.support_ for svr in self.machines_]))
        weights = np.zeros((len(self.vectors_), len(self.machines_)))
        for column, svr in zip(weights.T, self.machines_, strict=True):
            column[svr.support_] = svr.dual_coef_[0]
        vectors, weights = self.vectors_[used], weights[used]
        sums = [self._kernel(X[rows], vectors) @ weights for rows in gen_batches(len(X), BATCH)]
        return np.vstack(sums) + [svr.intercept_[0] for svr in self.machines_]

    def _kernel(self, X: Floats, vectors: Floats) -> Floats:
        if self.kernel == "poly":
            products = self.gamma_ * X @ vectors.T + 1
            return products * products * products
        return np.exp(-self.gamma_ * cdist(X, vectors, "sqeuclidean"))
