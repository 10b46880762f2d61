"""Alter a lead as another heart, electrode or recorder would."""

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from scipy import signal as dsp

from ecgbench.types import Floats, Ints
from training.synthetic import FS
from training.synthetic.draws import log_uniform


def warp_beats(
    rng: Generator, x: Floats, bounds: Floats, gains: Floats, spread: float = 1
) -> tuple[Floats, Floats]:
    """Rescale and stretch each segment of every beat.

    Parameters
    ----------
    x : ndarray of shape (samples,)
    bounds : ndarray of shape (beats, 5)
        P onset and offset, QRS onset and offset, and T offset, in samples.
    gains : ndarray of shape (5,) or (beats, 5)
        For the P wave, the PR segment, the QRS, ST-T and the TP segment.
    spread : float
        Scales the standard deviation of the log stretch.

    Returns
    -------
    warped : ndarray
        The new signal, whose length is random.
    positions : ndarray of shape (samples,)
        Where each sample of x lies in it.
    """
    knots = np.maximum.accumulate(np.r_[0, bounds.ravel(), len(x)].clip(0, len(x))).astype(int)
    lengths, time = np.diff(knots), np.arange(len(x))

    def per_sample(values: Floats) -> Floats:
        return np.repeat(np.r_[1, np.broadcast_to(values, bounds.shape).ravel()], lengths)

    chords = np.interp(time, knots, x[knots.clip(0, len(x) - 1)])
    # The PR segment and the TP pause vary most between people, and only the pause between beats.
    factors = np.exp(spread * (rng.normal(0, [0.15, 0.4, 0.18, 0.13, 0.7]) + rng.normal(0, 0.08)))
    factors = factors * rng.lognormal(0, [0, 0, 0, 0, rng.choice([0.01, 0.5])], bounds.shape)
    positions = np.cumsum(per_sample(factors))
    warped = np.interp(
        np.arange(positions[-1]), positions, chords + per_sample(gains) * (x - chords)
    )
    return warped, positions


def blur(rng: Generator, x: Floats, share: float, low: float, high: float) -> Floats:
    """Smooth a `share` of the leads with a Gaussian of `low` to `high` samples."""
    return ndimage.gaussian_filter1d(x, rng.uniform(low, high)) if rng.random() < share else x


def recolour(rng: Generator, x: Floats) -> Floats:
    """Apply the filters of another device."""
    x = blur(rng, x, 0.25, 1, 3)
    if rng.random() < 0.3:
        pole = np.exp(-2 * np.pi * log_uniform(rng, 0.3, 2.5) / FS)
        x = dsp.lfilter([1, -1], [1, -pole], x - x[0])
    return x


def hasten(x: Floats, beats: Ints, factor: float | Floats) -> tuple[Floats, Ints]:
    """Make each RR interval about `factor` (below 1) times as long. Return the lead and beats.

    As in a real tachycardia, the QRS keeps its width, and diastole shortens most. The factor may
    be given for each sample.
    """
    time = np.arange(len(x))
    index = np.searchsorted(beats, time, "right")
    since = (time - np.r_[-np.inf, beats][index]) / FS
    until = (np.r_[beats, np.inf][index] - time) / FS
    # The exponents of the factor over the QRS, the P wave, the T wave and diastole.
    qrs = np.minimum(since, until) < 0.07
    steps = factor ** np.select([qrs, until < 0.22, since < 0.4], [0, 0.4, 0.8], 3)
    wanted = np.bincount(index, factor - qrs).clip(0.1 * FS)
    gains = wanted / np.bincount(index, steps * ~qrs).clip(1e-9)
    positions = np.cumsum(np.where(qrs, 1, (steps * gains[index]).clip(max=1))) - 1
    faster = np.interp(np.arange(positions[-1] + 1), positions, x)
    return faster, np.rint(positions[beats]).astype(int)
