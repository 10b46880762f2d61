"""Normalisation of a lead's sampling rate, baseline, QRS amplitude and polarity."""

import math
from functools import lru_cache

import numpy as np

from ecgbench.jit import compiled, vectorised
from ecgbench.types import Floats

PHASES = 64  # fractional delays in the resampler's table
KAISER_BETA = 5  # about 50 dB of stop-band attenuation
CHUNK = 2048  # samples made at a time, so that their input stays in the cache
KERNEL_SECONDS = 0.17  # gives a transition band of about 20 Hz
BLOCK_SECONDS = 1.28  # long enough to hold a beat at most heart rates
NEIGHBOURS = 3  # blocks on each side that set the gain
QRS_HALF_WIDTH = 0.04  # s; the lag at which a second difference responds most to a QRS
GAIN_LIMIT = 10  # times the record's median gain, so that a pause is not amplified into beats


@lru_cache(maxsize=256)
def _kernels(fs: float, cutoff: float) -> Floats:
    """A Kaiser-windowed sinc at each fractional delay."""
    half = math.ceil(KERNEL_SECONDS * fs / 16) * 8
    offsets = np.arange(1 - half, half + 1) - np.arange(PHASES + 1)[:, None] / PHASES
    taper = np.clip(1 - (2 * offsets / (KERNEL_SECONDS * fs)) ** 2, 0, None)
    kernels = np.sinc(2 * min(cutoff / fs, 0.5) * offsets) * (
        np.i0(KAISER_BETA * np.sqrt(taper)) - 1
    )
    return (kernels / kernels.sum(axis=1, keepdims=True)).astype(np.float32)


