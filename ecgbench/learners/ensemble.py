"""Classifiers for a few dozen samples, which average over features in place of choosing them."""

import warnings
from itertools import combinations
from math import comb

import numpy as np
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from ecgbench.errors import InputError
from ecgbench.learners.base import ScoringClassifier
from ecgbench.types import Count, Floats

MAX_SUBSETS = 200_000  # each holds a few small matrices
RIDGE = 1e-3  # of a standardised feature's variance, so that copies and constants do no harm


class SubsetLDA(ScoringClassifier):
    """A linear discriminant on every subset of a few features, weighted by its likelihood.

    Parameters
    ----------
    size : int
        The features in each subset.

    Attributes
    ----------
    subsets_ : ndarray of shape (subsets, size)
    weights_ : ndarray of shape (subsets,)
        Wilks' Λ to the power −samples / 2, scaled to sum to 1.

    Examples
    --------
    >>> X = [[0, 5], [1, 3], [2, 4], [8, 4], [9, 5], [10, 3]]
    >>> SubsetLDA(size=1).fit(X, [0, 0, 0, 1, 1, 1]).weights_.round(2).tolist()
    [1.0, 0.0]
    """

    def __init__(self, size: Count = 3) -> None:
        self.size = size

    def _fit(self, X: Floats, y: np.ndarray) -> None:
        samples, features = X.shape
        size, counts = min(self.size, features), np.bincount(y)
        if comb(features, size) > MAX_SUBSETS:
            raise InputError(f"{features} features have over {MAX_SUBSETS:,} subsets of {size}")
        self.subsets_ = np.array(list(combinations(range(features), size)))
        means = np.array([X[y == k].mean(axis=0) for k in range(len(counts))])
        blocks = self.subsets_[:, :, None], self.subsets_[:, None, :]
        within, total = (
            (rest.T @ rest / samples + RIDGE * np.eye(features))[blocks]
            for rest in (X - means[y], X - X.mean(axis=0))
        )
        self.weights_ = softmax(samples / 2 * np.log(np.linalg.det(total) / np.linalg.det(within)))
        centres = means.T[self.subsets_]  # (subsets, size, classes)
        self.slopes_ = np.linalg.solve(within, centres)
        self.intercepts_ = np.log(counts) - (self.slopes_ * centres).sum(axis=1) / 2

    def _probabilities(self, X: Floats) -> Floats:
        scores = (np.einsum("sf,sfk->sk", x[self.subsets_], self.slopes_) for x in X)
        return np.array([self.weights_ @ softmax(s + self.intercepts_, axis=1) for s in scores])


class LinearEnsemble(ScoringClassifier):
    """The mean probability of logistic regression, a shrunken discriminant and `SubsetLDA`.

    It has no settings: Ledoit and Wolf's shrinkage and the subsets' weights follow from the
    training data.

    Examples
    --------
    >>> X = [[-1.2], [-1.1], [-0.1], [0.1], [1.1], [1.2]]
    >>> LinearEnsemble().fit(X, [0, 0, 1, 1, 2, 2]).predict([[-1], [0], [1]]).tolist()
    [0, 1, 2]
    """

    def _fit(self, X: Floats, y: np.ndarray) -> None:
        shrunken = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Only one sample")  # in a rare class
            members = LogisticRegression(max_iter=1000), shrunken, SubsetLDA()
            self.members_ = [member.fit(X, y) for member in members]

    def _probabilities(self, X: Floats) -> Floats:
        return np.mean([member.predict_proba(X) for member in self.members_], axis=0)
