"""The identity paper's front end: beats and waves from the quadratic spline wavelet.

The paper names the method and no more, so the rules follow Martínez et al. (2004). Departures:
thresholds follow a running RMS instead of blocks of 2¹⁶ samples, the finest scale is not used,
and P and T waves are sought at scale 2⁴ alone, as one pair of slopes.
"""

import math
from typing import NamedTuple

import numpy as np
import pywt
from scipy import ndimage
from scipy import signal as dsp

from ecgbench.ecg.delineation.waves import P_OFF, P_ON, QRS_OFF, QRS_ON, T_OFF, T_ON, WAVE_POINTS
from ecgbench.ecg.signal.normalisation import normalise
from ecgbench.jit import compiled
from ecgbench.types import Floats, Ints

RATE = 250.0  # Hz; at this rate the scales have their published bands
CUTOFF = 110.0  # Hz; just under the Nyquist frequency
SPLINE = pywt.Wavelet("spline", 2 * [[1 / 8, 3 / 8, 3 / 8, 1 / 8], [0, 2, -2, 0]])  # low, high
MARGIN = 32  # samples that keep the ends apart, which the transform joins

# Durations in samples, from seconds.
REFRACTORY = round(0.2 * RATE)  # the ventricles cannot beat again sooner
T_WAVE_DELAY = round(0.36 * RATE)  # a weak candidate this near a beat is its P or T wave
QRS_RADIUS = round(0.12 * RATE)  # from the main peak to the QRS onset, at most
QRS_TAIL = round(0.16 * RATE)  # from the main peak to the QRS offset, at most
MAX_SLOPE_GAP = round(0.04 * RATE)  # between two slopes of one QRS
MIN_ST = round(0.04 * RATE)  # after the QRS, whose own slopes reach this far at scale 2⁴
P_SEARCH = round(0.32 * RATE)  # before the main peak
T_SEARCH = round(0.64 * RATE)  # after the main peak
RMS_WINDOW = round(10 * RATE)  # several beats at any heart rate

DETECTION_THRESHOLD = 1.5  # times the running RMS


class _Thresholds(NamedTuple):
    significant: float  # the smallest slope of the wave, in units of the beat's RMS slope
    onset: float  # the fraction of its first slope at which it starts
    offset: float  # the fraction of its last slope at which it ends


P_THRESHOLDS = _Thresholds(significant=0.02, onset=0.5, offset=0.9)
T_THRESHOLDS = _Thresholds(significant=0.03, onset=0.25, offset=0.4)


def transform(y: Floats) -> dict[int, Floats]:
    """Return the transform at 2², 2³ and 2⁴ by exponent, without its delay: smoothed slopes."""
    padded = np.pad(y, (MARGIN, MARGIN + -len(y) % MARGIN), "edge").astype(float)
    details = pywt.swt(padded, SPLINE, 4, trim_approx=True)
    starts = {k: MARGIN + 1 - 2 ** (k - 1) for k in (2, 3, 4)}
    return {k: details[-k][start:][: len(y)].astype(y.dtype) for k, start in starts.items()}


def _relative_modulus(slopes: Floats) -> Floats:
    """Return the largest modulus nearby, in units of the running RMS."""
    power = ndimage.uniform_filter1d(slopes**2, RMS_WINDOW, mode="reflect")
    return ndimage.maximum_filter1d(np.abs(slopes), 21) / np.sqrt(np.maximum(power, 1e-4))


@compiled
def _accept(positions: Ints, strengths: Floats) -> Ints:
    """Keep strong candidates that are no P or T wave, with a search-back in long intervals."""
    kept = [0][:0]  # empty, of a type that numba can infer
    interval = RATE  # the running mean RR interval, in samples
    for i in range(len(positions)):
        if strengths[i] < DETECTION_THRESHOLD:
            continue
        if kept:
            last = kept[-1]
            if (
                positions[i] - positions[last] < T_WAVE_DELAY
                and strengths[i] < 0.6 * strengths[last]
            ):
                continue
            if (
                positions[i] - positions[last] < T_WAVE_DELAY
                and strengths[last] < 0.75 * strengths[i]
            ):
                kept[-1] = i  # the last one was this beat's P wave
                continue
            if positions[i] - positions[last] > 1.5 * interval:
                best, threshold = -1, DETECTION_THRESHOLD / 2
                for j in range(last + 1, i):
                    if strengths[j] > threshold and positions[j] - positions[last] > T_WAVE_DELAY:
                        best, threshold = j, strengths[j]
                if best >= 0:
                    kept.append(best)
            interval += 0.125 * (min(positions[i] - positions[kept[-1]], 2 * RATE) - interval)
        kept.append(i)
    return np.array(kept)


