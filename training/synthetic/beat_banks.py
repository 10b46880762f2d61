"""A patient's beats, and the paced, wide and ectopic beats that can be made from them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ecgbench.datasets.synthetic import gaussian, sum_waves
from ecgbench.types import Floats, Ints
from training.synthetic import FS
from training.synthetic.draws import log_uniform
from training.synthetic.waves import detrend, stretch, warp_time

OFFSETS = np.arange(round(-0.3 * FS), round(0.46 * FS))  # samples around a beat: P onset to T end
TIME = OFFSETS / FS  # s
CENTRE = -OFFSETS[0]  # the index of a beat's mark
QRS_START = CENTRE + round(-0.068 * FS)  # the index that parts P wave from QRS
NARROW_QRS_SECONDS = 0.075  # the longest `qrs_extent` of a QRS that is conducted normally


class BeatBank(NamedTuple):
    """One patient's beats in one lead, each array of shape (beats, len(OFFSETS))."""

    normal: Floats
    ventricular: Floats


def level(waves: Floats) -> Floats:
    """Detrend recorded waves by three samples at each end, as one alone is noisy."""
    return detrend(waves, 3)


def qrs_extent(wave: Floats) -> Ints:
    """Return the indices between which a beat's QRS has nearly all the energy of its slopes."""
    first, last = CENTRE + np.array([-0.14 * FS, 0.14 * FS], int)
    energy = np.cumsum(np.diff(wave[first:last]) ** 2)
    return first + np.searchsorted(energy, energy[-1] * np.array([0.02, 0.96]))


def is_narrow(waves: Floats) -> bool:
    """Tell whether most of these beats have a narrow QRS."""
    return bool(np.median([np.ptp(qrs_extent(wave)) for wave in waves]) < NARROW_QRS_SECONDS * FS)


def gaussian_bank(rng: Generator) -> BeatBank:
    """Draw a patient with a clear P wave, whose QRS is wide in one case of three."""

    def beats(*waves: tuple[float, float, float]) -> Floats:
        """Draw five beats near these rows of centre (s), width (s) and height."""
        scales = rng.uniform([0.85, 0.75, 0.5], [1.15, 1.3, 1.5], (len(waves), 3))
        return rng.normal(1, 0.02, (5, 1)) * sum_waves(TIME, scales * waves)

    p_wave, other = (-0.17, 0.022, 0.14), rng.uniform(-0.8, 1)
    if rng.random() < 1 / 3:
        normal = beats(p_wave, (-0.015, 0.019, 1), (0.035, 0.021, other), (0.27, 0.05, -0.25))
    else:
        qrs = (-0.028, 0.008, -0.1), (0, 0.011, 1), (0.03, 0.009, -0.3)
        normal = beats(p_wave, *qrs, (0.25, 0.045, 0.3))
    ventricular = beats((0, 0.03, 1.3), (0.07, 0.03, rng.uniform(-0.8, 0.2)), (0.26, 0.06, -0.45))
    return BeatBank(normal, rng.choice([-1, 1]) * ventricular)


def paced_beats(rng: Generator, pool: Floats, count: int) -> Floats:
    """Repeat one wide beat, led in by a spike as a recorder's filters leave it."""
    wave = stretch(pool[rng.integers(len(pool))], rng.uniform(0.95, 1.7), CENTRE)
    onset = qrs_extent(wave)[0] - rng.integers(0, 8)
    wave[:onset] = 0
    wave[onset:] = level(wave[onset:])
    time = np.arange(len(wave)) - onset - rng.random((count, 1))
    spike = gaussian(time, 0, rng.uniform(0.5, 1.4))
    tail = (time > 0) * np.exp(-time.clip(0) / rng.uniform(3, 15)) * rng.uniform(-0.3, 0.3)
    height = rng.choice([-1, 1]) * log_uniform(rng, 0.05, 2) * np.ptp(wave)
    return (wave + height * (spike + tail)) * rng.normal(1, 0.04, (count, 1))


def widen_beat(rng: Generator, wave: Floats, pool: Floats | None) -> Floats:
    """Give a beat bundle branch block: widen its own QRS, or take a ventricular beat's."""
    if pool is None:
        wave = np.interp(TIME, warp_time(TIME, 0.04, qrs=rng.uniform(1.3, 2.2)), wave)
        t_wave = gaussian(TIME, rng.uniform(0.2, 0.3), 0.06)
        return wave - rng.uniform(0, 0.4) * wave[np.abs(wave).argmax()] * t_wave
    wide = stretch(pool[rng.integers(len(pool))], rng.uniform(0.75, 1.1), CENTRE)
    onset = qrs_extent(wide)[0] - 3
    wide = np.r_[np.zeros(onset), level(wide[onset:])]
    return borrow_beats(rng, wide[None], float(np.ptp(wave)))[0]


def borrow_beats(rng: Generator, pool: Floats, amplitude: float) -> Floats:
    """Scale another patient's ventricular beats to any sign and about this amplitude."""
    gain = rng.choice([-1, 1]) * log_uniform(rng, 0.6, 2.5)
    return pool * gain * amplitude / np.ptp(pool, axis=1).mean()


def aberrant(rng: Generator, waves: Floats, other: Floats) -> Floats:
    """Change the shape of early beats, often hardly at all, towards another heart's normal beat."""
    change = np.r_[np.zeros(QRS_START), level(other[QRS_START:])] / np.ptp(other)
    depth = log_uniform(rng, 0.02, 0.8)
    gain = np.exp(depth * rng.uniform(-0.7, 0.7))
    return gain * (waves + depth * rng.uniform(-1, 1) * np.ptp(waves, axis=1)[:, None] * change)


def supraventricular_beats(rng: Generator, normal: Floats, other: Floats) -> Floats:
    """Give normal beats the other P wave and earlier T wave of a supraventricular tachycardia."""
    pool = stretch(normal, rng.uniform(0.6, 0.9), CENTRE + round(0.06 * FS), only_after=True)
    pool[:, :QRS_START] += rng.uniform(-2, -0.3) * level(normal[:, :QRS_START].mean(axis=0))
    return aberrant(rng, pool, other)
