"""Splice a patient's beats into new rhythms, and insert runs of tachycardia."""

import numpy as np
from numpy.random import Generator

from ecgbench.types import Floats, Ints
from training.synthetic import FS, F, Q, S, V
from training.synthetic.beat_banks import (
    CENTRE,
    OFFSETS,
    QRS_START,
    BeatBank,
    aberrant,
    borrow_beats,
    is_narrow,
    level,
    paced_beats,
    widen_beat,
)
from training.synthetic.draws import log_uniform
from training.synthetic.rhythms import Timing, draw_rhythm
from training.synthetic.waves import atrial_waves, detrend, overlap_add, stretch

BUNDLE_BRANCH_BLOCK_SHARE = 0.25  # of the hearts with a narrow QRS
FAINT_P_SHARE = 0.25  # of the leads without bundle branch block; they show little or no P wave
RUN_BEATS = (3, 5, 10, 20, 50, 150, 300, 500)
MIN_RUN_BPM, MAX_RUN_BPM = 100.0, 260.0
MIN_SUSTAINED_BPM = 105  # below this, sinus tachycardia with bundle branch block is likelier


def splice(
    rng: Generator, bank: BeatBank, donor: BeatBank, count: int, timing: Timing | None = None
) -> tuple[Floats, Ints, Ints]:
    """Assemble a random rhythm from a patient's beats.

    Parameters
    ----------
    bank, donor : BeatBank
        The patient, and another who supplies ectopic P waves and ventricular beats.
    count : int
        The number of beats, at least 6.
    timing : Timing, optional
        A recording to take the rhythm from. By default it is made up.

    Returns
    -------
    x : ndarray of shape (samples,)
        At FS, in the unit of `bank`.
    beats, classes : ndarray of int of shape (count,)
        Sample indices, and N, S, V, F, N_OR_S, or Q for a paced beat.
    """
    narrow = is_narrow(bank.normal)
    block = narrow and rng.random() < BUNDLE_BRANCH_BLOCK_SHARE
    own = len(bank.ventricular) > 0 and rng.random() < 0.5
    intervals, classes, fibrillating = (
        timing.excerpt(rng, count) if timing else draw_rhythm(rng, count, narrow and not block)
    )
    beats = np.cumsum(intervals * FS).astype(int) + CENTRE
    normal = bank.normal[rng.integers(len(bank.normal), size=count)]
    amplitude = np.ptp(normal.mean(axis=0))
    p_waves = level(normal[:, :QRS_START])
    waves = np.zeros_like(normal)
    waves[:, QRS_START:] = level(normal[:, QRS_START:])
    variation = waves - waves.mean(axis=0)
    if block:
        waves = variation + widen_beat(rng, waves.mean(axis=0), donor.ventricular if own else None)
        p_waves = np.roll(p_waves, -rng.integers(8), axis=1)
    elif rng.random() < FAINT_P_SHARE:
        p_waves = p_waves - rng.uniform(0.6, 0.98) * p_waves.mean(axis=0)
    if (rr := float(np.median(intervals))) < 0.6:  # the T wave comes sooner at a high rate
        factor = (rr / 0.7) ** rng.uniform(0, 1.1)
        waves = stretch(waves, factor, round(0.06 * FS) + CENTRE, only_after=True)

    # An ectopic atrial focus gives a P wave of another size, sign and timing.
    sinus_p = p_waves.mean(axis=0)
    source = sinus_p if rng.random() < 0.6 else level(donor.normal.mean(axis=0)[:QRS_START])
    ectopic_p = rng.uniform(-1, 0.9) * np.roll(source, rng.integers(-10, 11))
    ectopic_p = ectopic_p * np.ptp(sinus_p) / np.ptp(source)
    p_waves[classes == S] += level(ectopic_p) - sinus_p
    regular = np.ptp(intervals[classes == Q]) < 0.08 if Q in classes else False
    p_waves[fibrillating | (classes == V) | regular & (classes == Q)] -= sinus_p

    pool = bank.ventricular if own else donor.ventricular
    ventricular = level(pool[rng.integers(len(pool), size=count)])
    if not own:
        ventricular = borrow_beats(rng, ventricular, amplitude)
    # A fusion beat is a mixture of the normal and the ventricular shape.
    # In some leads a ventricular beat, too, differs little from a normal one.
    whole = min(rng.uniform(0.25, 2.5), 1)
    share = whole * np.select([classes == V, classes == F], [1, rng.uniform(0.25, 0.6, count)])
    share = share[:, None]
    waves = (1 - share) * waves + share * ventricular
    waves[classes == S] = aberrant(rng, waves[classes == S], donor.normal[0])
    if Q in classes:
        paced = borrow_beats(rng, paced_beats(rng, donor.ventricular, count), amplitude)
        waves[classes == Q] = (paced + variation)[classes == Q]
    waves[:, :QRS_START] += p_waves

    length = beats[-1] + OFFSETS[-1] + 1
    x = overlap_add(waves, beats - CENTRE, length)
    if fibrillating.any():
        envelope = np.interp(np.arange(length), beats, fibrillating)
        x += envelope * amplitude * log_uniform(rng, 0.005, 0.07) * atrial_waves(rng, length)
    return x, beats, classes


