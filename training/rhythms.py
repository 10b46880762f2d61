"""A patient's own beats, spliced into rhythms that DS1 has too few of."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ecgbench.types import Bools, Floats, Ints
from training.augmentation import FS, atrial_waves, log_uniform

N, S, V, F = range(4)  # the AAMI classes, in the classifier's order
OFFSETS = np.arange(round(-0.3 * FS), round(0.46 * FS))  # samples around a beat: P onset to T end
QRS_START = round(-0.068 * FS) - OFFSETS[0]  # the index in a beat that parts P wave from QRS

# Shares of the rhythms. The ranges in the functions below are plausible, not fitted to data.
SICK_SINUS = 0.12  # a slow sinus node, with runs of atrial beats in its pauses
FIBRILLATION = 0.22  # of the others; irregular beats there must not be called premature
FIBRILLATION_OR_BLOCK = 0.3  # the remainder drop beats, which doubles some or all RR intervals

SHORTEST_RR = 0.28  # s; 214 beats a minute
LONGEST_RR = 4  # s
LONGEST_COUPLED_RR = 1.1  # s; a ventricular beat's coupling stops growing in bradycardia
CONCEALED_CONDUCTION = 0.08  # s by which an interpolated ventricular beat delays the next beat
FUSION_COUPLING = 0.85  # of the sinus interval; a later ventricular beat may meet the sinus beat


class BeatBank(NamedTuple):
    """One patient's beats in one lead, each array of shape (beats, len(OFFSETS))."""

    normal: Floats
    ventricular: Floats


class _Ectopy(NamedTuple):
    atrial_probability: float  # that a run of atrial beats starts at a beat
    atrial_rr: float  # s
    atrial_run: float  # beats, on average
    atrial_pause: float  # the interval after a run, in sinus intervals
    ventricular_probability: float
    ventricular_coupling: float  # the interval before a ventricular beat, in sinus intervals


def _detrended(waves: Floats) -> Floats:
    """Without the line between their ends, so that they can be added without a step."""
    start, end = waves[..., :3].mean(axis=-1), waves[..., -3:].mean(axis=-1)
    return waves - np.linspace(start, end, waves.shape[-1], axis=-1)


def _sinus_intervals(rng: Generator, mean_rr: float, count: int) -> Floats:
    """RR intervals (s) with respiratory arrhythmia, jitter and a slow drift."""
    depth = log_uniform(rng, 0.01, 0.11)
    breathing = rng.uniform(0.6, 1.6)  # radians a beat: a breath every 4 to 10 beats
    variation = np.sin(breathing * np.arange(count)) + rng.normal(0, 0.6, count)
    drift = np.cumsum(rng.normal(0, 0.006, count))
    return mean_rr * np.exp(depth * variation + drift)


def _draw_ectopy(rng: Generator, mean_rr: float, sick_sinus: bool) -> _Ectopy:
    if sick_sinus:
        prematurity = rng.uniform(0.55, 0.9) / mean_rr
        atrial = rng.uniform(0.4, 1)
        run = rng.uniform(2, 7)
    else:
        prematurity = rng.uniform(0.55, 0.85)
        atrial = rng.choice([0, log_uniform(rng, 0.005, 0.1), log_uniform(rng, 0.02, 0.8)])
        run = rng.choice([1, 1, 1, 1.5, 3, 12])
    pause = rng.uniform(1, 1.25)
    ventricular = rng.choice([0, log_uniform(rng, 0.005, 0.7)])
    return _Ectopy(
        atrial_probability=atrial,
        atrial_rr=mean_rr * prematurity,
        atrial_run=run,
        atrial_pause=pause,
        ventricular_probability=ventricular * (0.1 if sick_sinus else 1),
        ventricular_coupling=rng.uniform(0.5, 0.92),
    )


def _add_ectopy(rng: Generator, ectopy: _Ectopy, intervals: Floats, fibrillating: Bools) -> Ints:
    """The class of each beat. The intervals around the ectopic ones are changed in place."""
    classes = np.full(len(intervals), N)
    coupling = ectopy.ventricular_coupling
    k, last = 1, len(intervals) - 1
    while k < last:
        if rng.random() < ectopy.atrial_probability and not fibrillating[k]:
            stop = min(k + rng.geometric(1 / ectopy.atrial_run), last)
            classes[k:stop] = S
            intervals[k:stop] = ectopy.atrial_rr * np.exp(rng.normal(0, 0.04, stop - k))
            intervals[stop] *= ectopy.atrial_pause
            k = stop
        elif rng.random() < ectopy.ventricular_probability:
            stop = min(k + rng.geometric(0.85), last)  # mostly single beats
            sinus_rr = min(intervals[k], LONGEST_COUPLED_RR)
            classes[k:stop] = V
            intervals[k:stop] = sinus_rr * coupling * np.exp(rng.normal(0, 0.06, stop - k))
            if sinus_rr > 0.95 and coupling < 0.6:  # interpolated between two sinus beats
                intervals[stop] += CONCEALED_CONDUCTION - intervals[k]
            else:  # a compensatory pause
                intervals[stop] += sinus_rr - intervals[k]
            if coupling > FUSION_COUPLING and rng.random() < 0.3:
                classes[k] = F
                intervals[k] = 0.97 * sinus_rr
            k = stop
        k += 1
    return classes


