"""What a resting ECG's dominant beat measures over all twelve leads."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.ecg.delineation import network as delineator
from ecgbench.ecg.delineation.waves import P_OFF, P_ON, QRS_OFF, QRS_ON, T_OFF, WAVE_POINTS
from ecgbench.ecg.detection import network as detector
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import interpolate_gaps, median
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT, LEADS, check_twelve
from ecgbench.types import Floats, Ints

RATE = delineator.RATE
CUTOFF = 100.0  # Hz
MS = 1000 / RATE  # in a sample
BEFORE, AFTER = 130, 210  # samples of a median beat around its QRS; the delineator's reach
QRS = np.arange(-20, 21)  # samples in which beats are compared
SHIFTS = np.arange(-12, 13)  # samples by which a beat may be moved onto the others
VOTERS = [1, 7, 10]  # II, V2 and V5 look along three axes, so a QRS shows in two of them
SAME_BEAT = 0.12 * RATE  # samples between the peaks of one QRS in two leads, at most
MIN_CORRELATION = 0.85  # between beats of one shape
MAX_BEATS = 200  # that are compared in pairs
ISOELECTRIC = np.arange(-5, 0)  # samples from the QRS onset
ST_DELAY = round(0.06 * RATE)  # samples after the J point
# A wave starts in one lead before the others, and ends in one after them. These quantiles over
# the leads come near that, and leave out a stray mark.
QUANTILES = {P_ON: 0.25, P_OFF: 0.75, QRS_ON: 0.25, QRS_OFF: 0.75, T_OFF: 0.75}
MIN_LEADS = 4  # of the eight independent ones, that must show a wave
MIN_R = 0.03  # mV; until a complex rises so high, its dip is a Q wave
WAVES = ("p", "q", "r", "s", "st", "t")
GLOBAL = (
    "heart_rate",
    "qrs_axis",
    "pr_ms",
    "qrs_ms",
    "qt_ms",
    "qtc_fridericia_ms",
    "qtc_bazett_ms",
)
NAMES = pd.Index([*GLOBAL, *(f"{wave}_{lead}" for wave in WAVES for lead in LEADS)])


class MedianBeat(NamedTuple):
    """The dominant beat of twelve leads, at `RATE`."""

    mv: Floats  # (12, BEFORE + AFTER), from the level just before the QRS
    points: Floats  # the `WAVE_POINTS` of `QUANTILES` as indices of `mv`; NaN if absent
    rr: float  # s; the mean over all beats
    noise: Floats  # (12,) in mV; the median distance of a single beat from it, near the QRS

    def between(self, first: int, last: int) -> Floats:
        """Return the leads from one wave point to another, or NaN if either is absent."""
        start, stop = self.points[[first, last]]
        if not start < stop:
            return np.full((len(LEADS), 1), np.nan)
        return self.mv[:, round(start) : round(stop) + 1]


def _cut(leads: Floats, beats: Ints, offsets: Ints) -> Floats:
    """Return (leads, *beats.shape, offsets); the first and last samples go on beyond the ends."""
    return leads.take(beats[..., None] + offsets, axis=1, mode="clip")


def _find_beats(leads: Floats) -> Ints:
    """Return the beats that at least two of the `VOTERS` show."""
    peaks = np.sort(np.concatenate([detector.unet(leads[i], RATE) for i in VOTERS]))
    groups = np.split(peaks, np.flatnonzero(np.diff(peaks) > SAME_BEAT) + 1)
    return np.array([group[len(group) // 2] for group in groups if len(group) > 1], np.int64)


def _shapes(leads: Floats, beats: Ints) -> Floats:
    """Return each QRS over all leads as a unit vector, of shape (*beats.shape, values)."""
    cut = np.moveaxis(_cut(leads, beats, QRS[::2]), 0, -2)
    cut = (cut - cut.mean(axis=-1, keepdims=True)).reshape(*beats.shape, -1)
    return cut / (np.linalg.norm(cut, axis=-1, keepdims=True) + 1e-9)


def _dominant(leads: Floats, beats: Ints) -> Ints:
    """Return the beats of the commonest shape, aligned. An early beat counts for less."""
    rr = np.diff(beats)
    weights, beats = np.append(median(rr), rr)[:MAX_BEATS], beats[:MAX_BEATS]
    leads = leads / (leads.std(axis=1, keepdims=True) + 1e-9)  # so that loud noise does not lead
    shifted = _shapes(leads, beats[:, None] + SHIFTS)
    correlations = shifted @ shifted[:, len(SHIFTS) // 2].T  # (beat, shift, template)
    best = correlations.max(axis=1)
    template = np.argmax(weights @ (best * (best > MIN_CORRELATION)))
    aligned = beats + SHIFTS[correlations[..., template].argmax(axis=1)]
    likeness = best[:, template]  # in noise no two beats are alike, and the better half is taken
    is_alike = likeness > MIN_CORRELATION
    return aligned[is_alike if is_alike.sum() > 2 else likeness >= median(likeness)]


def _lead_points(lead: Floats, beats: Ints, dominant: Ints) -> Floats:
    """Return the median `WAVE_POINTS` of one lead, in samples from its dominant beats."""
    qrs = median(lead.take(dominant[:, None] + QRS, mode="clip").T)
    peak = QRS[np.abs(qrs - (qrs[0] + qrs[-1]) / 2).argmax()]
    own = np.abs(beats - dominant[:, None]).argmin(axis=1)
    peaks = beats.copy()
    peaks[own] = (dominant + peak).clip(0, len(lead) - 1)
    offsets = np.sort(delineator.unet(lead, RATE, peaks)[own] - dominant[:, None], axis=0)
    found = np.isfinite(offsets).sum(axis=0)
    middle = np.take_along_axis(offsets, np.array([(found - 1) // 2, found // 2]), axis=0)
    return np.where(2 * found >= len(dominant), middle.mean(axis=0), np.nan)


def median_beat(signal: ArrayLike, fs: float) -> MedianBeat | None:
    """Find the dominant beat and its waves. Without two beats there is none."""
    filled = [interpolate_gaps(lead, fs)[0] for lead in check_twelve(signal).T]
    if len(filled[0]) < fs:
        return None
    leads = np.array([resample(lead, fs, RATE, CUTOFF) for lead in filled])
    if len(beats := _find_beats(leads)) < 2:
        return None
    dominant = _dominant(leads[INDEPENDENT], beats)
    by_lead = np.array([_lead_points(leads[i], beats, dominant) for i in INDEPENDENT])
    points = np.full(len(WAVE_POINTS), np.nan)
    for point, quantile in QUANTILES.items():
        if len(known := np.sort(by_lead[np.isfinite(by_lead[:, point]), point])) >= MIN_LEADS:
            points[point] = np.interp(quantile * (len(known) - 1), range(len(known)), known)
    if np.isnan(points[QRS_ON]):
        return None
    # A line through the levels before each QRS takes out wander, and unlike a filter spares ST.
    onsets = dominant + round(points[QRS_ON])
    levels, samples = _cut(leads, onsets, ISOELECTRIC).mean(axis=2), np.arange(leads.shape[1])
    leads -= np.array([np.interp(samples, onsets, level) for level in levels])
    single = _cut(leads, dominant, np.arange(-BEFORE, AFTER))
    mv = median(single.swapaxes(1, 2)).astype(float)
    errors = np.abs(single[..., BEFORE + 2 * QRS] - mv[:, None, BEFORE + 2 * QRS])
    noise = median(errors.reshape(len(LEADS), -1))
    points = (points + BEFORE).clip(0, BEFORE + AFTER - 1)
    return MedianBeat(mv, points, np.diff(beats).mean() / RATE, noise)


def _extreme(waves: Floats) -> Floats:
    """Return each lead's value furthest from zero."""
    high, low = waves.max(axis=1), waves.min(axis=1)
    return np.where(high >= -low, high, low)


