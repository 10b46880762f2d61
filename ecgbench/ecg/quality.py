"""Signal quality: which windows of a recording are readable."""

from typing import NamedTuple

import numpy as np

from ecgbench.ecg.learned_detection import CUTOFF, RATE, beat_probability
from ecgbench.ecg.normalisation import normalise
from ecgbench.ecg.preprocessing import windows
from ecgbench.types import Bools, Floats, Ints

WINDOW = 5.0  # s; a few beats, so that their majority means something
BEAT_OFFSETS = np.arange(round(-0.12 * RATE), round(0.2 * RATE) + 1)  # samples: QRS and ST segment
BACKGROUND_OFFSETS = np.arange(-98, 99, 7)  # samples: 29 probes within a second of the beat
NEIGHBOURS = 8  # beats on each side that a beat is compared with
MIN_CORRELATION = 0.88  # a true beat reaches it with some neighbour, and a noise peak seldom
CONCLUSIVE_CORRELATION = 0.985  # no artefact reaches it, so the next test is waived
MIN_PROBABILITY = 0.93  # from the detector; the rhythmic artefacts of walking seldom reach it
MIN_SLOPE_RATIO = 2.5  # a beat's steepest slope over the median slope around it; a sine has 1.4
LONGEST_PAUSE = 10.0  # s; with no beat for longer, a loose electrode cannot be told from arrest
MIN_READABLE_SHARE = 0.25  # of the windows with beats; fewer may have passed by accident


def _plausible_beats(y: Floats, beats: Ints) -> Bools:
    """Whether each detection in a normalised signal is steep, repeated nearby and probable."""
    shapes = windows(y, beats, BEAT_OFFSETS)
    steepest = np.abs(np.diff(shapes)).max(axis=1)
    background = np.abs(windows(np.diff(y), beats - 1, BACKGROUND_OFFSETS))
    steep = steepest > MIN_SLOPE_RATIO * np.median(background, axis=1)
    # Smoothed slopes are compared, because baseline wander hardly changes them.
    slopes = np.diff(shapes[:, 2:] + shapes[:, 1:-1] + shapes[:, :-2])
    slopes /= np.linalg.norm(slopes, axis=1, keepdims=True) + 1e-9
    correlation = np.zeros(len(beats))  # with the most similar neighbour
    for lag in range(1, NEIGHBOURS + 1):
        pairs = (slopes[lag:] * slopes[:-lag]).sum(axis=1)
        correlation[lag:] = np.maximum(correlation[lag:], pairs)
        correlation[:-lag] = np.maximum(correlation[:-lag], pairs)
    probable = beat_probability(y, beats) > MIN_PROBABILITY
    conclusive = correlation > CONCLUSIVE_CORRELATION
    return steep & (correlation > MIN_CORRELATION) & (probable | conclusive)


def _are_rectangular(x: Floats, fs: float, beats: Ints) -> Bools:
    """Whether the signal around each beat only switches between two levels, as in calibration."""
    near = windows(x, beats, (fs * np.linspace(-0.3, 0.3, 31)).astype(int))
    extent = np.ptp(near, axis=1, keepdims=True) + 1e-12
    height = (near - near.min(axis=1, keepdims=True)) / extent
    low, high = (height < 0.1).mean(axis=1), (height > 0.9).mean(axis=1)
    return (low + high > 0.9) & (np.minimum(low, high) > 0.14)


def readable(x: Floats, gaps: Bools | None, fs: float, beats: Ints) -> Bools:
    """Find the windows in which most beats are plausible and under a second is missing.

    A window with no beat counts if it is a short pause between readable ones.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead with its gaps interpolated.
    gaps : ndarray of bool of shape (samples,), or None
        Which samples were interpolated.
    fs : float
        The sampling rate in Hz.
    beats : ndarray of int of shape (beats,)
        Increasing sample indices.

    Returns
    -------
    ndarray of bool of shape (windows,)
        One for each WINDOW seconds. The last window takes what is left over.
    """
    count = max(1, int(len(x) / fs / WINDOW))
    if len(beats) < 3:
        return np.zeros(count, bool)
    plausible = _plausible_beats(
        normalise(x, fs, RATE, CUTOFF), np.rint(beats * (RATE / fs)).astype(int)
    )
    plausible &= ~_are_rectangular(x, fs, beats)
    window = (beats / fs / WINDOW).astype(int).clip(max=count - 1)
    found = np.bincount(window, minlength=count)
    good = np.bincount(window, plausible, count) > found / 2
    if good.sum() < MIN_READABLE_SHARE * np.count_nonzero(found):
        return np.zeros(count, bool)
    for b in np.flatnonzero((np.diff(window) > 1) & (np.diff(beats) < LONGEST_PAUSE * fs)):
        good[window[b] + 1 : window[b + 1]] = good[window[b]] and good[window[b + 1]]
    if gaps is not None:
        good &= np.add.reduceat(gaps, (np.arange(count) * WINDOW * fs).astype(int), dtype=int) < fs
    return good


READABLE, UNREADABLE, FIBRILLATION = range(3)


class Assessment(NamedTuple):
    """The state of each second of a lead, and whether it is an ECG at all."""

    states: Ints
    is_ecg: bool


def assess(x: Floats, gaps: Bools | None, fs: float, beats: Ints) -> Assessment:
    """Judge each second of one gap-interpolated lead. The last takes what is left over."""
    good = readable(x, gaps, fs, beats)
    window = (np.arange(max(1, int(len(x) / fs))) / WINDOW).astype(int).clip(max=len(good) - 1)
    return Assessment(np.where(good[window], READABLE, UNREADABLE), True)