def _rhythm(rng: Generator, count: int) -> tuple[Floats, Ints, Bools]:
    """The RR interval (s) before each beat, its class, and whether the atria fibrillate there."""
    sick_sinus = rng.random() < SICK_SINUS
    mean_rr = rng.uniform(1.3, 2.3) if sick_sinus else log_uniform(rng, 0.5, 1.3)
    sinus = _sinus_intervals(rng, mean_rr, count)
    ectopy = _draw_ectopy(rng, mean_rr, sick_sinus)

    fibrillating, blocked = np.zeros((2, count), bool)
    if not sick_sinus and (draw := rng.random()) < FIBRILLATION_OR_BLOCK:
        episode = fibrillating if draw < FIBRILLATION else blocked
        first = rng.choice([0, int(rng.integers(count))])
        episode[first : first + rng.choice([count, int(rng.integers(5, count))])] = True
    irregular = log_uniform(rng, 0.45, 1) * np.exp(rng.normal(0, rng.uniform(0.12, 0.3), count))
    dropped = blocked * (rng.random(count) < rng.choice([0.2, 1]))  # now and then, or 2:1
    intervals = np.where(fibrillating, irregular, sinus * (1 + dropped))
    classes = _add_ectopy(rng, ectopy, intervals, fibrillating)
    return intervals.clip(SHORTEST_RR, LONGEST_RR), classes, fibrillating


def splice(
    rng: Generator, bank: BeatBank, donor: BeatBank, count: int
) -> tuple[Floats, Ints, Ints]:
    """Assemble a random rhythm from a patient's beats.

    Parameters
    ----------
    bank, donor : BeatBank
        The patient, and another who supplies ectopic P waves and ventricular beats.
    count : int
        The number of beats, at least 6.

    Returns
    -------
    x : ndarray of shape (samples,)
        At FS, in the unit of `bank`.
    beats, classes : ndarray of int of shape (count,)
        Sample indices, and N, S, V or F.
    """
    intervals, classes, fibrillating = _rhythm(rng, count)
    beats = np.cumsum(intervals * FS).astype(int) - OFFSETS[0]
    normal = bank.normal[rng.integers(len(bank.normal), size=count)]
    amplitude = np.ptp(normal.mean(axis=0))
    p_waves = _detrended(normal[:, :QRS_START])
    waves = np.zeros_like(normal)
    waves[:, QRS_START:] = _detrended(normal[:, QRS_START:])

    # An ectopic atrial focus gives a P wave of another size, sign and timing.
    sinus_p = p_waves.mean(axis=0)
    source = sinus_p if rng.random() < 0.6 else _detrended(donor.normal.mean(axis=0)[:QRS_START])
    ectopic_p = rng.uniform(-1, 0.9) * np.roll(source, rng.integers(-10, 11))
    ectopic_p = ectopic_p * np.ptp(sinus_p) / np.ptp(source)
    p_waves[classes == S] += _detrended(ectopic_p) - sinus_p
    p_waves[fibrillating | (classes == V)] -= sinus_p

    own = len(bank.ventricular) > 3 and rng.random() < 0.5
    pool = bank.ventricular if own else donor.ventricular
    ventricular = _detrended(pool[rng.integers(len(pool), size=count)])
    if not own:
        gain = rng.choice([-1, 1]) * log_uniform(rng, 0.6, 2)
        ventricular *= gain * amplitude / np.ptp(ventricular, axis=1).mean()
    # A fusion beat is a mixture of the normal and the ventricular shape.
    share = np.select([classes == V, classes == F], [1, rng.uniform(0.3, 0.55, count)])[:, None]
    waves = (1 - share) * waves + share * ventricular
    waves[classes == S] *= rng.uniform(0.88, 1.08)
    waves[:, :QRS_START] += p_waves

    length = beats[-1] + OFFSETS[-1] + 1
    x = np.asarray(np.bincount((beats[:, None] + OFFSETS).ravel(), waves.ravel(), length), float)
    if fibrillating.any():
        envelope = np.interp(np.arange(length), beats, fibrillating)
        x += envelope * amplitude * log_uniform(rng, 0.005, 0.07) * atrial_waves(rng, length)
    return x, beats, classes
