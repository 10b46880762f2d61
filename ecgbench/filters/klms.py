"""Kernel least mean squares with Platt's novelty criterion."""

import math
from typing import NamedTuple

import numpy as np

from ecgbench.jit import compiled, in_place
from ecgbench.types import Floats


class Dictionary(NamedTuple):
    """A sum of Gaussian kernels."""

    centres: Floats  # (size, inputs)
    weights: Floats  # (size, outputs)
    width: float


@in_place
def _evaluate(
    centres: Floats, weights: Floats, width: float, x: Floats, out: Floats
) -> tuple[float, int]:
    """Write the prediction at x to `out`; return the nearest centre's distance and index."""
    out[:] = 0.0
    least, nearest = np.inf, 0
    for c in range(len(centres)):
        squared = 0.0
        for i in range(len(x)):
            squared += (x[i] - centres[c, i]) ** 2
        if squared < least:
            least, nearest = squared, c
        kernel = math.exp(-squared / (2 * width**2))
        for j in range(len(out)):
            out[j] += kernel * weights[c, j]
    return math.sqrt(least), nearest


@compiled
def train(
    X: Floats, Y: Floats, width: float, rate: float, min_distance: float, min_error: float
) -> Dictionary:
    """Learn in one pass. A sample becomes a centre if it is both novel and badly predicted.

    Parameters
    ----------
    X : ndarray of shape (samples, inputs)
    Y : ndarray of shape (samples, outputs)
    width : float
        The kernels' standard deviation, in the unit of X.
    rate : float
        The step size.
    min_distance, min_error : float
        A new centre's least distance from the others, and its least prediction error.

    Returns
    -------
    Dictionary

    References
    ----------
    Liu, Pokharel and Príncipe (2008), "The kernel least-mean-square algorithm", IEEE Transactions
    on Signal Processing 56(2).

    Examples
    --------
    >>> X = np.random.default_rng(0).uniform(0, 3, (200, 1))
    >>> dictionary = train(X, np.sin(X), 0.5, 0.5, 0.0, 0.0)
    >>> predict(dictionary, np.array([[np.pi / 2]])).round(1).tolist()
    [[1.0]]
    """
    centres, weights = np.empty_like(X), np.empty_like(Y)
    prediction = np.empty(Y.shape[1])
    size = 0
    for t in range(len(X)):
        distance, _ = _evaluate(centres[:size], weights[:size], width, X[t], prediction)
        squared_error = 0.0
        for j in range(len(prediction)):
            weights[size, j] = rate * (Y[t, j] - prediction[j])
            squared_error += (Y[t, j] - prediction[j]) ** 2
        if distance >= min_distance and math.sqrt(squared_error) >= min_error:
            for i in range(X.shape[1]):
                centres[size, i] = X[t, i]
            size += 1
    return Dictionary(centres[:size], weights[:size], width)


@compiled
def predict(dictionary: Dictionary, X: Floats) -> Floats:
    """Evaluate what `train` has learnt.

    Parameters
    ----------
    dictionary : Dictionary
        The result of `train`, which has an example.
    X : ndarray of shape (samples, inputs)

    Returns
    -------
    ndarray of shape (samples, outputs)
    """
    centres, weights, width = dictionary
    Y = np.empty((len(X), weights.shape[1]))
    for t in range(len(X)):
        _evaluate(centres, weights, width, X[t], Y[t])
    return Y


@compiled
def track(X: Floats, Y: Floats, width: float, rate: float, min_distance: float) -> Floats:
    """Learn from an empty dictionary as the samples arrive, and predict each before learning it.

    A sample that is not novel corrects its nearest centre, so learning goes on after the
    dictionary has stopped growing.

    Parameters
    ----------
    X : ndarray of shape (samples, inputs)
        A row with NaN is missing, and the last prediction stands.
    Y : ndarray of shape (samples, outputs)
        NaN teaches that output nothing.
    width, rate, min_distance : float
        As for `train`.

    Returns
    -------
    ndarray of shape (samples, outputs)

    Examples
    --------
    >>> track(np.zeros((3, 1)), np.full((3, 1), 8.0), 1.0, 0.5, 0.1).tolist()
    [[0.0], [4.0], [6.0]]
    """
    centres, weights, predictions = np.empty_like(X), np.zeros_like(Y), np.zeros_like(Y)
    size = 0
    for t in range(len(X)):
        if math.isnan(X[t].sum()):
            for j in range(Y.shape[1]):
                predictions[t, j] = predictions[max(t - 1, 0), j]
            continue
        distance, nearest = _evaluate(centres[:size], weights[:size], width, X[t], predictions[t])
        if distance >= min_distance:
            for i in range(X.shape[1]):
                centres[size, i] = X[t, i]
            nearest, size = size, size + 1
        for j in range(Y.shape[1]):
            if not math.isnan(Y[t, j]):
                weights[nearest, j] += rate * (Y[t, j] - predictions[t, j])
    return predictions
