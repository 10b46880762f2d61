"""A beat as a vector: its waveform on a fixed grid, aligned to a fraction of a sample."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from ecgbench.ecg.denoising.methods import notch
from ecgbench.ecg.detection.methods import detect_beats
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import interpolate_gaps, running_percentile
from ecgbench.types import Floats

RATE = 500.0  # Hz: every recording is resampled to it, so that beats compare across devices
CUTOFF = 70.0  # Hz: keeps the notches of the QRS, and drops most muscle noise
SMOOTHING = 0.006  # s: the sigma of the Gaussian filter for the slow P and T waves

# The grid, in seconds from the middle of the QRS, where it is three times as dense.
P_TIMES = np.arange(-0.26, -0.08, 0.012)
QRS_TIMES = np.arange(-0.08, 0.1, 0.004)
T_TIMES = np.arange(0.1, 0.46, 0.012)  # at 60 beats a minute
TIMES = np.r_[P_TIMES, QRS_TIMES, T_TIMES]

ALIGNMENT_TIMES = np.arange(-0.1, 0.101, 0.004)  # s: a window that holds a wide QRS
ALIGNMENT_STEPS = 3  # of the mean shift; each moves the window nearer to the centroid
MIN_ENERGY = 1e-30  # keeps a flat window from dividing by zero

QT_EXPONENT = 0.4  # of the RR interval; between Fridericia's and Bazett's
MIN_RR = 0.35  # s: a shorter interval is more likely a false detection
MAX_RR = 1.6  # s: a longer one is more likely a pause or a missed beat
DEFAULT_RR = 0.8  # s: a resting rate, for a lone beat
RR_MEDIAN_BEATS = 9  # the QT interval follows the recent rate, not one premature beat


def _interpolate(x: Floats, seconds: Floats) -> Floats:
    """Read a signal at RATE linearly between its samples."""
    return ndimage.map_coordinates(x, (seconds * RATE)[None], order=1, mode="nearest", output=float)


def align(energy: Floats, centres: Floats) -> Floats:
    """Move beat times (s) to the centroid of `energy`, the squared slope at RATE, around them.

    Unlike the main peak, the centroid moves little when R and S are of about equal height.
    """
    window = np.hanning(len(ALIGNMENT_TIMES))
    for _ in range(ALIGNMENT_STEPS):
        weights = _interpolate(energy, centres[:, None] + ALIGNMENT_TIMES) * window + MIN_ENERGY
        centres = centres + weights @ ALIGNMENT_TIMES / weights.sum(axis=1)
    return centres


def _t_wave_times(centres: Floats) -> Floats:
    """Return the T wave's grid in s, (beats, len(T_TIMES)), corrected for the local rate."""
    rr = np.diff(centres, prepend=np.nan)
    rr[0] = rr[1] if len(centres) > 1 else DEFAULT_RR
    local_rr = running_percentile(rr.clip(MIN_RR, MAX_RR), 50, RR_MEDIAN_BEATS)
    return T_TIMES[0] + (T_TIMES - T_TIMES[0]) * local_rr[:, None] ** QT_EXPONENT


def beat_shapes(signal: ArrayLike, fs: float) -> Floats:
    """Segment one lead into aligned beats, with the T wave corrected for heart rate.

    Parameters
    ----------
    signal : array_like of shape (samples,)
        In any unit. NaN marks a gap.
    fs : float
        The sampling rate, from 100 to 2,000 Hz.

    Returns
    -------
    ndarray of shape (beats, len(TIMES))
        In the signal's unit, without powerline noise. Beats that reach a gap or an end are left
        out.

    References
    ----------
    Lugovaya (2005), "Biometric human identification based on electrocardiogram", which also
    matches PQRST segments after a QT correction.
    """
    x, gaps = interpolate_gaps(signal, fs)
    centres: Floats = detect_beats(signal, fs) / fs
    if len(centres) == 0:
        return np.empty((0, len(TIMES)))
    filtered = resample(notch(x, fs), float(fs), RATE, CUTOFF)
    smooth = ndimage.gaussian_filter1d(filtered, SMOOTHING * RATE)
    centres = align(np.gradient(smooth) ** 2, centres)
    t_times = _t_wave_times(centres)
    waves = (smooth, P_TIMES), (filtered, QRS_TIMES), (smooth, t_times)
    shapes = np.hstack([_interpolate(source, centres[:, None] + times) for source, times in waves])

    first, last = (np.rint((centres + t) * fs).astype(int) for t in (TIMES[0], t_times[:, -1]))
    missing = np.flatnonzero(gaps) if gaps is not None else np.empty(0)
    no_gap = np.searchsorted(missing, first) == np.searchsorted(missing, last)
    return shapes[(first >= 0) & (last < len(x)) & no_gap]
