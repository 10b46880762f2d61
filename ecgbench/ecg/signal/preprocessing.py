"""Preprocessing: interpolating a signal's gaps, filtering it, and cutting windows from it."""

import numbers
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy import signal as dsp

from ecgbench.ecg.signal.checks import check_lead
from ecgbench.ecg.signal.gaps import bridge, find_gaps
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats, Ints

MIN_RATE = 100  # Hz; the detector's own rate
MAX_RATE = 2000  # Hz; the highest that is tested
NOTCH_QUALITY = 30  # centre frequency over bandwidth, so a notch is about 2 Hz wide
MAINS = (50.0, 60.0)  # Hz; the powerline frequencies in use


def check_rate(fs: float, highest: int = MAX_RATE) -> float:
    """Return the sampling rate in Hz as a float, or an `InputError` if it is out of range."""
    if not isinstance(fs, numbers.Real) or not MIN_RATE <= fs <= highest:
        shown = fs if isinstance(fs, numbers.Real) else type(fs).__name__
        raise InputError(f"fs must be a sampling rate from {MIN_RATE} to {highest} Hz, not {shown}")
    return float(fs)


def interpolate_gaps(signal: ArrayLike, fs: float) -> tuple[Floats, Bools | None]:
    """Check a signal, and interpolate linearly across its gaps.

    Parameters
    ----------
    signal : array_like of shape (samples,)
        One lead. NaN, infinite and masked values are gaps, as are fill values and a held value.
    fs : float
        The sampling rate in Hz, from 100 to 2,000.

    Returns
    -------
    x : ndarray of shape (samples,)
        Finite floats, in the signal's unit. All zero if the whole signal is a gap.
    gaps : ndarray of bool of shape (samples,), or None
        Which samples were interpolated; None if there were none.
    """
    check_rate(fs)
    x = check_lead(signal)
    gaps = find_gaps(x, fs)
    return bridge(x, gaps), gaps


def zero_phase(sections: Floats, x: Floats, fs: float) -> Floats:
    """Filter forwards and backwards, with three mirrored seconds at each end to settle in."""
    return dsp.sosfiltfilt(sections, x, padtype="even", padlen=min(len(x) - 1, round(3 * fs)))


@lru_cache(maxsize=64)
def butterworth(fs: float, low: float, high: float | None = None, order: int = 4) -> Floats:
    """Design a band-pass, or a high-pass where `high` is absent or out of reach."""
    if high is None or high >= fs / 2:
        return dsp.butter(order, low, "highpass", fs=fs, output="sos")
    return dsp.butter(order, [low, high], "bandpass", fs=fs, output="sos")


def notch_section(frequency: float, fs: float) -> Floats:
    """Return the (1, 6) second-order section of a notch at `frequency` Hz."""
    return np.concatenate(dsp.iirnotch(frequency, NOTCH_QUALITY, fs))[None]


def band_pass(x: Floats, fs: float, low: float = 0.5, high: float | None = 40) -> Floats:
    """Apply a zero-phase Butterworth from `low` to `high` Hz; a high-pass if `high` is None."""
    return zero_phase(butterworth(fs, low, high), x, fs)


def median(values: Floats) -> Floats:
    """Return `np.median` along the last axis, five times as fast on short rows without NaN."""
    ranked, count = np.sort(values), values.shape[-1]
    return (ranked[..., count // 2] + ranked[..., (count - 1) // 2]) / 2


def running_percentile(x: Floats, percentile: float, size: int) -> Floats:
    """Return the percentile of the odd `size` values around each, mirrored at the ends.

    scipy's own mirroring is wrong, or crashes, where the window is longer than x.
    """
    padded = np.pad(x, size // 2, mode="symmetric")
    return ndimage.percentile_filter(padded, percentile, size)[size // 2 :][: len(x)]


def windows(x: Floats, centres: Ints, offsets: Ints) -> Floats:
    """Return x at `offsets` from each centre, in the shape (*centres.shape, len(offsets)).

    Beyond either end of x, its first or last sample is repeated.
    """
    return x.take(centres[..., None] + offsets, mode="clip")


def runs(mask: Bools) -> Ints:
    """Return the first index of each run of True, and one past its last, of shape (runs, 2)."""
    padded = np.concatenate([[False], mask, [False]])
    return np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)


def spread(seeds: Bools, mask: Bools) -> Bools:
    """Return the runs of a mask that hold a seed."""
    labels = np.cumsum(~mask)  # equal within a run
    has_seed = np.zeros(len(mask) + 1, bool)
    has_seed[labels[seeds & mask]] = True
    return has_seed[labels] & mask


def nearest_offsets(times: Floats, others: Floats) -> Floats:
    """Return how far each time lies from the nearest of the sorted others, with its sign."""
    padded = np.r_[-np.inf, others, np.inf]
    after = np.searchsorted(padded, times)
    back, on = padded[after - 1] - times, padded[after] - times
    return np.where(-back < on, back, on)
