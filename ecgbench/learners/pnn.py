"""Specht's probabilistic neural network."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import pairwise_distances_chunked
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ecgbench.types import Floats, Positive

SPREADS = 2.0 ** np.arange(-6, 1, 0.5)  # tried as fractions of the samples' overall spread
CHUNK_MIB = 32  # of distances held at once


class PNN(ClassifierMixin, BaseEstimator):
    """Each class scores the sum of Gaussian kernels around its training samples.

    Parameters
    ----------
    spread : float, optional
        The kernels' standard deviation, in the features' unit. By default it is chosen by
        leave-one-out accuracy, and kept as `spread_`.

    References
    ----------
    Specht (1990), "Probabilistic neural networks", Neural Networks 3(1).

    Examples
    --------
    >>> X = [[0.0], [0.1], [0.2], [0.8], [0.9], [1.0]]
    >>> PNN().fit(X, [0, 0, 0, 1, 1, 1]).predict([[0.05], [0.95]]).tolist()
    [0, 1]
    """

    def __init__(self, spread: Positive | None = None) -> None:
        self.spread = spread

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (samples, features); y: (samples,)."""
        self.samples_, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.members_ = np.eye(len(self.classes_))[labels]
        spreads = SPREADS * (np.sqrt(self.samples_.var(axis=0).sum()) or 1)

        def correct_when_left_out(squared: Floats, start: int) -> Floats:
            np.fill_diagonal(squared[:, start:], np.finfo(np.float32).max)
            truth = labels[start : start + len(squared)]
            return np.transpose(
                [self._probabilities(squared, s).argmax(axis=1) == truth for s in spreads]
            )

        if self.spread:
            self.spread_ = self.spread
        else:
            correct = self._over_distances(self.samples_, correct_when_left_out)
            self.spread_ = spreads[correct.sum(axis=0).argmax()]
        return self

    def _probabilities(self, squared: Floats, spread: float) -> Floats:
        return softmax(-squared / (2 * spread**2), axis=1) @ self.members_

    def _over_distances(self, X: ArrayLike, reduce: Callable[[Floats, int], Floats]) -> Floats:
        options = {"metric": "euclidean", "squared": True, "working_memory": CHUNK_MIB}
        return np.vstack(
            list(pairwise_distances_chunked(X, self.samples_, reduce_func=reduce, **options))
        )

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=float)
        return self._over_distances(
            X, lambda squared, _: self._probabilities(squared, self.spread_)
        )

    def predict(self, X: ArrayLike) -> np.ndarray:
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]
