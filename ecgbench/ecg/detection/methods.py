"""QRS detection."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ecgbench.ecg.detection import network, spline_wavelet
from ecgbench.ecg.detection.second_lead import LeadBeats, disputed, join
from ecgbench.ecg.quality.assessment import examine
from ecgbench.ecg.signal.checks import Choice, check_leads, choose
from ecgbench.ecg.signal.preprocessing import interpolate_gaps
from ecgbench.types import Ints

MIN_SECONDS = 0.5  # in less, a QRS cannot be told from any other wave

METHODS: dict[str, Callable[..., Ints]] = {
    "best": network.unet,
    "wavelet": spline_wavelet.detect,
}


def detect_beats(signal: ArrayLike, fs: float, method: Choice = "best", **parameters: Any) -> Ints:
    """Find the heartbeats. P waves and noise in a pause are no beats.

    Parameters
    ----------
    signal : array_like of shape (samples,) or (samples, leads)
        In any unit and of either sign. NaN marks a gap. The beats are the first lead's; the
        second stands in where the first is flat, noisy or missing. Further leads are ignored.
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
    leads, beats = [], []
    for lead in check_leads(signal).T:
        x, gaps = interpolate_gaps(lead, fs)
        if len(x) < MIN_SECONDS * fs:
            return np.empty(0, np.int64)
        found = np.minimum(detect(x, float(fs), **parameters), len(x) - 1)
        leads.append((x, gaps))
        beats.append(found if gaps is None else found[~gaps[found]])
    if len(leads) == 1:
        return beats[0]
    beats = [np.unique(found) for found in beats]
    if not len(asked := disputed(beats[0], beats[1], fs)):
        return beats[0]
    first, second = (
        LeadBeats(
            own,
            np.flatnonzero([] if gaps is None else gaps),
            examine(x, gaps, fs, own, asked).clarity,
        )
        for (x, gaps), own in zip(leads, beats, strict=True)
    )
    return join(first, second, fs)[0].clip(0, len(x) - 1)