def _amplitudes(beat: MedianBeat) -> list[Floats]:
    """Return each of the `WAVES` in every lead. A complex with no R is one deep Q."""
    qrs, p, after = (
        beat.between(*ends) for ends in ((QRS_ON, QRS_OFF), (P_ON, P_OFF), (QRS_OFF, T_OFF))
    )
    r = qrs.max(axis=1).clip(min=0)
    has_risen = np.maximum.accumulate(qrs, axis=1) > MIN_R
    q, s = (np.where(part, qrs, 0).min(axis=1).clip(max=0) for part in (~has_risen, has_risen))
    st = beat.mv.take(round(np.nan_to_num(beat.points[QRS_OFF])) + ST_DELAY, axis=1, mode="clip")
    t = _extreme(after[:, min(ST_DELAY, after.shape[1] - 1) :])
    return [_extreme(p - p[:, :1]), q, r, s, st, t]


def measure_beat(beat: MedianBeat | None) -> pd.Series:
    """Return `measure`'s result for a median beat."""
    if beat is None:
        return pd.Series(np.nan, NAMES)
    i, _, _, _, _, avf = beat.between(QRS_ON, QRS_OFF)[:6].sum(axis=1)
    axis = np.degrees(np.arctan2(2 * avf, np.sqrt(3) * i))  # aVF is √3/2 as sensitive as I
    pr, qrs, qt = MS * (beat.points[[QRS_ON, QRS_OFF, T_OFF]] - beat.points[[P_ON, QRS_ON, QRS_ON]])
    values = [60 / beat.rr, axis, pr, qrs, qt, qt / np.cbrt(beat.rr), qt / np.sqrt(beat.rr)]
    return pd.Series(np.concatenate([values, *_amplitudes(beat)]), NAMES)


def measure(signal: ArrayLike, fs: float) -> pd.Series:
    """Measure a resting ECG's rate, axis, intervals and amplitudes on its median dominant beat.

    Parameters
    ----------
    signal : array_like of shape (samples, 12)
        In mV: I, II, III, aVR, aVL, aVF, V1 to V6. NaN marks a gap.
    fs : float
        The sampling rate in Hz, from 100 to 2,000.

    Returns
    -------
    Series of 79 floats
        `heart_rate` a minute; `qrs_axis` in degrees from -180 to 180, by the net QRS areas;
        `pr_ms`, `qrs_ms`, `qt_ms`, `qtc_fridericia_ms` and `qtc_bazett_ms`; and signed amplitudes
        in mV such as `r_V5`, for `p`, `q`, `r`, `s`, `st` (60 ms after the QRS) and `t` in each
        lead. What cannot be measured, such as PR with no P wave, is NaN.
    """
    return measure_beat(median_beat(signal, fs))
