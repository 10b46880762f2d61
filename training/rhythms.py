"""A patient's own beats, spliced into rhythms that the training records have too few of."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ecgbench.types import Bools, Floats, Ints
from training.augmentation import FS, atrial_waves, log_uniform

N, S, V, F, Q = range(5)  # the AAMI classes, in the classifier's order
N_OR_S = 5  # a label for beats from above the ventricles whose origin cannot be told
OFFSETS = np.arange(round(-0.3 * FS), round(0.46 * FS))  # samples around a beat: P onset to T end
QRS_START = round(-0.068 * FS) - OFFSETS[0]  # the index in a beat that parts P wave from QRS

# Shares of the rhythms. The ranges in the functions below are plausible, not fitted to data.
SICK_SINUS = 0.12  # a slow sinus node, with runs of atrial beats in its pauses
FIBRILLATION = 0.22  # of the others; irregular beats there must not be called premature
FIBRILLATION_OR_BLOCK = 0.3  # the remainder drop beats, which doubles some or all RR intervals
PACED = 0.16  # a ventricular pacemaker
BUNDLE_BRANCH_BLOCK = 0.25  # of the hearts
FAST = 0.1  # of hearts with narrow beats: 150 a minute or more, from above the ventricles
SINUS_TACHYCARDIA = 0.22  # with narrow beats, which must not be called supraventricular
WIDE_SINUS_TACHYCARDIA = 0.42  # with wide beats, which must not be called ventricular
FAINT_P = 0.25  # of the leads without bundle branch block; they show little or no P wave
LATE_VENTRICULAR = 0.07  # of the hearts; their ventricular beats often fuse with the sinus beat

NARROW = 0.075  # s; the longest `_extent` of a QRS that is conducted normally
SHORTEST_RR = 0.2  # s; 300 beats a minute
SHORTEST_ECTOPIC_RR = 0.28  # s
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


def detrended(waves: Floats) -> Floats:
    """Without the line between their ends, so that they can be added without a step."""
    start, end = waves[..., :3].mean(axis=-1), waves[..., -3:].mean(axis=-1)
    return waves - np.linspace(start, end, waves.shape[-1], axis=-1)


def stretched(waves: Floats, factor: float, pivot: int, only_after: bool = False) -> Floats:
    """Waves made `factor` times as long about the index `pivot`, or only beyond it."""
    time = np.arange(waves.shape[-1])
    source = np.where(only_after & (time < pivot), time, pivot + (time - pivot) / factor)
    source = source.clip(0, time[-1] - 1e-6)
    whole = source.astype(int)
    return waves[..., whole] + (source - whole) * (waves[..., whole + 1] - waves[..., whole])


def _extent(wave: Floats) -> Ints:
    """The indices between which a beat's QRS has nearly all the energy of its slopes."""
    first, last = -OFFSETS[0] + np.array([-0.14 * FS, 0.14 * FS], int)
    energy = np.cumsum(np.diff(wave[first:last]) ** 2)
    return first + np.searchsorted(energy, energy[-1] * np.array([0.02, 0.96]))


def gaussian_bank(rng: Generator) -> BeatBank:
    """A made-up patient with a clear P wave, whose QRS is wide in one case of three."""

    def beats(*waves: tuple[float, float, float]) -> Floats:
        """From the centre (s), width (s) and height of each wave, which vary between patients."""
        scales = rng.uniform([0.85, 0.75, 0.5], [1.15, 1.3, 1.5], (len(waves), 3))
        centres, widths, heights = (scales * waves).T
        beat = np.exp(-0.5 * ((OFFSETS[:, None] / FS - centres) / widths) ** 2) @ heights
        return rng.normal(1, 0.02, (5, 1)) * beat

    p_wave, other = (-0.17, 0.022, 0.14), rng.uniform(-0.8, 1)
    if rng.random() < 1 / 3:
        normal = beats(p_wave, (-0.015, 0.019, 1), (0.035, 0.021, other), (0.27, 0.05, -0.25))
    else:
        qrs = (-0.028, 0.008, -0.1), (0, 0.011, 1), (0.03, 0.009, -0.3)
        normal = beats(p_wave, *qrs, (0.25, 0.045, 0.3))
    ventricular = beats((0, 0.03, 1.3), (0.07, 0.03, rng.uniform(-0.8, 0.2)), (0.26, 0.06, -0.45))
    return BeatBank(normal, rng.choice([-1, 1]) * ventricular)


def _sinus_intervals(rng: Generator, mean_rr: float, count: int) -> Floats:
    """RR intervals (s) with respiratory arrhythmia, jitter and a slow drift."""
    depth = log_uniform(rng, 0.002, 0.11)
    breathing = rng.uniform(0.6, 1.6)  # radians a beat: a breath every 4 to 10 beats
    variation = np.sin(breathing * np.arange(count)) + rng.normal(0, 0.6, count)
    drift = np.cumsum(rng.normal(0, log_uniform(rng, 0.002, 0.008), count))
    return mean_rr * np.exp(depth * variation + drift)


