"""QRS detection."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ecgbench.ecg import learned_detection, spline_wavelet
from ecgbench.ecg.preprocessing import Choice, choose, interpolate_gaps
from ecgbench.types import Ints

MIN_SECONDS = 0.5  # in less, a QRS cannot be told from any other wave

METHODS: dict[str, Callable[..., Ints]] = {
    "best": learned_detection.learned,
    "wavelet": spline_wavelet.detect,
}


def detect_beats(signal: ArrayLike, fs: float, method: Choice = "best", **parameters: Any) -> Ints:
    """Find the heartbeats in one lead.

    Parameters
    ----------
    signal : array_like of shape (samples,)
        One lead, in any unit and of either sign. NaN marks a gap.
    fs : float
        The sampling rate in Hz, from 100 to 2,000.
    method : str or callable
        "best", a small network; "wavelet", the identity paper's; or a function of (x, fs).
    **parameters
        Passed to the method.

    Returns
    -------
    ndarray of int of shape (beats,)
        The sorted sample indices of the main QRS peaks.

    References
    ----------
    Martínez et al. (2004), "A wavelet-based ECG delineator: evaluation on standard databases",
    IEEE Trans. Biomed. Eng. 51(4).

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> signal, beats, *_ = heart(0, fs=250)
    >>> len(detect_beats(signal, 250)) == len(beats)
    True
    """
    detect = choose(method, METHODS)
    given = np.asanyarray(signal)
    lead = given[:, 0] if given.ndim == 2 and len(given) > given.shape[1] > 0 else given
    x, gaps = interpolate_gaps(lead, fs)
    if len(x) < MIN_SECONDS * fs:
        return np.empty(0, np.int64)
    beats = np.minimum(detect(x, float(fs), **parameters), len(x) - 1)
    return beats if gaps is None else beats[~gaps[beats]]
