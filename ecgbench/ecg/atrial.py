"""Atrial fibrillation, from beat times alone or with the signal."""

import numpy as np
from numpy.typing import ArrayLike

from ecgbench.ecg.preprocessing import running_percentile
from ecgbench.types import Bools, Floats, Ints


def detect_af(times: ArrayLike) -> Bools:
    """Whether each beat, given by its time in s, lies in atrial fibrillation."""
    rr = np.log(np.diff(np.asarray(times, float)).clip(0.1))
    if len(rr) < 8:
        return np.zeros(np.size(times), bool)
    changes = [running_percentile(abs(rr - np.roll(rr, lag)), 30, 61) for lag in (1, 2, 3)]
    return np.r_[False, np.min(changes, axis=0) > 0.055]


def af_beats(x: Floats, fs: float, beats: Ints, classes: np.ndarray, valid: Bools) -> Bools:
    """Whether each beat of one lead lies in atrial fibrillation."""
    return detect_af(beats / fs)