def insert(
    x: Floats, beats: np.ndarray, start: int, resume: int, run: Floats, peaks: np.ndarray
) -> tuple[Floats, np.ndarray]:
    """Put a run, with beats at `peaks`, between x[:start] and x[resume:]. Return x and beats."""
    first, last = x.take([start, resume], mode="clip")
    run = detrend(run) + np.linspace(first, last, len(run))
    later = beats[beats >= start] + start + len(run) - resume
    return np.r_[x[:start], run, x[resume:]], np.r_[beats[beats < start], peaks + start, later]


def _tachycardia(rng: Generator, pool: Floats, count: int, rate: float) -> tuple[Floats, Ints]:
    """Draw beats at about `rate` a minute, summed where they overlap or cut short."""
    jitter = rng.choice([0, 0.01, 0.03, 0.08]) * rng.standard_normal(count)
    intervals = (FS * 60 / rate * np.exp(jitter)).astype(int).clip(50, 150)
    beats = np.cumsum(intervals) - intervals[0]
    pool = pool[: rng.choice([1, len(pool), len(pool)])]
    waves = pool[rng.integers(len(pool), size=count)]
    lead_in = rng.uniform(0.25, 0.5)  # the share of an interval that lies before its beat
    if rng.random() < 0.5:
        before = (lead_in * intervals).astype(int).clip(max=CENTRE)
        after = (np.r_[intervals[1:] - before[1:], intervals[-1]]).clip(max=OFFSETS[-1])
        to_zero = level if rng.random() < 0.6 else lambda wave: wave - np.median(wave)
        cut = zip(waves, before, after, strict=True)
        parts = [to_zero(wave[CENTRE - b : CENTRE + a]) for wave, b, a in cut]
        return np.concatenate(parts), np.cumsum(before + after) - after
    first = CENTRE - int(rng.uniform(0.08, 0.2) * FS)
    waves = level(waves[:, first:])
    if rng.random() < 0.5:  # the T wave comes sooner at a high rate
        waves = stretch(waves, rng.uniform(0.7, 1), CENTRE - first + int(0.08 * FS), True)
    return overlap_add(waves, beats, beats[-1] + waves.shape[1]), beats + CENTRE - first


def sustained_tachycardia(rng: Generator, pool: Floats, count: int) -> tuple[Floats, Ints, Ints]:
    """Draw ventricular tachycardia from end to end. Return x, beats and classes."""
    rate = log_uniform(rng, MIN_SUSTAINED_BPM, MAX_RUN_BPM)
    return *_tachycardia(rng, pool, count, rate), np.full(count, V)


def insert_runs(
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
    slowest, fastest = MIN_RUN_BPM, MAX_RUN_BPM
    if label == S:  # little but its rate tells such a run from the rhythm around it
        slowest = np.clip(1.2 * 60 * FS / np.median(np.diff(beats)), slowest, fastest)
        fastest = log_uniform(rng, slowest, fastest)
    count = rng.choice(RUN_BEATS)
    for _ in range(rng.integers(1, 8) if count <= 20 else 1):
        k = rng.integers(1, len(beats))
        if label in classes[k - 1 : k + 1]:
            continue
        run, marks = _tachycardia(rng, pool, count, log_uniform(rng, slowest, fastest))
        gap = beats[k] - beats[k - 1]
        end = beats[k - 1] + int(min(rng.uniform(0.25, 0.6) * FS, 0.7 * gap))
        resume = beats[k] - int(min(rng.uniform(0.25, 0.7) * FS, 0.6 * gap))
        pause = np.full(int(rng.choice([0, rng.uniform(0, 0.6)]) * FS), run[-1])
        x, beats = insert(x, beats, end, resume, np.r_[run, pause], marks)
        classes = np.r_[classes[:k], np.full(count, label), classes[k:]]
    return x, beats, classes
