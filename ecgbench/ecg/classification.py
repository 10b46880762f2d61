"""Beat classification into the classes of ANSI/AAMI EC57."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ecgbench.ecg import network
from ecgbench.ecg.beat_features import beat_features
from ecgbench.ecg.preprocessing import check_beats, interpolate_gaps
from ecgbench.types import Bools

CLASSES = np.array(["N", "S", "V", "F", "Q"])


class BeatLabels(NamedTuple):
    """The class of each beat, and whether it is paced. A Q that is not paced is unclassifiable."""

    classes: np.ndarray
    paced: Bools


def label_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> BeatLabels:
    """`classify_beats`, which also tells paced Q beats from unclassifiable ones."""
    classes = classify_beats(signal, fs, beats)
    return BeatLabels(classes, classes == "Q")


def classify_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> np.ndarray:
    """Give each beat its AAMI class: normal, supraventricular, ventricular or fusion.

    The model is a small network over the sequence of beats, trained on MIT-BIH's DS1 by
    `python -m training.classifier`. It is for research, not diagnosis.

    Parameters
    ----------
    signal : array_like of shape (samples,)
        One lead, ideally lead II, in any unit and of either sign. NaN marks a gap.
    fs : float
        The sampling rate in Hz, from 100 to 2,000.
    beats : array_like of shape (beats,)
        The sample indices of all the beats, because each is compared with its neighbours.

    Returns
    -------
    ndarray of shape (beats,)
        "N", "S", "V" or "F" for each beat.

    References
    ----------
    de Chazal, O'Dwyer and Reilly (2004), IEEE Trans. Biomed. Eng. 51(7), for the classes and DS1.

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> signal, beats, *_ = heart(0, fs=250)
    >>> classes = classify_beats(signal, 250, beats)
    >>> classes.shape == beats.shape, str(classes[0])
    (True, 'N')
    """
    given = np.asanyarray(signal)
    x, _ = interpolate_gaps(given[:, 0] if given.ndim == 2 else given, fs)
    places, rows = np.unique(check_beats(beats, len(x)), return_inverse=True)
    if len(places) == 0:
        return CLASSES[:0].copy()
    features = np.ascontiguousarray(beat_features(x, float(fs), places).T)
    return CLASSES[network.apply(network.load("classifier"), features).argmax(axis=0)][rows]
