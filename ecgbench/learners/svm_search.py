"""One-against-one SVMs whose c and g are chosen by cross-validation on the training data."""

import warnings
from abc import ABC, abstractmethod
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from annotated_types import Ge, Interval
from numpy.typing import ArrayLike
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.model_selection import check_cv
from sklearn.svm import SVC
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ecgbench.learners.warm_svm import WarmValidation
from ecgbench.optimize.swarm import minimise
from ecgbench.types import Count, Floats, NonNegative, Positive

Kernel = Literal["rbf", "linear", "poly"]
MAX_STEPS = 100_000  # of the solver for one pair of classes, so that any kernel ends in time
MAX_SAMPLES = 20_000  # the kernel matrices then take about 10 GB
SWARM_START = (10, 2)  # the c and g of the first particle


class _Fold(NamedTuple):
    pairwise: Floats  # (training + test, training): squared distances for "rbf", or dot products
    train_labels: np.ndarray
    test_labels: np.ndarray


class _Solution(NamedTuple):
    """One fit's accuracy, and the range of c that has the same solution."""

    lowest_c: float
    highest_c: float
    accuracy: float


def _check_size(X: Floats) -> None:
    if len(X) > MAX_SAMPLES:
        raise ValueError(f"the search takes {MAX_SAMPLES:,} samples at most, not {len(X):,}")


class Validation:
    """Cross-validated accuracy as a function of c and g, with nothing worked out twice.

    Distances are computed once. A solution with no weight at its bound c is also the solution
    for every c above its largest weight, so one fit answers for all of those.

    Parameters
    ----------
    X : ndarray of shape (samples, features)
        `MAX_SAMPLES` at most.
    y : ndarray of shape (samples,)
    cv, kernel
        As for `GridSVC`.
    """

    def __init__(self, X: Floats, y: np.ndarray, cv: Any, kernel: Kernel = "rbf") -> None:
        _check_size(X)
        self.kernel = kernel
        self.folds: list[_Fold] = []
        for train, test in check_cv(cv, y, classifier=True).split(X, y):
            both = X[np.r_[train, test]]
            if kernel == "rbf":
                pairwise = euclidean_distances(both, X[train], squared=True)
            else:
                pairwise = both @ X[train].T
            self.folds.append(_Fold(pairwise, y[train], y[test]))
        self.buffer = np.empty(max(fold.pairwise.size for fold in self.folds))
        self.solutions: dict[tuple[int, float], list[_Solution]] = {}  # by fold and g

    def _kernel_matrix(self, pairwise: Floats, g: float) -> Floats:
        out = self.buffer[: pairwise.size].reshape(pairwise.shape)
        if self.kernel == "rbf":
            return np.exp(np.multiply(pairwise, -g, out=out), out=out)
        if self.kernel == "poly":
            return np.power(np.add(np.multiply(pairwise, g, out=out), 1, out=out), 3, out=out)
        return pairwise

    def fold_accuracy(self, fold: int, c: float, g: float) -> float:
        """One fold's accuracy, from 0 to 1."""
        solved = self.solutions.setdefault((fold, 0 if self.kernel == "linear" else g), [])
        for lowest, highest, accuracy in solved:
            if lowest <= c <= highest:
                return accuracy
        pairwise, y, truth = self.folds[fold]
        matrix = self._kernel_matrix(pairwise, g)
        with config_context(assume_finite=True):
            model = fit_bounded(SVC(C=c, kernel="precomputed"), matrix[: len(y)], y)
            accuracy = float(np.mean(_vote(model, matrix[len(y) :]) == truth))
        largest = np.abs(model.dual_coef_).max()
        if largest < c:
            solved.append(_Solution(largest, np.inf, accuracy))
        else:
            solved.append(_Solution(c, c, accuracy))
        return accuracy

    def accuracy(self, c: float, g: float) -> float:
        """The mean over folds, from 0 to 1, with the penalty c and the kernel scale g."""
        return float(np.mean([self.fold_accuracy(fold, c, g) for fold in range(len(self.folds))]))


def _vote(model: SVC, kernel: Floats) -> np.ndarray:
    """`model.predict`, by a matrix product for each class in place of libsvm's loops."""
    count = len(model.classes_)
    ends = np.cumsum(model.n_support_)
    sign = -1 if count == 2 else 1  # scikit-learn turns a two-class problem round
    blocks = map(slice, ends - model.n_support_, ends)
    sums = np.array([model.dual_coef_[:, b] @ kernel[:, model.support_[b]].T for b in blocks])
    first, second = np.triu_indices(count, 1)
    wins = sign * (sums[first, second - 1] + sums[second, first] + model.intercept_[:, None]) > 0
    # Class i starts with i votes, as if the second class won every pair; a win moves one vote.
    one_hot = np.eye(count, dtype=np.float32)
    votes = (one_hot[first] - one_hot[second]).T @ wins + np.arange(count)[:, None]
    return model.classes_[votes.argmax(axis=0)]


