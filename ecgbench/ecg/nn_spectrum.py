"""The power spectrum of NN intervals, by Welch's method on each stretch without a long hole."""

from typing import NamedTuple

import numpy as np
from scipy import fft
from scipy.interpolate import CubicSpline

from ecgbench.ecg.imputation import impute
from ecgbench.ecg.nn_intervals import NNIntervals
from ecgbench.types import Floats

MAX_HOLE = 10  # s; a longer one ends a stretch
MIN_COVERAGE = 0.75  # of a stretch, by NN intervals; about one beat in eight may be ectopic
RATE = 4  # Hz, at which the intervals are resampled
SEGMENT = 512  # s; resolves the slow end of the VLF band
FREQUENCIES = np.arange(SEGMENT // 2 + 1) / SEGMENT  # Hz, up to 0.5


class Band(NamedTuple):
    low: float  # Hz
    high: float  # Hz
    seconds: float  # that a stretch must last: 5, 2 and 1 minutes, less the ends


BANDS = {
    "vlf_ms2": Band(0.0033, 0.04, 290),
    "lf_ms2": Band(0.04, 0.15, 115),
    "hf_ms2": Band(0.15, 0.4, 55),
}
MIN_SECONDS = BANDS["hf_ms2"].seconds


class Spectrum(NamedTuple):
    """A one-sided power spectral density. Both fields are empty if there is none."""

    frequencies: Floats  # Hz, from the slowest band that the recording is long enough for, to 0.5
    density: Floats  # ms²/Hz

    def power(self, band: Band) -> float:
        """In ms², or NaN if the spectrum does not reach down to the band."""
        inside = (self.frequencies >= band.low) & (self.frequencies < band.high)
        return float(self.density[inside].sum() / SEGMENT) if inside.any() else np.nan


def _stretches(nn: NNIntervals) -> list[tuple[Floats, Floats]]:
    """The times of each usable stretch, and its intervals with a NaN for each one left out."""
    holes, found = np.r_[0, nn.holes()], []
    for index in np.split(np.arange(len(holes)), np.flatnonzero(holes > MAX_HOLE)):
        times, ms = nn.times[index], nn.ms[index]
        seconds = times[-1] - times[0]
        if seconds < MIN_SECONDS or ms[1:].sum() / 1000 < MIN_COVERAGE * seconds:
            continue
        left_out = np.rint(holes[index[1:]] * 2000 / (ms[1:] + ms[:-1])).astype(int)
        places = np.r_[0, np.cumsum(left_out + 1)]
        series = np.full(places[-1] + 1, np.nan)
        series[places] = ms
        found.append((np.interp(np.arange(len(series)), places, times), series))
    return found


def _spline_gain(cycles: Floats) -> Floats:
    """The share of a wave's amplitude that a cubic spline keeps, by cycles per sample."""
    return 3 * np.sinc(cycles) ** 4 / (2 + np.cos(2 * np.pi * cycles))


def _welch(times: Floats, ms: Floats) -> Floats:
    """The density at `FREQUENCIES`, from Hann windows that overlap by half or more."""
    x = CubicSpline(times, ms)(np.arange(times[0], times[-1], 1 / RATE))
    length = min(SEGMENT * RATE, len(x))
    starts = np.linspace(0, len(x) - length, int(np.ceil(2 * len(x) / length)) - 1).astype(int)
    segments, window = x[starts[:, None] + np.arange(length)], np.hanning(length)
    means = (segments @ window / window.sum())[:, None]
    amplitudes = fft.rfft((segments - means) * window, SEGMENT * RATE)[:, : len(FREQUENCIES)]
    cycles = FREQUENCIES * means / 1000  # per beat; past a half there is only the spline's echo
    power = np.abs(amplitudes / _spline_gain(cycles.clip(0, 0.5))) ** 2 * (cycles <= 0.5)
    return 2 * power.mean(axis=0) / (window @ window) / RATE


def _density_of(covariance: Floats, interval: float) -> Floats:
    """At `FREQUENCIES`, from an autocovariance by lag in beats that are `interval` s apart."""
    cycles = FREQUENCIES * interval
    waves = np.cos(2 * np.pi * cycles[:, None] * np.arange(len(covariance)))
    return 2 * interval * (2 * waves @ covariance - covariance[0]).clip(0) * (cycles <= 0.5)


def spectrum(nn: NNIntervals) -> Spectrum:
    """The mean over stretches by their lengths, each in the bands that it is long enough for."""
    if nn.seconds < MIN_SECONDS or not (stretches := _stretches(nn)):
        return Spectrum(np.empty(0), np.empty(0))
    filled, lost = impute(np.concatenate([ms - np.nanmean(ms) for _, ms in stretches]))
    ends = np.cumsum([len(ms) for _, ms in stretches])
    total, weights = np.zeros((2, len(FREQUENCIES)))
    for (times, ms), deviations in zip(stretches, np.split(filled, ends[:-1]), strict=True):
        seconds = times[-1] - times[0]
        lowest = min(band.low for band in BANDS.values() if seconds >= band.seconds)
        weight = seconds * (lowest <= FREQUENCIES)
        total += weight * _welch(times, deviations + np.nanmean(ms))
        weights += weight
    shown = weights > 0
    density = total[shown] / weights[shown] + _density_of(lost, nn.ms.mean() / 1000)[shown]
    return Spectrum(FREQUENCIES[shown], density)