def detect(x: Floats, fs: float) -> Ints:
    """Detect zero crossings between modulus maxima that stand out at scales 2², 2³ and 2⁴.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.

    Returns
    -------
    ndarray of int of shape (beats,)
        The sample indices of the main QRS peaks.
    """
    y = normalise(x, fs, RATE, CUTOFF)
    scales = transform(y)
    slopes = scales[3]
    crossings = np.flatnonzero(slopes[:-1] * slopes[1:] < 0) + 1
    strength = np.cbrt(math.prod(map(_relative_modulus, scales.values())))
    # Of the crossings in one complex, the main peak has the steepest slopes on both sides.
    sides = np.abs(ndimage.uniform_filter1d(slopes, 7, mode="nearest"))
    rank = np.zeros(len(y))
    rank[crossings] = sides[(crossings - 4).clip(0)] + sides[(crossings + 3).clip(max=len(y) - 1)]
    positions = dsp.find_peaks(rank, distance=REFRACTORY)[0]
    return np.rint(positions[_accept(positions, strength[positions])] * (fs / RATE)).astype(
        np.int64
    )


@compiled
def _boundary(slopes: Floats, start: int, limit: int, fraction: float) -> int:
    """Follow a modulus maximum towards `limit`, until it falls to `fraction` or turns up again."""
    step, at = (1 if limit > start else -1), start
    while at != limit and abs(slopes[at]) > fraction * abs(slopes[start]):
        if abs(slopes[at + step]) > abs(slopes[at]) or slopes[at + step] * slopes[start] < 0:
            break
        at += step
    return at


@compiled
def _qrs_boundary(
    slopes: Floats, peak: int, limit: int, significant: float, fraction: float
) -> int:
    """Follow the significant slopes away from the peak, to the boundary after the last of them."""
    step, outer = (1 if limit > peak else -1), peak
    threshold = significant * np.abs(slopes[max(peak - QRS_RADIUS, 0) : peak + QRS_RADIUS]).max()
    for at in range(peak + step, limit, step):
        if outer != peak and abs(at - outer) > MAX_SLOPE_GAP:
            break
        size = abs(slopes[at])
        if size > threshold and size >= abs(slopes[at - 1]) and size >= abs(slopes[at + 1]):
            outer = at
    return _boundary(slopes, outer, limit, fraction)


@compiled
def _p_or_t_wave(
    slopes: Floats, first: int, last: int, rms: float, thresholds: _Thresholds, out: Floats
) -> None:
    """Fill `out` with the onset, peak and end of the wave whose two adjacent slopes are largest."""
    previous = rise = fall = -1
    best = 0.0
    threshold = thresholds.significant * rms
    for at in range(first + 1, last):
        size = abs(slopes[at])
        if size < threshold or size < abs(slopes[at - 1]) or size < abs(slopes[at + 1]):
            continue
        opposite = previous >= 0 and slopes[at] * slopes[previous] < 0
        if opposite and size + abs(slopes[previous]) > best:
            rise, fall, best = previous, at, size + abs(slopes[previous])
        if previous < 0 or opposite or size > abs(slopes[previous]):
            previous = at
    if rise >= 0:
        out[0] = _boundary(slopes, rise, first, thresholds.onset)
        out[1] = rise + np.abs(slopes[rise:fall]).argmin()
        out[2] = _boundary(slopes, fall, last, thresholds.offset)


@compiled
def _waves(fine: Floats, coarse: Floats, beats: Ints) -> Floats:
    points = np.full((len(beats), len(WAVE_POINTS)), np.nan)
    end = len(fine) - 1
    for b, beat in enumerate(beats):
        pre_rr = beat - beats[b - 1] if b else int(RATE)
        post_rr = beats[b + 1] - beat if b + 1 < len(beats) else int(RATE)
        onset = _qrs_boundary(fine, beat, max(beat - min(QRS_RADIUS, pre_rr // 2), 0), 0.06, 0.06)
        offset = _qrs_boundary(
            fine, beat, min(beat + min(QRS_TAIL, post_rr // 2), end), 0.09, 0.125
        )
        points[b, QRS_ON], points[b, QRS_OFF] = onset, offset
        rms = np.sqrt(np.mean(coarse[max(beat - pre_rr // 2, 0) : beat + post_rr // 2 + 1] ** 2))
        first = max(
            beat - min(P_SEARCH, int(0.4 * pre_rr)), int(points[b - 1, QRS_OFF]) if b else 0
        )
        _p_or_t_wave(coarse, first, onset - 1, rms, P_THRESHOLDS, points[b, P_ON : P_OFF + 1])
        last = min(beat + min(T_SEARCH, int(0.7 * post_rr)), end)
        _p_or_t_wave(coarse, offset + MIN_ST, last, rms, T_THRESHOLDS, points[b, T_ON:])
        if b and points[b - 1, T_OFF] > onset:
            points[b - 1, T_ON:] = np.minimum(points[b - 1, T_ON:], onset)
    return points


def delineate(x: Floats, fs: float, beats: Ints) -> Floats:
    """Delineate the QRS at scale 2², then P and T at scale 2⁴ in windows around it.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.
    beats : ndarray of int of shape (beats,)
        Increasing sample indices of the main peaks.

    Returns
    -------
    ndarray of shape (beats, 8)
        The `WAVE_POINTS` in samples, NaN where a wave is absent.
    """
    y = normalise(x, fs, RATE, CUTOFF)
    positions = np.rint(beats * (RATE / fs)).astype(np.int64).clip(max=len(y) - 1)
    scales = transform(y)
    return _waves(scales[2], scales[4], positions) * (fs / RATE)
