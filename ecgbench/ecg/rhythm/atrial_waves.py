"""What the atrial network sees of a lead: the waves that keep their place by the QRS, and the rest.

A conducted P wave is in the mean of the neighbouring beats. Fibrillatory waves, and P waves that
run at their own pace, are what that mean leaves over. All is in slopes, which have no baseline.
"""

import numpy as np

from ecgbench.ecg.signal.normalisation import FLAT, TINY, resample
from ecgbench.ecg.signal.preprocessing import running_percentile, windows
from ecgbench.jit import inner, vectorised
from ecgbench.types import Floats, Ints

RATE = 100  # Hz; the lengths below are in samples at this rate
CUTOFF = 18.0  # Hz; keeps P and fibrillatory waves, and stops most muscle noise
FRAME = 8  # samples; the network sees every second one
QRS_REACH = 6  # on each side of a beat's mark
P_REACH = 34  # before the mark
P_SHARE = 0.45  # of a short interval, which is as far back as its P wave is sought
P_TAPER = np.sin(np.pi * np.arange(0.5, 18) / 18).astype(np.float32)  # as long as a P wave
NEIGHBOURS = 8  # beats on each side
SLOPE_FLOOR = 0.01  # of the QRS's; a smaller slope is not magnified
PADDING = 40  # zeros at each end, so that no window of a beat leaves the lead


def lead_slopes(x: Floats, fs: float) -> Floats:
    """Return the float32 slopes at RATE of a lead without gaps."""
    return np.gradient(resample(x, fs, RATE, CUTOFF))


@inner
def _dot(a: Floats, b: Floats) -> float:
    total = np.float32(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return float(total)


@vectorised
def _mean_beats(slopes: Floats, marks: Ints, edges: Ints, means: Floats) -> None:
    """Fill each beat's part of `means` from its neighbours, as far as their QRS is like its own."""
    weights = np.full(len(slopes), 0.25, np.float32)  # so that the mean of no beats is zero
    for i in range(len(marks)):
        qrs = slopes[marks[i] - QRS_REACH : marks[i] + QRS_REACH + 1]
        for j in range(max(i - NEIGHBOURS, 0), min(i + NEIGHBOURS + 1, len(marks))):
            other = slopes[marks[j] - QRS_REACH : marks[j] + QRS_REACH + 1]
            likeness = 2 * _dot(qrs, other) / (_dot(qrs, qrs) + _dot(other, other))
            if i == j or not likeness > 0.5:
                continue
            weight, lag = np.float32(2 * likeness - 1), marks[j] - marks[i]
            start, stop = max(edges[i], edges[j] - lag), min(edges[i + 1], edges[j + 1] - lag)
            source, sums, counts = slopes[start + lag :], means[start:stop], weights[start:stop]
            for t in range(len(sums)):
                sums[t] += weight * source[t]
                counts[t] += weight
    for t in range(len(means)):
        means[t] /= weights[t]


def _gains(slopes: Floats, marks: Ints) -> Floats:
    """Return each beat's gain. It brings the usual slope before a QRS to 1, and the QRS upwards."""
    before = windows(slopes, marks, np.arange(-4 * QRS_REACH, -QRS_REACH))
    offsets = np.arange(-QRS_REACH, QRS_REACH + 1)
    qrs = windows(slopes, marks, offsets)
    sizes = np.sqrt(np.mean(before**2, axis=1)) + SLOPE_FLOOR * abs(qrs).max(axis=1)
    sizes = sizes.clip(FLAT * abs(slopes).max())  # in a gap, whose beats are the other lead's
    levels = running_percentile(sizes + TINY, 50, 2 * NEIGHBOURS + 1)
    return (-1 if np.sign(qrs @ np.sign(offsets)).sum() > 0 else 1) / levels


def _p_waves(means: Floats, marks: Ints) -> Floats:
    """Return the strongest stretch of each mean beat before its QRS, less its own level."""
    firsts = np.arange(-P_REACH - 2, 1 - QRS_REACH - len(P_TAPER), 2)
    stretches = windows(means, marks[:, None] + firsts, np.arange(len(P_TAPER)))
    waves = stretches[np.arange(len(marks)), (stretches**2 @ P_TAPER**2).argmax(axis=1)]
    return waves - (waves @ P_TAPER / P_TAPER.sum())[:, None]


@vectorised
def _match(slopes: Floats, waves: Floats, stops: Ints, matches: Floats) -> None:
    """Tell how like the slopes are to each of the waves, up to its stop: 1 where they are equal."""
    length, start, weight = len(P_TAPER), len(P_TAPER), P_TAPER.sum()
    for i in range(len(waves)):
        wave, power = waves[i], 1.0  # so that two flat lines do not match
        for k in range(length):
            power += P_TAPER[k] * wave[k] ** 2
        for t in range(start + start % 2, stops[i], 2):
            window = slopes[t - length // 2 :]
            total = squares = product = np.float32(0)
            for k in range(length):
                value = P_TAPER[k] * window[k]
                total += value
                squares += value * window[k]
                product += value * wave[k]
            matches[t] = 2 * product / (power + abs(squares - total * total / weight))
        start = stops[i]


def wave_features(slopes: Floats, marks: Ints) -> Floats:
    """Describe each frame's slopes, their mean over beats, the rest, and its likeness to a P wave.

    Parameters
    ----------
    slopes : ndarray of shape (samples,)
        From `lead_slopes`.
    marks : ndarray of int of shape (beats,)
        The beats' indices in it, sorted; at least one.

    Returns
    -------
    float32 ndarray of shape (features, frames)
        Independent of the lead's sign, scale and offset.
    """
    frames = -(-len(slopes) // FRAME)
    own, means, matches = np.zeros((3, frames * FRAME + 2 * PADDING), np.float32)
    own[PADDING : PADDING + len(slopes)], places = slopes, marks + PADDING
    edges = np.full(len(marks) + 1, PADDING)
    edges[1:-1] = places[1:] - np.minimum(P_SHARE * np.diff(marks), P_REACH)
    edges[-1] += len(slopes)
    _mean_beats(own, places, edges, means)
    gains = np.repeat(_gains(own, places).astype(np.float32), np.diff(edges))
    for row in own, means:
        row[edges[0] : edges[-1]] *= gains
    _match(own, _p_waves(means, places), np.append(places[:-1], len(own) - len(P_TAPER)), matches)
    seen = slice(PADDING, -PADDING, 2)
    like = matches[seen]
    rows = np.array([own[seen], means[seen], own[seen] - means[seen], 3 * like * like * like])
    folded = np.arcsinh(rows).reshape(len(rows), frames, -1).transpose(0, 2, 1).reshape(-1, frames)
    return np.vstack([folded, 2 * np.bincount(marks // FRAME, minlength=frames)], dtype=np.float32)


def by_frame(values: Floats, marks: Ints, frames: int) -> Floats:
    """Spread columns, one for each beat, over the frames of the interval before it.

    The frames before the first beat and after the last take the nearest interval's.
    """
    following = np.searchsorted(marks, FRAME * np.arange(frames) + FRAME // 2)
    return values[..., following.clip(1, len(marks) - 1)]
