"""Features that compare each beat with its recording's dominant beat: timing and morphology.

The gains and offsets here only bring each feature to a range of about ±1. The classifier was
trained on these values in this order, so a change to either means training it again.
"""

import math

import numpy as np

from ecgbench.ecg import learned_detection
from ecgbench.ecg.normalisation import normalise
from ecgbench.ecg.preprocessing import running_percentile, windows
from ecgbench.types import Floats, Ints

RATE = 250.0  # Hz
CUTOFF = 39.0  # Hz; stops powerline noise
STEP = 2  # samples between a window's values, which is enough below CUTOFF
START = -0.288  # s from the main peak; before the P wave
STOP = 0.4  # s from the main peak; past the T wave's peak
OFFSETS = np.arange(round(START * RATE), round(STOP * RATE), STEP)


def _column(seconds: float) -> int:
    """The index in a beat's window of a time from its main peak."""
    return round((seconds - START) * RATE / STEP)


P = slice(_column(-0.272), _column(-0.064))
QRS = slice(_column(-0.096), _column(0.128))
T = slice(_column(0.128), _column(STOP))
QRST = slice(QRS.start, T.stop)
AROUND_QRS = slice(_column(-0.144), _column(0.208))  # holds even a wide complex
PR_SEGMENT = slice(_column(-0.128), _column(-0.08))  # the isoelectric reference
# Where the bins of the residual start, in s. They are narrowest over the QRS.
BIN_STARTS = (-0.128, -0.08, -0.048, -0.024, 0.0, 0.024, 0.048, 0.08, 0.128, 0.192, 0.272)

MAX_SHIFT = round(0.048 * RATE)  # samples; R and S may trade places as the main peak
BLOCK = 600  # beats that share one template, which can then follow changes of posture
MAX_CANDIDATES = 100  # beats for a template; comparing them takes quadratic time
SAME_SHAPE = 0.9  # the QRS correlation above which two beats are of one morphology
TYPICAL_QUANTILE = 0.15  # of the distances to the template; low, so that it is a normal beat's
SHORTEST_RR = 0.2  # s; the refractory period
LONGEST_RR = 3  # s; a longer pause says no more about the beat
LOG_RR_GAIN = 4  # makes a beat that is a quarter early about −1
LONG_RR = 0.5  # log ratio to the median interval: 1.65 times as long
MIN_LONG_SHARE = 0.08  # with more long intervals than this, they are the sinus rhythm


def _centred(segments: Floats) -> Floats:
    return segments - segments.mean(axis=-1, keepdims=True)


def _detrended(segments: Floats) -> Floats:
    """Without their mean and slope, which in a P window mostly belong to the T wave before."""
    ramp = np.linspace(-1, 1, segments.shape[-1])
    return _centred(segments) - (segments @ ramp)[..., None] * ramp / (ramp @ ramp)


def _rms(segments: Floats) -> Floats:
    """With a floor, so that its logarithm is finite."""
    return np.sqrt(np.mean(segments**2, axis=-1)) + 1e-3


def _fisher_z(a: Floats, b: Floats) -> Floats:
    """Fisher's transform of the correlation, which is shrunk a little to keep it finite."""
    return np.arctanh(0.98 * np.mean(a * b, axis=-1) / (_rms(a) * _rms(b)))


def _sharpness(segments: Floats) -> Floats:
    """The log ratio of slope to amplitude: high for a narrow complex."""
    return np.log(_rms(np.diff(segments[..., QRS])) / _rms(_centred(segments[..., AROUND_QRS])))


