"""Runs of tachycardia, which the training records have too few of."""

import numpy as np
from numpy.random import Generator

from ecgbench.types import Floats, Ints
from training.augmentation import FS, log_uniform
from training.rhythms import OFFSETS, QRS_START, V, detrended, stretched

LENGTHS = (3, 5, 10, 20, 50, 150, 300, 500)  # beats in a run
SLOWEST, FASTEST = 100, 260  # beats a minute
SLOWEST_THROUGHOUT = 105  # below this, sinus tachycardia with bundle branch block is likelier
CENTRE = -OFFSETS[0]  # the index of a beat's mark in its window


def _tachycardia(rng: Generator, pool: Floats, count: int, slowest: float) -> tuple[Floats, Ints]:
    """Beats at `slowest` to FASTEST a minute, summed where they overlap or cut short."""
    jitter = rng.choice([0, 0.01, 0.03, 0.08]) * rng.standard_normal(count)
    intervals = (
        (FS * 60 / log_uniform(rng, slowest, FASTEST) * np.exp(jitter)).astype(int).clip(50, 150)
    )
    beats = np.cumsum(intervals) - intervals[0]
    pool = pool[: rng.choice([1, len(pool), len(pool)])]
    waves = pool[rng.integers(len(pool), size=count)]
    lead_in = rng.uniform(0.25, 0.5)  # the share of an interval that lies before its beat
    if rng.random() < 0.5:
        before = (lead_in * intervals).astype(int).clip(max=CENTRE)
        after = (np.r_[intervals[1:] - before[1:], intervals[-1]]).clip(max=OFFSETS[-1])
        level = detrended if rng.random() < 0.6 else lambda wave: wave - np.median(wave)
        cut = zip(waves, before, after, strict=True)
        pieces = [level(wave[CENTRE - b : CENTRE + a]) for wave, b, a in cut]
        return np.concatenate(pieces), np.cumsum(before + after) - after
    first = CENTRE - int(rng.uniform(0.08, 0.2) * FS)
    waves = detrended(waves[:, first:])
    if rng.random() < 0.5:  # the T wave comes sooner at a high rate
        waves = stretched(waves, rng.uniform(0.7, 1), CENTRE - first + int(0.08 * FS), True)
    x = np.bincount((beats[:, None] + np.arange(waves.shape[1])).ravel(), waves.ravel())
    return np.asarray(x, float), beats + CENTRE - first


def throughout(rng: Generator, pool: Floats, count: int) -> tuple[Floats, Ints, Ints]:
    """A recording that is ventricular tachycardia from end to end: x, beats and classes."""
    return *_tachycardia(rng, pool, count, SLOWEST_THROUGHOUT), np.full(count, V)


def atrial_pool(rng: Generator, normal: Floats) -> Floats:
    """Normal beats as in supraventricular tachycardia: another P wave, and an earlier T wave."""
    pool = stretched(normal, rng.uniform(0.6, 0.9), CENTRE + round(0.06 * FS), only_after=True)
    pool[:, :QRS_START] += rng.uniform(-2, -0.3) * detrended(normal[:, :QRS_START].mean(axis=0))
    return pool * rng.uniform(0.8, 1.1)


def with_runs(
    rng: Generator, x: Floats, beats: Ints, classes: Ints, pool: Floats, label: int
) -> tuple[Floats, Ints, Ints]:
    """Put runs of tachycardia into a recording.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        At FS.
    beats, classes : ndarray of int of shape (beats,)
    pool : ndarray of shape (beats, len(OFFSETS))
        The runs' beats, in the unit of x.
    label : int
        Their class, S or V.

    Returns
    -------
    x, beats, classes
    """
    # Only its rate tells a supraventricular run from the rhythm around it.
    slowest = SLOWEST if label == V else max(SLOWEST, 1.35 * 60 * FS / np.median(np.diff(beats)))
    count = rng.choice(LENGTHS)
    for _ in range(rng.integers(1, 8) if count <= 20 else 1):
        k = rng.integers(1, len(beats))
        if label in classes[k - 1 : k + 1]:
            continue
        run, marks = _tachycardia(rng, pool, count, min(slowest, FASTEST))
        gap = beats[k] - beats[k - 1]
        end = beats[k - 1] + int(min(rng.uniform(0.25, 0.6) * FS, 0.7 * gap))
        resume = beats[k] - int(min(rng.uniform(0.25, 0.7) * FS, 0.6 * gap))
        pause = np.full(int(rng.choice([0, rng.uniform(0, 0.6)]) * FS), run[-1])
        run = np.r_[run, pause] + x[end] - run[0]
        run += np.linspace(0, x[resume] - run[-1], len(run))
        x = np.r_[x[:end], run, x[resume:]]
        beats = np.r_[beats[:k], marks + end, beats[k:] + end + len(run) - resume]
        classes = np.r_[classes[:k], np.full(count, label), classes[k:]]
    return x, beats, classes