def _draw_ectopy(rng: Generator, mean_rr: float, sick_sinus: bool) -> _Ectopy:
    if sick_sinus:
        prematurity = rng.uniform(0.55, 0.9) / mean_rr
        atrial = rng.uniform(0.4, 1)
        run = rng.uniform(2, 7)
    else:
        prematurity = rng.uniform(0.55, 0.9)
        atrial = rng.choice([0, log_uniform(rng, 0.005, 0.1), log_uniform(rng, 0.02, 1.3)])
        run = rng.choice([1, 1, 1, 1, 1.5, 3, 12])
    pause = rng.uniform(1, 1.25)
    ventricular = rng.choice([0, log_uniform(rng, 0.005, 0.7)])
    coupling = rng.uniform(0.5, 0.92)
    if rng.random() < LATE_VENTRICULAR:
        ventricular, coupling = log_uniform(rng, 0.05, 0.7), rng.uniform(FUSION_COUPLING, 0.92)
    return _Ectopy(
        atrial_probability=atrial,
        atrial_rr=mean_rr * prematurity,
        atrial_run=run,
        atrial_pause=pause,
        ventricular_probability=ventricular * (0.1 if sick_sinus else 1),
        ventricular_coupling=coupling,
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
            if coupling > FUSION_COUPLING and rng.random() < 0.45:
                classes[k] = F
                intervals[stop] += intervals[k] - (fused := rng.uniform(0.93, 1) * sinus_rr)
                intervals[k] = fused
            k = stop
        k += 1
    return classes


def _paced_rhythm(rng: Generator, count: int) -> tuple[Floats, Ints, Bools]:
    """A pacemaker that fires at a fixed rate or after P waves, unless a beat comes sooner."""
    escape = rng.uniform(0.6, 1.15)
    intervals: Floats = escape * np.exp(rng.normal(0, log_uniform(rng, 0.001, 0.012), count))
    tracking = rng.random() < 0.15
    if tracking:
        intervals = _sinus_intervals(rng, escape, count)
    # The heart's own beats come in spells, or one by one.
    spells = np.repeat(rng.random(count), rng.choice([1, 3, 10, 40]))[:count]
    classes = np.where(spells < rng.choice([0, 0, 0.1, 0.3, 0.7]), N, Q)
    fibrillating = np.full(count, not tracking and rng.random() < 0.5)
    shortest = 0.6 if fibrillating[0] else 0.9
    intervals[classes == N] *= rng.uniform(shortest, 1, np.sum(classes == N))
    early = rng.random(count) < rng.choice([0, log_uniform(rng, 0.01, 0.25)])
    classes[early] = V
    coupling = rng.uniform(0.5, 0.8) * np.exp(rng.normal(0, 0.08, early.sum()))
    intervals[early] = escape * coupling
    return intervals, classes, fibrillating


def _fast_rhythm(rng: Generator, count: int) -> tuple[Floats, Ints, Bools]:
    """From 150 to 300 a minute throughout, regular or fibrillating."""
    fibrillating = np.full(count, rng.random() < 0.3)
    jitter = 0.17 if fibrillating[0] else log_uniform(rng, 0.002, 0.02)
    intervals = log_uniform(rng, 0.2, 0.4) * np.exp(rng.normal(0, jitter, count))
    return (
        intervals.clip(SHORTEST_RR),
        np.full(count, N if fibrillating[0] else rng.choice([S, N_OR_S])),
        fibrillating,
    )


def _rhythm(rng: Generator, count: int, narrow: bool) -> tuple[Floats, Ints, Bools]:
    """The RR interval (s) before each beat, its class, and whether the atria fibrillate there."""
    if rng.random() < PACED:
        return _paced_rhythm(rng, count)
    if narrow and rng.random() < FAST:
        return _fast_rhythm(rng, count)
    sick_sinus = rng.random() < SICK_SINUS
    mean_rr = rng.uniform(1.3, 2.3) if sick_sinus else log_uniform(rng, 0.46, 1.3)
    sinus = _sinus_intervals(rng, mean_rr, count)
    if not sick_sinus and rng.random() < (SINUS_TACHYCARDIA if narrow else WIDE_SINUS_TACHYCARDIA):
        fast_rr = rng.uniform(0.37, 0.62) if narrow else rng.uniform(0.44, 0.66)
        sinus, mean_rr = fast_rr * (sinus / mean_rr) ** log_uniform(rng, 0.01, 0.7), fast_rr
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
    return intervals.clip(SHORTEST_ECTOPIC_RR, LONGEST_RR), classes, fibrillating


def _paced_beats(rng: Generator, pool: Floats, count: int) -> Floats:
    """One wide beat, led in by a spike as a recorder's filters leave it."""
    wave = stretched(pool[rng.integers(len(pool))], rng.uniform(0.95, 1.7), -OFFSETS[0])
    onset = _extent(wave)[0] - rng.integers(0, 8)
    wave[:onset] = 0
    wave[onset:] = detrended(wave[onset:])
    time = np.arange(len(wave)) - onset - rng.random((count, 1))
    spike = np.exp(-0.5 * (time / rng.uniform(0.5, 1.4)) ** 2)
    tail = (time > 0) * np.exp(-time.clip(0) / rng.uniform(3, 15)) * rng.uniform(-0.3, 0.3)
    height = rng.choice([-1, 1]) * log_uniform(rng, 0.05, 2) * np.ptp(wave)
    return (wave + height * (spike + tail)) * rng.normal(1, 0.04, (count, 1))


def _blocked(rng: Generator, wave: Floats, pool: Floats | None) -> Floats:
    """A beat as in bundle branch block: its own QRS widened, or a ventricular beat's."""
    if pool is None:
        time, half = OFFSETS.astype(float), 0.04 * FS
        widened = time + (rng.uniform(1.3, 2.2) - 1) * time.clip(-half, half)
        wave = np.interp(time, widened, wave)
        t_wave = np.exp(-0.5 * ((time / FS - rng.uniform(0.2, 0.3)) / 0.06) ** 2)
        return wave - rng.uniform(0, 0.4) * wave[np.abs(wave).argmax()] * t_wave
    wide = stretched(pool[rng.integers(len(pool))], rng.uniform(0.75, 1.1), -OFFSETS[0])
    onset = _extent(wide)[0] - 3
    wide = np.r_[np.zeros(onset), detrended(wide[onset:])]
    return borrowed(rng, wide[None], float(np.ptp(wave)))[0]


def borrowed(rng: Generator, pool: Floats, amplitude: float) -> Floats:
    """Another patient's ventricular beats, of any sign and of about this amplitude."""
    gain = rng.choice([-1, 1]) * log_uniform(rng, 0.6, 2.5)
    return pool * gain * amplitude / np.ptp(pool, axis=1).mean()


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
        Sample indices, and N, S, V, F, N_OR_S, or Q for a paced beat.
    """
    block = rng.random() < BUNDLE_BRANCH_BLOCK
    own = len(bank.ventricular) > 3 and rng.random() < 0.5
    narrow = not block and np.ptp(_extent(bank.normal.mean(axis=0))) < NARROW * FS
    intervals, classes, fibrillating = _rhythm(rng, count, bool(narrow))
    beats = np.cumsum(intervals * FS).astype(int) - OFFSETS[0]
    normal = bank.normal[rng.integers(len(bank.normal), size=count)]
    amplitude = np.ptp(normal.mean(axis=0))
    p_waves = detrended(normal[:, :QRS_START])
    waves = np.zeros_like(normal)
    waves[:, QRS_START:] = detrended(normal[:, QRS_START:])
    variation = waves - waves.mean(axis=0)
    if block:
        waves = variation + _blocked(rng, waves.mean(axis=0), donor.ventricular if own else None)
        p_waves = np.roll(p_waves, -rng.integers(8), axis=1)
    elif rng.random() < FAINT_P:
        p_waves = p_waves - rng.uniform(0.6, 0.98) * p_waves.mean(axis=0)
    if (rr := float(np.median(intervals))) < 0.6:  # the T wave comes sooner at a high rate
        waves = stretched(waves, rr / 0.7, round(0.06 * FS) - OFFSETS[0], only_after=True)

    # An ectopic atrial focus gives a P wave of another size, sign and timing.
    sinus_p = p_waves.mean(axis=0)
    source = sinus_p if rng.random() < 0.6 else detrended(donor.normal.mean(axis=0)[:QRS_START])
    ectopic_p = rng.uniform(-1, 0.9) * np.roll(source, rng.integers(-10, 11))
    ectopic_p = ectopic_p * np.ptp(sinus_p) / np.ptp(source)
    p_waves[classes == S] += detrended(ectopic_p) - sinus_p
    regular = np.ptp(intervals[classes == Q]) < 0.08 if Q in classes else False
    p_waves[fibrillating | (classes == V) | regular & (classes == Q)] -= sinus_p

    pool = bank.ventricular if own else donor.ventricular
    ventricular = detrended(pool[rng.integers(len(pool), size=count)])
    if not own:
        ventricular = borrowed(rng, ventricular, amplitude)
    # A fusion beat is a mixture of the normal and the ventricular shape.
    # In some leads a ventricular beat, too, differs little from a normal one.
    whole = min(rng.uniform(0.25, 2.5), 1)
    share = whole * np.select([classes == V, classes == F], [1, rng.uniform(0.25, 0.6, count)])
    share = share[:, None]
    waves = (1 - share) * waves + share * ventricular
    waves[classes == S] *= rng.uniform(0.88, 1.08)
    if Q in classes:
        paced = borrowed(rng, _paced_beats(rng, donor.ventricular, count), amplitude)
        waves[classes == Q] = (paced + variation)[classes == Q]
    waves[:, :QRS_START] += p_waves

    length = beats[-1] + OFFSETS[-1] + 1
    x = np.asarray(np.bincount((beats[:, None] + OFFSETS).ravel(), waves.ravel(), length), float)
    if fibrillating.any():
        envelope = np.interp(np.arange(length), beats, fibrillating)
        x += envelope * amplitude * log_uniform(rng, 0.005, 0.07) * atrial_waves(rng, length)
    return x, beats, classes
