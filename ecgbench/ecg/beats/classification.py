"""Beat classification into the classes of ANSI/AAMI EC57."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.special import log_softmax

from ecgbench.ecg.beats.features import beat_features
from ecgbench.ecg.networks import unet
from ecgbench.ecg.rhythm.atrial import detect_af
from ecgbench.ecg.signal.checks import check_beats, check_leads
from ecgbench.ecg.signal.preprocessing import check_rate, interpolate_gaps
from ecgbench.types import Bools, Floats, Ints

CLASSES = np.array(["N", "S", "V", "F", "Q"])
PACED = "/"  # the symbol of a Q beat that is paced
Q, NO_BEAT = 4, 5  # the network's outputs after those of N, S, V and F
QRS_REACH_SECONDS = 0.1  # s on each side of a mark, without which a beat's shape is not known
EDGE_SECONDS = 0.2  # nearer an end of the recording, a beat's P or T wave is lost too
PACING_BEATS = 201  # around each beat, among which the surely paced ones are counted
MIN_PACED_SHARE = 0.04  # of those beats must be surely paced, for any to count as paced
SURELY_PACED_LOG_ODDS = 2.5  # in cross-validation, false paced beats seldom reached this
MAX_BPM = 330  # the classes were learnt up to 300
MIN_RATE_BEATS = 9  # `is_too_fast` needs more beats than this, as a few may be artefacts


class BeatLabels(NamedTuple):
    """What `label_beats` finds.

    Attributes
    ----------
    classes : ndarray of shape (beats,)
        "N", "S", "V", "F" or "Q".
    paced : ndarray of bool of shape (beats,)
        A Q beat that is not paced is unclassifiable.
    cut : ndarray of bool of shape (beats,)
        The beats that an end of the signal has left unclassifiable.
    """

    classes: np.ndarray
    paced: Bools
    cut: Bools


def _predict(lead: ArrayLike, fs: float, beats: Ints) -> tuple[Floats, Floats]:
    """Return the classes' log probabilities, and the probability that the lead shows each beat."""
    x, gaps = interpolate_gaps(lead, fs)
    features = np.ascontiguousarray(beat_features(x, fs, beats).T)
    scores = log_softmax(unet.apply(unet.load("classifier"), features), axis=0)
    shown = 1 - np.exp(scores[NO_BEAT])
    if gaps is not None:
        reach = round(QRS_REACH_SECONDS * fs)
        first, stop = np.searchsorted(np.flatnonzero(gaps), [beats - reach, beats + reach])
        shown[stop - first > reach / 4] = 0  # a lost sample or two leave the shape as it is
    return scores[:NO_BEAT], shown


def _decide(scores: Floats, is_shown: Bools, at_edge: Bools) -> BeatLabels:
    odds, is_whole = scores[Q] - scores[:Q].max(axis=0), is_shown & ~at_edge
    is_sure = is_whole & (odds > SURELY_PACED_LOG_ODDS)
    share = ndimage.uniform_filter1d(is_sure.astype(float), PACING_BEATS)
    paced = (odds > 0) & (share >= MIN_PACED_SHARE)
    classes = CLASSES[scores[:Q].argmax(axis=0)]
    is_unclassifiable = ~is_whole & (classes != "N") & ~paced
    classes[paced | is_unclassifiable] = "Q"
    return BeatLabels(classes, paced, is_unclassifiable & at_edge)


def relabel_in_af(classes: np.ndarray, af: Bools) -> np.ndarray:
    """Return the classes with N for each S in atrial fibrillation, where no beat is premature."""
    return np.where(af & (classes == "S"), "N", classes)


def is_too_fast(beats: Ints | Floats, fs: float) -> bool:
    """Tell whether sorted beats come faster than a person's can, as a mouse's do."""
    return len(beats) > MIN_RATE_BEATS and 60 * fs > MAX_BPM * np.median(np.diff(beats))


def label_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> BeatLabels:
    """Classify beats, and tell paced Q beats from unclassifiable ones.

    Unlike `classify_beats`, it leaves `relabel_in_af` to the caller.

    Parameters
    ----------
    signal, fs, beats
        As in `classify_beats`.

    Returns
    -------
    BeatLabels
    """
    leads, fs = check_leads(signal), check_rate(fs)
    samples, rows = np.unique(check_beats(beats, len(leads)), return_inverse=True)
    if len(samples) == 0:
        return BeatLabels(CLASSES[:0].copy(), *np.zeros((2, 0), bool))
    if is_too_fast(samples, fs):
        return BeatLabels(np.full(len(rows), CLASSES[Q]), *np.zeros((2, len(rows)), bool))
    scores, shown = map(np.array, zip(*(_predict(x, fs, samples) for x in leads.T), strict=True))
    mean = np.average(scores, 0, np.broadcast_to(shown[:, None] + 1e-6, scores.shape))
    at_edge = np.minimum(samples, len(leads) - 1 - samples) < EDGE_SECONDS * fs
    return BeatLabels._make(each[rows] for each in _decide(mean, shown.max(axis=0) > 0.5, at_edge))


def classify_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> np.ndarray:
    """Give each beat its AAMI class: normal, supraventricular, ventricular, fusion or Q.

    Q is a paced beat, or an odd one that noise, a gap or the recording's edge hides. At a median
    rate of over 330 a minute, every beat is Q. No beat is S where `detect_af` finds fibrillation.
    The model is a small network over the sequence of beats. It is for research, not diagnosis.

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
    classes = label_beats(signal, fs, beats).classes
    samples, rows = np.unique(np.asarray(beats, np.int64), return_inverse=True)
    return relabel_in_af(classes, detect_af(samples / fs)[rows]) if "S" in classes else classes
