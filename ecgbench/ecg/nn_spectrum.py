"""The power spectrum of NN intervals, by Welch's method with the gaps given no weight."""

from typing import NamedTuple

import numpy as np
from scipy import fft
from scipy.interpolate import CubicSpline

from ecgbench.ecg.nn_intervals import MAX_BRIDGE, NNIntervals
from ecgbench.types import Floats

RATE = 4  # Hz, at which the intervals are resampled
SEGMENT = 512  # s; resolves the slow end of the VLF band
TAPER = 20  # s on each side of a gap; a sharper edge would spread LF power into HF
MAX_FREQUENCY = 0.5  # Hz
MIN_SECONDS = 55  # so that a recording of a minute has a spectrum


class Spectrum(NamedTuple):
    """A one-sided power spectral density. Both fields are empty if there is none."""

    frequencies: Floats  # Hz, evenly spaced from 0 to 0.5
    density: Floats  # ms²/Hz
    seconds: float = 0  # of the longest stretch without a gap

    def power(self, low: float, high: float) -> float:
        """In ms², from `low` up to `high` Hz."""
        inside = (self.frequencies >= low) & (self.frequencies < high)
        return float(self.density[inside].sum() * self.frequencies[1])


def spectrum(nn: NNIntervals) -> Spectrum:
    """The spectrum of NN intervals, if 55 s of them have no gap."""
    none = Spectrum(np.empty(0), np.empty(0))
    if nn.seconds < MIN_SECONDS:
        return none
    cuts = np.flatnonzero(nn.holes() > MAX_BRIDGE) + 1
    size = SEGMENT * RATE
    total, weight, longest = np.zeros(size // 2 + 1), 0.0, 0.0
    for times, ms in zip(np.split(nn.times, cuts), np.split(nn.ms, cuts), strict=True):
        if times[-1] - times[0] < MIN_SECONDS:
            continue
        longest = max(longest, times[-1] - times[0])
        x = CubicSpline(times, ms)(np.arange(times[0], times[-1], 1 / RATE))
        length = min(size, len(x))
        starts = np.linspace(0, len(x) - length, int(np.ceil(2 * len(x) / length)) - 1).astype(int)
        window = np.hanning(length)
        segments = x[starts[:, None] + np.arange(length)]
        segments -= (segments @ window / window.sum())[:, None]
        power = np.abs(fft.rfft(segments * window, size)) ** 2
        total += len(x) * power.mean(axis=0) / (window @ window)
        weight += len(x)
    if not weight:
        return none
    frequencies = fft.rfftfreq(size, 1 / RATE)
    shown = frequencies <= MAX_FREQUENCY
    return Spectrum(frequencies[shown], 2 * total[shown] / weight / RATE, longest)
