"""Beat classification into the classes of ANSI/AAMI EC57."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.special import log_softmax

from ecgbench.ecg import network
from ecgbench.ecg.atrial import detect_af
from ecgbench.ecg.beat_features import QRS_SNR, beat_features
from ecgbench.ecg.preprocessing import check_beats, interpolate_gaps
from ecgbench.types import Bools, Floats, Ints

CLASSES = np.array(["N", "S", "V", "F", "Q"])
N, S, V, F, Q = range(len(CLASSES))
QRS_REACH = 0.1  # s on each side of a mark, without which a beat's shape is not known
EDGE = 0.2  # s; nearer an end of the recording, a beat's P or T wave is lost too
# The second lead's weight rises from 0 to 1 between these log ratios of its usual QRS to noise.
USELESS_SNR, CLEAN_SNR = 0.3, 1.3
PACING_SPAN = 201  # beats
MIN_PACED_SHARE = 0.04  # of those that are surely paced; with fewer, none is taken for paced
SURELY_PACED = 2.5  # log odds; in cross-validation, false paced beats seldom reached this


class BeatLabels(NamedTuple):
    """What `label_beats` finds.

    Attributes
    ----------
    classes : ndarray of shape (beats,)
        "N", "S", "V", "F" or "Q".
    paced : ndarray of bool of shape (beats,)
        A Q beat that is not paced is unclassifiable.
    """

    classes: np.ndarray
    paced: Bools


class _Opinion(NamedTuple):
    """What one lead says of each beat."""

    scores: Floats  # (classes, beats): log probabilities
    snr: Floats  # the log ratio of the usual QRS to the noise around the beat
    cut: Bools  # whether the recording's edge or a gap takes part of the beat


def _opinion(lead: ArrayLike, fs: float, beats: Ints) -> _Opinion:
    x, gaps = interpolate_gaps(lead, fs)
    features = np.ascontiguousarray(beat_features(x, float(fs), beats).T)
    scores = log_softmax(network.apply(network.load("classifier"), features), axis=0)
    reach = round(QRS_REACH * fs)
    cut = (beats < EDGE * fs) | (beats >= len(x) - EDGE * fs)
    if gaps is not None:
        # A lost sample or two leave the shape as it is.
        first, stop = np.searchsorted(np.flatnonzero(gaps), [beats - reach, beats + reach])
        cut |= stop - first > reach / 4
    return _Opinion(scores, features[QRS_SNR].copy(), cut)


def _paced_odds(scores: Floats) -> Floats:
    return scores[Q] - scores[:Q].max(axis=0)


def _joined(first: _Opinion, second: _Opinion) -> _Opinion:
    """The second lead counts as far as it is clean, so a flat or noisy one changes nothing."""
    weight = np.interp(second.snr, [USELESS_SNR, CLEAN_SNR], [0, 1]) * ~second.cut
    mean = (first.scores + weight * second.scores) / (1 + weight)
    replaces = first.cut & (weight == 1)
    scores = np.where(replaces, second.scores, mean)
    # A spike may show in one lead only, so the second does not outvote the first on pacing.
    scores[Q] = scores[:Q].max(axis=0) + np.maximum(_paced_odds(scores), _paced_odds(first.scores))
    return _Opinion(scores, first.snr, first.cut & ~replaces)


def _decide(opinion: _Opinion, fibrillating: Bools) -> BeatLabels:
    odds = _paced_odds(opinion.scores)
    share = ndimage.uniform_filter1d((odds > SURELY_PACED).astype(float), PACING_SPAN)
    paced = (odds > 0) & (share >= MIN_PACED_SHARE)
    best = opinion.scores[:Q].argmax(axis=0)
    best[fibrillating & (best == S)] = N  # no beat is premature in atrial fibrillation
    return BeatLabels(CLASSES[np.where(paced | opinion.cut & (best != N), Q, best)], paced)


def label_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> BeatLabels:
    """`classify_beats`, which also tells paced Q beats from unclassifiable ones.

    Parameters
    ----------
    signal, fs, beats
        As in `classify_beats`.

    Returns
    -------
    BeatLabels
    """
    given = np.asanyarray(signal)
    several = given.ndim == 2 and len(given) > given.shape[1] > 0
    leads = list(given.T[:2]) if several else [given]
    length = len(interpolate_gaps(leads[0], fs)[0])
    places, rows = np.unique(check_beats(beats, length), return_inverse=True)
    if len(places) == 0:
        return BeatLabels(CLASSES[:0].copy(), np.zeros(0, bool))
    first, *others = (_opinion(lead, fs, places) for lead in leads)
    classes, paced = _decide(_joined(first, others[0]) if others else first, detect_af(places / fs))
    return BeatLabels(classes[rows], paced[rows])


def classify_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> np.ndarray:
    """Give each beat its AAMI class: normal, supraventricular, ventricular, fusion or Q.

    Q is a paced beat, or an odd one that the recording's edge or a gap cuts. The model is a small
    network over the sequence of beats, which `python -m training.classifier` trains. It is for
    research, not diagnosis.

    Parameters
    ----------
    signal : array_like of shape (samples,) or (samples, leads)
        In any unit and of either sign, with NaN for gaps. The first lead is ideally lead II. A
        second helps, and further ones are not used.
    fs : float
        The sampling rate in Hz, from 100 to 2,000.
    beats : array_like of shape (beats,)
        The sample indices of all the beats, because each is compared with the others.

    Returns
    -------
    ndarray of shape (beats,)
        "N", "S", "V", "F" or "Q" for each beat.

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
    return label_beats(signal, fs, beats).classes