@vectorised
def _extended(x: Floats, i: int, period: int) -> float:
    """x[i]. Each end repeats its outer `period`, which holds whole cycles of 50 and 60 Hz."""
    end, inward = (0, period) if i < 0 else (len(x) - 1, -period)
    repeats = -(-abs(i - end) // period)
    return x[i + repeats * inward] + repeats * (x[end] - x[end + inward])


@vectorised
def _resample(x: Floats, kernels: Floats, step: float, length: int, period: int) -> Floats:
    taps = kernels.shape[1]
    offset = np.median(x[:: len(x) // 16 + 1])  # single precision has no digits to spare for it
    y, window = np.empty(length, np.float32), np.empty(int(CHUNK * step) + taps + 2, np.float32)
    for start in range(0, length, CHUNK):
        chunk, origin = y[start : start + CHUNK], int(start * step)
        first, count = origin + 1 - taps // 2, int(len(chunk) * step) + taps + 2
        source, target = x[max(first, 0) : first + count], window[max(-first, 0) :]
        for i in range(len(source)):
            target[i] = source[i] - offset
        for i in range(-first):
            window[i] = _extended(x, first + i, period) - offset
        for i in range(len(x) - first, count):
            window[i] = _extended(x, first + i, period) - offset
        for i in range(len(chunk)):
            position = (start + i) * step - origin
            whole = np.uint64(position)
            phase, total = np.uint64((position - whole) * PHASES + 0.5), np.float32(0)
            for k in range(np.uint64(taps)):
                total += kernels[phase, k] * window[whole + k]
            chunk[i] = total
    return y


def resample(x: Floats, fs: float, rate: float, cutoff: float) -> Floats:
    """Low-pass filter and resample a lead with a windowed sinc.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.
    rate, cutoff : float
        The result's sampling rate and bandwidth, in Hz.

    Returns
    -------
    float32 ndarray of shape (about samples × rate / fs,)
        In the unit of x, up to a constant offset.
    """
    if len(x) < 2:
        return np.zeros(len(x), np.float32)
    length, period = int((len(x) - 1) * rate / fs) + 1, min(round(fs / 10), len(x) - 1)
    return _resample(x, _kernels(fs, cutoff), fs / rate, length, period)


@vectorised
def _remove_baseline(y: Floats, width: int) -> None:
    """Subtract a line through the smoothed means of blocks of `width` samples."""
    count = -(-len(y) // width)
    means = np.empty(count + 4)
    for b in range(count):
        block = y[max(0, min(b * width, len(y) - width)) : (b + 1) * width]
        means[b + 2] = block.sum() / len(block)
    means[:2], means[-2:] = means[2], means[-3]
    knots = (means[:-3] + 2 * means[1:-2] + 2 * means[2:-1] + means[3:]) / 6
    for b in range(count):
        block = y[b * width : (b + 1) * width]
        start, slope = np.float32(knots[b]), np.float32((knots[b + 1] - knots[b]) / width)
        for i in range(len(block)):
            block[i] -= start + slope * np.float32(i)


@vectorised
def _peak_curvature(block: Floats, lag: int) -> float:
    """The largest second difference over `lag` samples either way, or 0 if it is only rounding."""
    before, middle, after = block, block[lag:], block[2 * lag :]
    largest = np.float32(0)
    for i in range(0, len(after)):
        largest = max(largest, abs(middle[i] + middle[i] - before[i] - after[i]))
    return float(largest) / 2 if largest > 1e-5 * (abs(block[0]) + abs(block[-1])) else 0.0


@compiled
def qrs_amplitudes(y: Floats, rate: float) -> Floats:
    """The typical QRS amplitude around each block of BLOCK_SECONDS, in the unit of y.

    It is a running median, which ignores a spike and follows a step at once. Flat blocks do not
    count; if all are flat, the amplitudes are infinite.
    """
    width, lag = round(BLOCK_SECONDS * rate), round(QRS_HALF_WIDTH * rate)
    peaks = np.empty(-(-len(y) // width))
    for b in range(len(peaks)):
        start = max(0, min(b * width, len(y) - width) - lag)
        peaks[b] = _peak_curvature(y[start : start + width + 2 * lag], lag)
    active = np.flatnonzero(peaks)
    if len(active) == 0:
        return np.full(len(peaks), np.inf)
    peaks, floor = peaks[active], np.median(peaks[active]) / GAIN_LIMIT
    amplitudes, span = np.full(-(-len(y) // width), floor), 2 * NEIGHBOURS + 1
    for b in range(len(active)):
        first = max(0, min(b - NEIGHBOURS, len(active) - span))
        near = peaks[first : first + span]
        for candidate in near:  # the upper median, without the cost of sorting
            below = 0
            for other in near:
                below += other < candidate
            if below <= len(near) // 2:
                amplitudes[active[b]] = max(amplitudes[active[b]], candidate)
    for b in range(len(active) - 1):
        amplitudes[active[b] + 1 : active[b + 1]] = amplitudes[active[b]]
    amplitudes[: active[0]], amplitudes[active[-1] :] = (
        amplitudes[active[0]],
        amplitudes[active[-1]],
    )
    return amplitudes


@vectorised
def _scale(y: Floats, amplitudes: Floats, width: int) -> None:
    """Divide by the amplitudes, compress outliers, and turn the main deflection upwards."""
    skew = 0.0
    for b in range(len(amplitudes)):
        block = y[b * width : (b + 1) * width]
        gain = np.float32(1 / amplitudes[b])
        cubes = np.float32(0)
        for i in range(len(block)):
            value = block[i] * gain
            block[i] = value / (np.float32(1) + np.float32(0.2) * abs(value))
            cubes += block[i] * block[i] * block[i]
        skew += math.tanh(10 * cubes)  # a vote, so that no block outweighs the rest
    if skew < 0:
        for i in range(len(y)):
            y[i] = -y[i]


def normalise(x: Floats, fs: float, rate: float, cutoff: float) -> Floats:
    """Resample a lead, remove its baseline, and scale its QRS complexes to about +1.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.
    rate, cutoff : float
        The result's sampling rate and bandwidth, in Hz.

    Returns
    -------
    float32 ndarray of shape (about samples × rate / fs,)
        Without a unit, and independent of the sign, scale and offset of x.
    """
    return normalise_in_place(resample(x, fs, rate, cutoff), rate)


def normalise_in_place(y: Floats, rate: float) -> Floats:
    """The steps of `normalise` after `resample`, whose result at `rate` Hz is overwritten."""
    amplitudes = qrs_amplitudes(y, rate)
    _remove_baseline(y, round(BLOCK_SECONDS * rate / 4))
    _scale(y, amplitudes, round(BLOCK_SECONDS * rate))
    return y
