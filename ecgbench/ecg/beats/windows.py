"""A window of signal around each beat, and measures of the shape in it.

The amplitude is left as it is: a gain that followed the beats would hide a run of large ones.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import linalg, ndimage
from scipy import signal as dsp

from ecgbench.ecg.signal.normalisation import resample
from ecgbench.types import Floats, Ints

RATE = 250  # Hz
BANDWIDTH = 100.0  # Hz; keeps a pacemaker's spike
CUTOFF = 39.0  # Hz; of the windows, which stops powerline noise
STEP = 2  # samples between a window's values, which is enough below CUTOFF
START_SECONDS = -0.304  # s from the middle of the QRS; before the P wave
STOP_SECONDS = 0.464  # near the T wave's end
BASELINE_SAMPLES = RATE + 1  # samples in the moving mean that is taken for the baseline
REACH_SAMPLES = round(0.096 * RATE)  # samples from a mark to the middle of its QRS, at most
TAPS = dsp.firwin(21, CUTOFF, fs=RATE)
PADDING = RATE  # samples beyond each end, so that every window is whole
MAX_HEIGHT = 1e4  # times the usual deflection; keeps squares within single precision


def column(seconds: float) -> int:
    """Return the index in a beat's window of a time from the middle of its QRS."""
    return round((seconds - START_SECONDS) * RATE / STEP)


P = slice(column(-0.28), column(-0.064))
QRS = slice(column(-0.096), column(0.112))
T = slice(column(0.112), column(0.384))
QRST = slice(QRS.start, T.stop)
AROUND_QRS = slice(column(-0.128), column(0.144))  # holds even a wide complex


def _filter_matrix(taps: Floats, outputs: int) -> Floats:
    """Return the matrix that correlates rows of `outputs + len(taps) − 1` samples with `taps`."""
    return linalg.convolution_matrix(taps, outputs).astype(np.float32)


_LOW_PASS = _filter_matrix(TAPS, column(STOP_SECONDS) * STEP)[:, ::STEP].copy()
_ENERGY_TAPS = np.hanning(round(0.24 * RATE) + 1)  # wider than any QRS, so it has one maximum
_SMOOTH = _filter_matrix(_ENERGY_TAPS, 2 * REACH_SAMPLES + 1)
_SLOPE = _filter_matrix(np.convolve(TAPS, [1, 1, 1, 0, -1, -1, -1]), len(_SMOOTH))


@cache
def _without_polynomial(length: int, terms: int) -> Floats:
    """Return the matrix that takes a polynomial's least-squares fit out of rows of this length."""
    powers = np.vander(np.linspace(-1, 1, length), terms)
    return (np.eye(length) - powers @ np.linalg.pinv(powers)).astype(np.float32)


def centred(waves: Floats) -> Floats:
    """Subtract each row's mean."""
    return waves @ _without_polynomial(waves.shape[-1], 1)


def detrended(waves: Floats) -> Floats:
    """Subtract each row's mean and slope."""
    return waves @ _without_polynomial(waves.shape[-1], 2)


def rms(waves: Floats) -> Floats:
    """Return each row's RMS, with a floor so that its logarithm is finite."""
    return np.sqrt(np.vecdot(waves, waves) / waves.shape[-1]) + 1e-3


def sharpness(shapes: Floats) -> Floats:
    """Return the log ratio of slope to amplitude in each window: high for a narrow complex."""
    return np.log(rms(np.diff(shapes[..., QRS])) / rms(centred(shapes[..., AROUND_QRS])))


def correlations(a: Floats, b: Floats) -> Floats:
    """Correlate the QRS of each window of `a` with that of each of `b`."""
    a, b = centred(a[..., QRS]), centred(b[..., QRS])
    return (a / rms(a)[..., None]) @ (b / rms(b)[..., None]).T / a.shape[-1]


class ScaledLead:
    """One lead at RATE, without its baseline, in units of its beats' median height.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        Without gaps.
    fs : float
        Its sampling rate in Hz.
    beats : ndarray of int of shape (beats,)
        Sample indices anywhere on each QRS, at least one.

    Attributes
    ----------
    marks : ndarray of int of shape (beats,)
        Those beats as places in the trace.
    """

    def __init__(self, x: Floats, fs: float, beats: Ints) -> None:
        self._y = np.pad(resample(x, fs, RATE, min(BANDWIDTH, 0.45 * fs)), PADDING, "edge")
        self._y -= ndimage.uniform_filter1d(self._y, BASELINE_SAMPLES)
        self.marks = np.rint(beats * (RATE / fs)).astype(np.int64) + PADDING
        some = self.samples(
            self.marks[:: 1 + len(beats) // 1000], -REACH_SAMPLES, 2 * REACH_SAMPLES
        )
        heights = np.ptp(some, axis=1)
        self._y /= np.median(heights[heights > 0]) if heights.any() else 1
        np.clip(self._y, -MAX_HEIGHT, MAX_HEIGHT, out=self._y)

    def samples(self, places: Ints, offset: int, count: int) -> Floats:
        """Return `count` unfiltered samples from `offset` after each place."""
        return sliding_window_view(self._y, count)[places + offset]

    def middles(self, places: Ints) -> Ints:
        """Find where the energy of each QRS's slopes is, whichever wave is the tallest."""
        slopes = self.samples(places, -(len(_SLOPE) // 2), len(_SLOPE)) @ _SLOPE
        energy = slopes**2 @ _SMOOTH
        return places + np.where(energy.any(axis=1), energy.argmax(axis=1) - REACH_SAMPLES, 0)

    def shapes(self, places: Ints) -> Floats:
        """Return the filtered window around each place, of shape (places, columns)."""
        first = round(START_SECONDS * RATE) - len(TAPS) // 2
        return centred(self.samples(places, first, len(_LOW_PASS)) @ _LOW_PASS)
