"""What sets a beat apart from its recording's usual one: timing, QRS shape and P wave."""

import numpy as np

from ecgbench.ecg import learned_detection
from ecgbench.ecg.levelling import levelled
from ecgbench.ecg.signals import running_percentile
from ecgbench.types import Floats, Ints

RATE, CUTOFF = 250.0, 39.0  # Hz
OFFSETS = np.arange(-72, 100, 2)  # samples from the main peak
P, QRS, T, WHOLE = slice(2, 28), slice(24, 52), slice(52, 86), slice(24, 86)
BLOCK = 600  # beats that share one usual beat


def _centred(windows: Floats) -> Floats:
    return windows - windows.mean(axis=-1, keepdims=True)


def _flattened(windows: Floats) -> Floats:
    """Without their mean and slope, which in a P window mostly belong to the T wave before."""
    ramp = np.linspace(-1, 1, windows.shape[-1])
    return _centred(windows) - (windows @ ramp)[..., None] * ramp / (ramp @ ramp)


def _size(windows: Floats) -> Floats:
    return np.sqrt(np.mean(windows**2, axis=-1)) + 1e-3


def _likeness(a: Floats, b: Floats) -> Floats:
    return np.arctanh(0.98 * np.mean(a * b, axis=-1) / (_size(a) * _size(b)))


def _sharpness(windows: Floats) -> Floats:
    """High for a narrow complex."""
    return np.log(_size(np.diff(windows[..., QRS])) / _size(_centred(windows[..., 18:62])))


def _usual_beat(windows: Floats, before: Floats, after: Floats) -> Floats:
    """The median of the beats that are not early and share the commonest narrow shape.

    Ectopic beats come early, so this finds the sinus beat even where it is outnumbered.
    """
    timely = (before > after - 0.05) & (before >= np.median(before) - 0.02)
    if (
        before.max() - np.median(before) > 0.5
        and np.mean(long := before > np.median(before) + 0.5) > 0.08
    ):
        timely = long
    candidates = windows[timely] if timely.sum() >= 3 else windows
    candidates = candidates[:: 1 + len(candidates) // 100]
    shapes = _centred(candidates[:, QRS])
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9
    alike = shapes @ shapes.T > 0.9
    np.fill_diagonal(alike, True)
    leader = (np.log(alike.sum(axis=1)) + 2 * _sharpness(candidates)).argmax()
    return np.median(candidates[alike[leader]], axis=0)


def _shape_features(level: Floats, peaks: Ints, before: Floats, after: Floats) -> Floats:
    def cut(places: Ints, offsets: Ints) -> Floats:
        return level[(places[..., None] + offsets).clip(0, len(level) - 1)]

    usual = _usual_beat(_centred(cut(peaks, OFFSETS)), before, after)
    shifted = peaks[:, None] + np.arange(-12, 13)  # R and S may trade places as the main peak
    pattern = _centred(usual[QRS])
    fits = cut(shifted, OFFSETS[QRS]) @ pattern
    close = fits.max(axis=1) > 0.5 * pattern @ pattern
    peaks = np.where(close, shifted[np.arange(len(peaks)), fits.argmax(axis=1)], peaks)
    unit = np.sign(pattern[np.abs(pattern).argmax()] + 1e-9) * (np.ptp(pattern) + 1e-3)
    windows, usual = _centred(cut(peaks, OFFSETS)) / unit, usual / unit

    columns = [_sharpness(windows), _sharpness(windows) - _sharpness(usual)]
    for part, prepare in ((P, _flattened), (QRS, _centred), (T, _flattened), (WHOLE, _centred)):
        own, model = prepare(windows[:, part]), prepare(usual[part])
        distance = np.log(_size(own - model))
        typical = np.quantile(distance, 0.15)
        columns += [
            _likeness(own, model),
            _likeness(own, np.roll(own, 1, axis=0)),
            np.log(_size(own) / _size(model)),
        ]
        columns += [
            distance + 3,
            distance - typical,
            np.full(len(own), np.log(_size(model)) - typical),
        ]
    changes = windows - usual
    changes -= changes[:, 20:26].mean(axis=1, keepdims=True)
    coarse = np.add.reduceat(changes, [20, 26, 30, 33, 36, 39, 42, 46, 52, 60, 70], axis=1)
    return np.column_stack([*columns, np.arcsinh(coarse)])


def beat_features(x: Floats, fs: float, beats: Ints) -> Floats:
    """(beats, features) for increasing sample indices, whatever the signal's sign and scale."""
    intervals = np.log(np.clip(np.diff(beats) / fs, 0.2, 3)) if len(beats) > 1 else np.zeros(1)
    middle = np.median(intervals)
    before, after = np.r_[middle, intervals][: len(beats)], np.r_[intervals, middle][: len(beats)]
    usual = [
        running_percentile(before, q, size) for q, size in ((50, 9), (50, 61), (90, 61), (50, 301))
    ]
    unrest = running_percentile(np.abs(after - before), 50, 31)
    timing = [
        before,
        *(4 * (before - u) for u in usual),
        4 * (after - usual[1]),
        4 * (after - before),
    ]
    timing += [np.log(unrest + 0.005) + 3, np.arcsinh((before - usual[0]) / (unrest + 0.01))]

    coarse = levelled(x, fs, learned_detection.RATE, learned_detection.CUTOFF)
    peaks = learned_detection.main_peaks(coarse, beats * (learned_detection.RATE / fs), RATE)
    level, blocks = (
        levelled(x, fs, RATE, CUTOFF),
        np.array_split(np.arange(len(beats)), -(-len(beats) // BLOCK)),
    )
    shapes = [_shape_features(level, peaks[rows], before[rows], after[rows]) for rows in blocks]
    return np.column_stack([*timing, np.vstack(shapes)]).astype(np.float32)
