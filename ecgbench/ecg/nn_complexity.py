"""Detrended fluctuation analysis (DFA) and sample entropy of NN intervals."""

from functools import cache

import numpy as np

from ecgbench.ecg.nn_intervals import NNIntervals
from ecgbench.jit import compiled
from ecgbench.types import Floats

MAX_BRIDGE = 4.0  # s; the two intervals of an ectopic beat take less, at any rate above 30
MIN_BOXES = 4  # of the largest size; Peng's rule of boxes up to a quarter of the series
MIN_FOLLOWING = 0.85  # of the intervals; about one beat in seven may be ectopic
TOLERANCE = 0.2  # standard deviations within which two intervals match (Richman and Moorman)
MIN_TEMPLATES = 200  # with fewer, the entropy depends on their count
MAX_EXACT_TEMPLATES = 200_000  # about two days; past it the work would grow with the square


@cache
def _residual_sums(size: int) -> Floats:
    """The matrix that takes a box of intervals to their running sum, less its straight line."""
    line = np.linalg.qr(np.vander(np.arange(size), 2))[0]
    return np.tri(size).T @ (np.eye(size) - line @ line.T)


def dfa_exponent(nn: NNIntervals, sizes: range) -> float:
    """The slope of log fluctuation against log box size in beats; NaN if there is none.

    Boxes do not overlap. They close up over an ectopic beat, and never span a longer hole.
    """
    if len(nn.ms) < MIN_BOXES * sizes[-1] or nn.follows.mean() < MIN_FOLLOWING:
        return np.nan
    stretches = np.split(nn.ms - nn.ms.mean(), np.flatnonzero(nn.holes() > MAX_BRIDGE) + 1)
    stretches = [x for x in stretches if len(x) >= sizes[-1]]
    if sum(len(x) // sizes[-1] for x in stretches) < MIN_BOXES:
        return np.nan
    variances = np.empty(len(sizes))
    for i, size in enumerate(sizes):
        boxes = np.concatenate([x[: len(x) // size * size] for x in stretches]).reshape(-1, size)
        residuals = (boxes @ _residual_sums(size)).ravel()
        variances[i] = residuals @ residuals / len(residuals)
    if not variances.all():
        return np.nan
    scales = np.log(sizes) - np.log(sizes).mean()
    return float(scales @ np.log(variances) / (scales @ scales) / 2)


@compiled
def _count_matches(
    first: Floats, second: Floats, third: Floats, tolerance: float, step: int
) -> tuple[int, int]:
    """Pairs of templates that match in two values, and in all three. `first` is sorted."""
    twos = threes = stop = 0
    for i in range(0, len(first), step):
        while stop < len(first) and first[stop] - first[i] <= tolerance:
            stop += 1
        seconds, thirds = second[i + 1 : stop], third[i + 1 : stop]
        for j in range(len(seconds)):
            near = abs(seconds[j] - second[i]) <= tolerance
            twos += near
            threes += near & (abs(thirds[j] - third[i]) <= tolerance)
    return twos, threes


def sample_entropy(nn: NNIntervals) -> float:
    """With m = 2, over templates of three intervals in a row; NaN if too few, or none match."""
    starts = np.flatnonzero(nn.follows[1:-1] & nn.follows[2:])
    if len(starts) < MIN_TEMPLATES:
        return np.nan
    starts = starts[np.argsort(nn.ms[starts], kind="stable")]
    step = int(np.ceil(len(starts) / MAX_EXACT_TEMPLATES)) ** 2
    tolerance = TOLERANCE * nn.ms.std(ddof=1)
    first, second, third = (nn.ms[starts + lag] for lag in range(3))
    twos, threes = _count_matches(first, second, third, tolerance, step)
    return float(np.log(twos / threes)) if threes else np.nan