def fit_bounded(model: Any, X: Floats, y: np.ndarray) -> Any:
    """Fit one of scikit-learn's SVMs, and accept what it has after `MAX_STEPS`."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.set_params(max_iter=MAX_STEPS).fit(X, y)


class _SearchedSVC(ClassifierMixin, BaseEstimator, ABC):
    kernel: Kernel = "rbf"

    @abstractmethod
    def _search(self, X: Floats, y: np.ndarray) -> tuple[float, float]: ...

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (samples, features), best scaled to [0, 1]; y: (samples,). Sets `c_` and `g_`."""
        samples, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        self.c_, self.g_ = self._search(samples, labels)
        self.svm_ = fit_bounded(
            SVC(C=self.c_, gamma=self.g_, kernel=self.kernel, coef0=1), samples, labels
        )
        self.classes_ = self.svm_.classes_
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.svm_.decision_function(validate_data(self, X, reset=False))

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.svm_.predict(validate_data(self, X, reset=False))


class GridSVC(_SearchedSVC):
    """The best of a grid, by default that of the identity paper's Table 4.

    Parameters
    ----------
    c, g : float or tuple of float
        The penalty and the kernel's scale: one value, or the values to try.
    kernel : {"rbf", "linear", "poly"}
        "poly" is (g x·y + 1)³.
    cv : int
        Folds, or anything else that scikit-learn takes as `cv`.

    Attributes
    ----------
    c_, g_ : float
        The chosen values.

    Examples
    --------
    >>> X = [[0.0], [0.1], [0.2], [0.8], [0.9], [1.0]]
    >>> GridSVC().fit(X, [0, 0, 0, 1, 1, 1]).predict([[0.05], [0.95]]).tolist()
    [0, 1]
    """

    def __init__(
        self,
        c: Positive | tuple[Positive, ...] = (256, 1024, 2048),
        g: Positive | tuple[Positive, ...] = (0.0625, 0.125, 0.5, 1, 2, 4, 8),
        kernel: Kernel = "rbf",
        cv: Annotated[int, Ge(2)] = 3,
    ) -> None:
        self.c = c
        self.g = g
        self.kernel = kernel
        self.cv = cv

    def _search(self, X: Floats, y: np.ndarray) -> tuple[float, float]:
        grid = list(product(np.atleast_1d(self.c).tolist(), np.atleast_1d(self.g).tolist()))
        if len(grid) == 1:
            return grid[0]
        validation = Validation(X, y, self.cv, self.kernel)
        return max(grid, key=lambda point: validation.accuracy(*point))


class SwarmSVC(_SearchedSVC):
    """The identity paper's IPSO-SVM: an RBF SVM whose c and g are tuned by a swarm.

    Parameters
    ----------
    improved : bool
        IPSO, or else plain PSO.
    particles, iterations : int
        The size and the duration of the search.
    c_range, g_range : tuple of two floats
        The limits of the penalty and of the kernel's scale.
    resolution : float
        On the log scale, positions are scored at the nearest multiple of this, in octaves, so
        that a converged swarm needs no more fits. 0 scores each where it is.
    cv : int
        Folds, or anything else that scikit-learn takes as `cv`.
    random_state : int or None
        Seeds the swarm.
    scale : {"log", "linear"}
        The swarm moves in log₂ c and log₂ g, or, as in the paper, in c and g with no lattice.
    warm_start : bool
        Score positions with `WarmValidation` in place of libsvm: far faster with many classes,
        and the same but for libsvm's looser tolerance.

    Attributes
    ----------
    c_, g_ : float
        The chosen values.
    history_ : ndarray of shape (iterations + 1,)
        The best cross-validated accuracy at the start and after each iteration.

    Examples
    --------
    >>> X = [[0.0], [0.1], [0.2], [0.8], [0.9], [1.0]]
    >>> SwarmSVC(particles=4).fit(X, [0, 0, 0, 1, 1, 1]).predict([[0.05], [0.95]]).tolist()
    [0, 1]
    """

    def __init__(
        self,
        improved: bool = True,
        particles: Annotated[int, Interval(ge=1, le=1000)] = 20,
        iterations: Count = 50,
        c_range: tuple[Positive, Positive] = (4, 2048),
        g_range: tuple[Positive, Positive] = (0.0625, 16),
        resolution: NonNegative = 0.5,
        cv: Annotated[int, Ge(2)] = 3,
        random_state: int | None = 0,
        scale: Literal["log", "linear"] = "log",
        warm_start: bool = False,
    ) -> None:
        self.improved = improved
        self.particles = particles
        self.iterations = iterations
        self.c_range = c_range
        self.g_range = g_range
        self.resolution = resolution
        self.cv = cv
        self.random_state = random_state
        self.scale = scale
        self.warm_start = warm_start

    def _values(self, position: Floats) -> tuple[float, float]:
        if self.scale == "linear":
            return float(position[0]), float(position[1])
        step = self.resolution
        c, g = 2 ** (np.rint(position / step) * step if step else position)
        return float(c), float(g)

    def _search(self, X: Floats, y: np.ndarray) -> tuple[float, float]:
        _check_size(X)
        validation = (WarmValidation if self.warm_start else Validation)(X, y, self.cv)
        points = np.vstack([np.sort([self.c_range, self.g_range]).T, SWARM_START])
        lower, upper, start = points if self.scale == "linear" else np.log2(points)
        search = minimise(
            lambda position: -validation.accuracy(*self._values(position)),
            lower,
            upper,
            improved=self.improved,
            particles=self.particles,
            iterations=self.iterations,
            start=start,
            seed=self.random_state,
        )
        self.history_ = -search.history
        return self._values(search.position)