def _template(segments: Floats, pre_rr: Floats, post_rr: Floats) -> Floats:
    """The median of the beats that are not premature and share the commonest narrow shape.

    Ectopic beats are premature, so this finds the sinus beat even where it is outnumbered.
    The intervals are logarithms, so the tolerances are 5% and 2%.
    """
    on_time = (pre_rr > post_rr - 0.05) & (pre_rr >= np.median(pre_rr) - 0.02)
    long = pre_rr > np.median(pre_rr) + LONG_RR
    if pre_rr.max() - np.median(pre_rr) > LONG_RR and np.mean(long) > MIN_LONG_SHARE:
        on_time = long
    candidates = segments[on_time] if on_time.sum() >= 3 else segments
    candidates = candidates[:: 1 + len(candidates) // MAX_CANDIDATES]
    shapes = _centred(candidates[:, QRS])
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9
    similar = shapes @ shapes.T > SAME_SHAPE
    np.fill_diagonal(similar, True)
    best = (np.log(similar.sum(axis=1)) + 2 * _sharpness(candidates)).argmax()
    return np.median(candidates[similar[best]], axis=0)


def _aligned(y: Floats, peaks: Ints, qrs: Floats) -> Ints:
    """Each peak moved to where the template's QRS fits best, if it fits at half size or more."""
    shifted = peaks[:, None] + np.arange(-MAX_SHIFT, MAX_SHIFT + 1)
    fits = windows(y, shifted, OFFSETS[QRS]) @ qrs
    close = fits.max(axis=1) > 0.5 * qrs @ qrs
    return np.where(close, shifted[np.arange(len(peaks)), fits.argmax(axis=1)], peaks)


def _comparison(waves: Floats, template: Floats) -> dict[str, Floats]:
    """One wave of every beat against the same wave of the template."""
    distance = np.log(_rms(waves - template))
    typical = np.quantile(distance, TYPICAL_QUANTILE)
    return {
        "correlation_with_template": _fisher_z(waves, template),
        "correlation_with_previous": _fisher_z(waves, np.roll(waves, 1, axis=0)),
        "amplitude_ratio": np.log(_rms(waves) / _rms(template)),
        "distance": distance + 3,
        "excess_distance": distance - typical,
        "template_snr": np.full(len(waves), np.log(_rms(template)) - typical),
    }


def _morphology_features(y: Floats, peaks: Ints, pre_rr: Floats, post_rr: Floats) -> Floats:
    template = _template(_centred(windows(y, peaks, OFFSETS)), pre_rr, post_rr)
    qrs = _centred(template[QRS])
    scale = np.sign(qrs[np.abs(qrs).argmax()] + 1e-9) * (np.ptp(qrs) + 1e-3)
    segments = _centred(windows(y, _aligned(y, peaks, qrs), OFFSETS)) / scale
    template = template / scale

    sharpness = _sharpness(segments)
    columns = [sharpness, sharpness - _sharpness(template)]
    for wave, prepare in ((P, _detrended), (QRS, _centred), (T, _detrended), (QRST, _centred)):
        columns += _comparison(prepare(segments[:, wave]), prepare(template[wave])).values()
    residual = segments - template
    residual -= residual[:, PR_SEGMENT].mean(axis=1, keepdims=True)
    binned = np.add.reduceat(residual, [_column(start) for start in BIN_STARTS], axis=1)
    return np.column_stack([*columns, np.arcsinh(binned)])


def _timing_features(pre_rr: Floats, post_rr: Floats) -> dict[str, Floats]:
    """From the logarithms of the RR intervals before and after each beat."""
    median_of_9 = running_percentile(pre_rr, 50, 9)
    median_of_61 = running_percentile(pre_rr, 50, 61)
    irregularity = running_percentile(np.abs(post_rr - pre_rr), 50, 31)
    return {
        "pre_rr": pre_rr,
        "pre_over_local": LOG_RR_GAIN * (pre_rr - median_of_9),
        "pre_over_minute": LOG_RR_GAIN * (pre_rr - median_of_61),
        "pre_over_longest": LOG_RR_GAIN * (pre_rr - running_percentile(pre_rr, 90, 61)),
        "pre_over_five_minutes": LOG_RR_GAIN * (pre_rr - running_percentile(pre_rr, 50, 301)),
        "post_over_minute": LOG_RR_GAIN * (post_rr - median_of_61),
        "post_over_pre": LOG_RR_GAIN * (post_rr - pre_rr),
        "irregularity": np.log(irregularity + 0.005) + 3,
        "standardised_prematurity": np.arcsinh((pre_rr - median_of_9) / (irregularity + 0.01)),
    }


def beat_features(x: Floats, fs: float, beats: Ints) -> Floats:
    """The beat classifier's input, which does not depend on the signal's sign and scale.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.
    beats : ndarray of int of shape (beats,)
        Increasing sample indices, at least one.

    Returns
    -------
    float32 ndarray of shape (beats, 46)
        Nine timing features; the QRS's sharpness, and that less the template's; six comparisons
        with the template for each of P, QRS, T and QRST; and eleven bins of the residual.
    """
    log_rr = np.zeros(1)
    if len(beats) > 1:
        log_rr = np.log(np.clip(np.diff(beats) / fs, SHORTEST_RR, LONGEST_RR))
    median = np.median(log_rr)
    pre_rr = np.r_[median, log_rr][: len(beats)]
    post_rr = np.r_[log_rr, median][: len(beats)]

    coarse = normalise(x, fs, learned_detection.RATE, learned_detection.CUTOFF)
    peaks = learned_detection.main_peaks(coarse, beats * (learned_detection.RATE / fs), RATE)
    y = normalise(x, fs, RATE, CUTOFF)
    blocks = np.array_split(np.arange(len(beats)), math.ceil(len(beats) / BLOCK))
    morphology = [_morphology_features(y, peaks[b], pre_rr[b], post_rr[b]) for b in blocks]
    timing = _timing_features(pre_rr, post_rr).values()
    return np.column_stack([*timing, np.vstack(morphology)]).astype(np.float32)
