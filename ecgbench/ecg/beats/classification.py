"""Beat classification into the classes of ANSI/AAMI EC57."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.special import log_softmax

from ecgbench.ecg.beats.features import QRS_AMPLITUDE, QRS_DISTANCE, QRS_SNR, beat_features
from ecgbench.ecg.detection import marks
from ecgbench.ecg.detection.marks import steepest_slopes
from ecgbench.ecg.networks import unet
from ecgbench.ecg.rhythm.atrial import detect_af
from ecgbench.ecg.signal.checks import check_beats, check_leads
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import check_rate, interpolate_gaps, running_percentile
from ecgbench.types import Bools, Floats, Ints

CLASSES = np.array(["N", "S", "V", "F", "Q"])
Q = 4  # its index there
QRS_REACH_SECONDS = 0.1  # s on each side of a mark, without which a beat's shape is not known
EDGE_SECONDS = 0.2  # nearer an end of the recording, a beat's P or T wave is lost too
# The second lead's weight rises from 0 to 1 between these log ratios of its dominant QRS to noise.
USELESS_SNR, CLEAN_SNR = 0.3, 1.3
MIN_AMPLITUDE = 0.1  # of the dominant QRS; where a beat is smaller, the lead is off
MIN_CONTRAST = 1.5  # the slope at a beat over that before it; 99% of DS1's second leads have more
LOCAL_BEATS = 9  # beats over which a local SNR is the median, so that an ectopic beat is no noise
PACING_BEATS = 201
MIN_PACED_SHARE = 0.04  # of those that are surely paced; with fewer, none is taken for paced
SURELY_PACED_LOG_ODDS = 2.5  # in cross-validation, false paced beats seldom reached this
MAX_BPM = 330  # the classes were learnt up to 300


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


class _Prediction(NamedTuple):
    """The classifier's output for each beat of one lead."""

    scores: Floats  # (classes, beats): log probabilities
    snr: Floats  # the log ratio of the dominant QRS to the noise in the beat's block
    local_snr: Floats  # the same for the beats around it, which a run of ectopic ones lowers too
    truncated: Bools  # whether the recording's edge or a gap takes part of the beat
    lead_off: Bools  # whether the lead shows no QRS there


def _shows_beats(x: Floats, fs: float, beats: Ints) -> Bools:
    """Tell whether the lead is steeper at the beats than between them, as mains hum is not."""
    z, peaks = resample(x, fs, marks.RATE, marks.CUTOFF), beats * (marks.RATE / fs)
    between = peaks - np.diff(peaks, prepend=0) / 2
    is_steeper = steepest_slopes(z, peaks) > MIN_CONTRAST * steepest_slopes(z, between)
    return running_percentile(is_steeper.astype(float), 50, LOCAL_BEATS) > 0


def _predict(lead: ArrayLike, fs: float, beats: Ints) -> _Prediction:
    x, gaps = interpolate_gaps(lead, fs)
    features = np.ascontiguousarray(beat_features(x, fs, beats).T)
    scores = log_softmax(unet.apply(unet.load("classifier"), features), axis=0)
    reach = round(QRS_REACH_SECONDS * fs)
    truncated = (beats < EDGE_SECONDS * fs) | (beats >= len(x) - EDGE_SECONDS * fs)
    if gaps is not None:
        # A lost sample or two leave the shape as it is.
        first, stop = np.searchsorted(np.flatnonzero(gaps), [beats - reach, beats + reach])
        truncated |= stop - first > reach / 4
    snr, distance = features[[QRS_SNR, QRS_DISTANCE]]
    local_snr = running_percentile(snr - distance, 50, LOCAL_BEATS)
    lead_off = (features[QRS_AMPLITUDE] < np.log(MIN_AMPLITUDE)) | ~_shows_beats(x, fs, beats)
    return _Prediction(scores, snr, local_snr, truncated, lead_off)


def _paced_odds(scores: Floats) -> Floats:
    return scores[Q] - scores[:Q].max(axis=0)


def _fuse(first: _Prediction, second: _Prediction) -> _Prediction:
    """Weigh in the second lead as far as it is clean, so a flat or noisy one changes nothing."""
    weight = np.interp(second.snr, [USELESS_SNR, CLEAN_SNR], [0, 1])
    noisy = (second.local_snr < USELESS_SNR) & (first.local_snr > CLEAN_SNR)
    weight[second.truncated | second.lead_off | noisy] = 0
    mean = (first.scores + weight * second.scores) / (1 + weight)
    replaces = (first.truncated | first.lead_off) & (weight == 1)
    scores = np.where(replaces, second.scores, mean)
    # A spike may show in one lead only, so the second does not outvote the first on pacing.
    first_odds = np.where(first.lead_off & replaces, -np.inf, _paced_odds(first.scores))
    scores[Q] = scores[:Q].max(axis=0) + np.maximum(_paced_odds(scores), first_odds)
    return first._replace(scores=scores, truncated=first.truncated & ~replaces)


def relabel_in_af(classes: np.ndarray, af: Bools) -> np.ndarray:
    """Return the classes with N for each S in atrial fibrillation, where no beat is premature."""
    return np.where(af & (classes == "S"), "N", classes)


def _decide(prediction: _Prediction) -> BeatLabels:
    odds = _paced_odds(prediction.scores)
    share = ndimage.uniform_filter1d((odds > SURELY_PACED_LOG_ODDS).astype(float), PACING_BEATS)
    paced = (odds > 0) & (share >= MIN_PACED_SHARE)
    classes = CLASSES[prediction.scores[:Q].argmax(axis=0)]
    classes[paced | (prediction.truncated & (classes != "N"))] = "Q"
    return BeatLabels(classes, paced)


def is_too_fast(beats: Ints | Floats, fs: float) -> bool:
    """Tell whether sorted beats come faster than a person's can, as a mouse's do."""
    return len(beats) > LOCAL_BEATS and 60 * fs > MAX_BPM * np.median(np.diff(beats))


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
        return BeatLabels(CLASSES[:0].copy(), np.zeros(0, bool))
    if is_too_fast(samples, fs):
        return BeatLabels(np.full(len(rows), CLASSES[Q]), np.zeros(len(rows), bool))
    first, *others = (_predict(lead, fs, samples) for lead in leads.T)
    prediction = _fuse(first, others[0]) if others else first
    return BeatLabels._make(each[rows] for each in _decide(prediction))


def classify_beats(signal: ArrayLike, fs: float, beats: ArrayLike) -> np.ndarray:
    """Give each beat its AAMI class: normal, supraventricular, ventricular, fusion or Q.

    Q is a paced beat, or an odd one that the recording's edge or a gap cuts. At a median rate of
    over 330 a minute, every beat is Q. The model is a small network over the sequence of beats,
    which `python -m training.classifier` trains. It is for research, not diagnosis.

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
    samples, rows = np.unique(np.asarray(beats), return_inverse=True)
    return relabel_in_af(classes, detect_af(samples / fs)[rows]) if "S" in classes else classes
