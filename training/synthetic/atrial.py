"""Made-up rhythms from real people's P waves and QRS-T complexes, above all AV block.

The rhythms that resemble block come from the same recipe, so that the recipe gives nothing away.
No recorded example has block, so the result must also pass for a recording: it has single beats,
which differ from each other, and not their mean.
Signals are slopes, as from `atrial_waves.lead_slopes`, and times are in s.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ecgbench.datasets.synthetic import gaussian
from ecgbench.ecg.rhythm.atrial_waves import RATE
from ecgbench.types import Bools, Floats
from training.synthetic import S, V, intervals
from training.synthetic.draws import drift, log_uniform

SECONDS = 14
CYCLES = 60  # drawn, which is enough to fill the seconds
TIME = np.arange(-50, 90) / RATE  # of a wave's samples, from a P wave's peak or a beat's mark
NONE = np.empty(0)
# Lead I is what a watch records, and II what a monitor does.
LEAD_CHANCES = np.array([6, 5, 1, 0.5, 0.5, 1, 1.5, 1, 0.5, 0.5, 1, 0.5]) / 19
# Of a blocked P wave's steepest slope to the noise. Block that nobody could see would teach that
# any slow and noisy rhythm is block.
MIN_VISIBILITY = 3


class Donor(NamedTuple):
    """One person's waves over TIME, and the noise between them. The first axis is the leads."""

    p_wave: Floats  # the mean
    qrsts: Floats  # of each beat
    noise: Floats
    pr: float  # from the P wave's peak to the beat's mark
    rr: float


class Timeline(NamedTuple):
    """When each wave comes."""

    beats: Floats
    sinus: Floats  # P waves, conducted or not
    blocked: Floats = NONE  # those of them that AV block stops
    ectopic: Floats = NONE  # P waves of another shape
    ventricular: Bools | bool = False  # of each beat
    fibrillation: float = 0  # the height of its waves in mV


def _sinus_times(rng: Generator, low: float, high: float) -> Floats:
    cycles = intervals.sinus(rng, CYCLES)
    swing = (cycles / cycles.mean()) ** rng.choice([0.2, 0.5, 1])
    return np.cumsum(log_uniform(rng, low, high) * swing) - 3 - 3 * rng.random()


def _ventriculophasic(rng: Generator, p_waves: Floats, beats: Floats) -> Floats:
    """Return how much earlier each P wave comes for following soon after a QRS."""
    since = p_waves - np.r_[-np.inf, beats][np.searchsorted(beats, p_waves)]
    return rng.uniform(0, 0.04) * ((since > 0.25) & (since < 0.75))


def _dropped(rng: Generator, cycle: float) -> tuple[Bools, Floats]:
    """Draw which P waves are blocked, and by how much the others' PR interval grows."""
    counts, kind = np.arange(CYCLES), rng.choice(5, p=[0.3, 0.35, 0.22, 0.06, 0.07])
    if kind == 0:  # a fixed ratio
        return counts % rng.choice([2, 2, 2, 2, 3, 3 + (cycle < 0.6)]) > 0, np.zeros(CYCLES)
    if kind == 3:  # high-grade block: several in a row
        return rng.random(CYCLES) < rng.uniform(0.3, 0.7), np.zeros(CYCLES)
    if kind == 4:  # paroxysmal block, in which the ventricles stand still
        return abs(counts * cycle - rng.uniform(9, 12)) < rng.uniform(1, 3), np.zeros(CYCLES)
    periods = int(log_uniform(rng, 2.5, 16)) + rng.choice([0, 0, 1, -1], CYCLES) * rng.integers(3)
    dropped = np.isin(counts, np.cumsum(periods.clip(2)))
    conducted = (counts - np.maximum.accumulate(counts * dropped) - 1).clip(0)
    growth = rng.uniform(0.04, 0.3) * (kind == 1)  # Wenckebach's periods, or else Mobitz II
    return dropped, growth * (1 - rng.uniform(0.4, 0.85) ** conducted)


def second_degree(rng: Generator, pr: float) -> Timeline:
    """Draw a sinus rhythm or an atrial tachycardia that is not all conducted, with escape beats."""
    p_waves = _sinus_times(rng, *((0.35, 0.5) if rng.random() < 0.15 else (0.5, 1.15)))
    dropped, delays = _dropped(rng, np.diff(p_waves).mean())
    beats = (p_waves + pr + delays)[~dropped]
    if rng.random() < 0.3:
        escape = rng.uniform(1.3, 2.2)
        beats = np.sort(np.r_[beats, beats[:-1][np.diff(beats) > escape + 0.45] + escape])
    p_waves = p_waves - dropped * _ventriculophasic(rng, p_waves, beats)
    return Timeline(beats, p_waves, p_waves[dropped])


def _steady(rng: Generator, rr: float) -> tuple[Floats, Bools]:
    """Draw an escape or paced rhythm, and which of its beats are early and ventricular."""
    beats = np.cumsum(rr * rng.normal(1, log_uniform(rng, 0.002, 0.025), CYCLES)) - 3
    early = rng.random(CYCLES) < rng.choice([0, 0.15], p=[0.8, 0.2])
    early &= ~np.roll(early, 1)
    return beats - np.cumsum(early) * (rr - min(0.7 * rr, rng.uniform(0.5, 0.8))), early


def third_degree(rng: Generator, pr: float) -> Timeline:
    """Draw P waves, and a slower escape rhythm that takes no notice of them."""
    p_waves = _sinus_times(rng, 0.45, 1.2)
    beats, early = _steady(rng, max(log_uniform(rng, 1, 2.4), 1.15 * np.diff(p_waves).mean()))
    p_waves = p_waves - _ventriculophasic(rng, p_waves, beats)
    return Timeline(beats, p_waves, p_waves, ventricular=early)


def steady_fibrillation(rng: Generator, pr: float) -> Timeline:
    """Draw steady beats over fibrillatory waves. Slow ones are an escape from complete block."""
    slow = rng.random() < 0.4
    beats, early = _steady(rng, rng.uniform(1.3, 2.2) if slow else log_uniform(rng, 0.33, 1.1))
    height = log_uniform(rng, 0.03 if slow else 0.003, 0.08)
    return Timeline(beats, NONE, beats - 0.2 if slow else NONE, NONE, early, height)


def slow_sinus(rng: Generator, pr: float) -> Timeline:
    """Draw sinus bradycardia, or pauses of the sinus node, or an escape rhythm without P waves."""
    draw = rng.random()
    if draw < 0.55:
        p_waves = _sinus_times(rng, 0.9, 2.1)
        return Timeline(p_waves + pr, p_waves)
    if draw < 0.7:
        beats = _sinus_times(rng, 0.7, 2.2)
        return Timeline(beats, NONE, ectopic=rng.choice([-0.08, 0.1, np.inf]) + beats)
    p_waves = _sinus_times(rng, 0.6, 1.2)
    pauses = (rng.random(CYCLES) < rng.uniform(0.08, 0.3)) * np.diff(p_waves).mean()
    p_waves += np.cumsum(pauses * rng.choice([1, log_uniform(rng, 0.4, 4)]))
    return Timeline(p_waves + pr, p_waves)


def ectopy(rng: Generator, pr: float) -> Timeline:
    """Draw sinus rhythm with early beats. Some early P waves come too soon to be conducted."""
    rr, classes = intervals.add_ectopy(rng, intervals.sinus(rng, CYCLES))
    beats, early = np.cumsum(rr) - 3, classes == S
    ectopic = beats[early] - pr * rng.uniform(0.8, 1.2)
    if early.any() and rng.random() < 0.15:
        ectopic = np.roll(beats, 1)[early] + rng.uniform(0.2, 0.35) * np.median(rr).clip(max=1.1)
        return Timeline(beats[~early], beats[~early] - pr, ectopic=ectopic)
    # The sinus node takes no notice of a ventricular beat.
    on_time = np.interp(range(CYCLES), np.flatnonzero(classes != V), beats[classes != V])
    return Timeline(beats, on_time[~early] - pr, NONE, ectopic, classes == V)


def fibrillation(rng: Generator, pr: float) -> Timeline:
    """Draw the beats of AF, often with many ventricular ones at a fixed coupling."""
    rr = intervals.fibrillation(rng, CYCLES)
    early = rng.random(CYCLES) < rng.choice([0, rng.uniform(0, 0.4)])
    coupled = (0.7 * np.median(rr)).clip(max=0.55) * rng.normal(1, 0.04, CYCLES)
    pauses = 1 + rng.uniform(0, 0.4) * np.roll(early, 1)
    beats = np.cumsum(np.where(early, coupled, rr * pauses)) - 1
    return Timeline(beats, NONE, ventricular=early, fibrillation=log_uniform(rng, 0.003, 0.06))


Rhythm = Callable[[Generator, float], Timeline]
RHYTHMS: tuple[Rhythm, ...]
RHYTHMS = (second_degree, third_degree, steady_fibrillation, slow_sinus, ectopy, fibrillation)
CHANCES = (0.35, 0.18, 0.05, 0.2, 0.16, 0.06)


def _repeat(rng: Generator, waves: Floats, times: Floats, spread: float) -> Floats:
    """Add up the waves in turn at the times, with heights that vary by `spread`."""
    times = times[(times > -TIME[-1]) & (times < SECONDS - TIME[0])]
    values = np.resize(waves, (len(times), len(TIME))) * rng.normal(1, spread, (len(times), 1))
    bins = (np.rint(RATE * times)[:, None] + np.rint(RATE * TIME)).clip(-1, SECONDS * RATE) + 1
    return np.bincount(bins.astype(int).ravel(), values.ravel(), SECONDS * RATE + 2)[1:-1] * 1.0


def _hump(centre: float, width: float) -> Floats:
    """Return the slopes of a Gaussian wave of height 1."""
    return np.gradient(gaussian(TIME, centre, width))


def _vary_qrsts(rng: Generator, donor: Donor, lead: int, rr: float, wider: float) -> Floats:
    """Fit the QT interval to a rate, change the T wave's height, and sometimes add a U wave."""
    factor = np.clip((rr / donor.rr) ** 0.4, 0.65, 1.3) * rng.uniform(0.92, 1.15)
    late = (TIME - 0.08).clip(0)
    warped = (TIME - late) / wider + late / factor
    qrsts = np.array([np.interp(warped, TIME, qrst) for qrst in donor.qrsts[lead]])
    qrsts *= np.where(late > 0, log_uniform(rng, 0.7, 1.4) / factor, 1)
    if rng.random() < 0.3:
        centre, width = factor * rng.uniform(0.42, 0.52), rng.uniform(0.035, 0.06)
        qrsts += rng.uniform(-0.03, 0.1) * _hump(centre, width)  # mV
    return qrsts


def _fibrillatory_waves(rng: Generator, length: int) -> Floats:
    rate = rng.uniform(4.5, 9) + rng.uniform(0.3, 1.5) * drift(rng, length, length // 24)
    phase, height = 2 * np.pi * np.cumsum(rate) / RATE, 1 + 0.4 * drift(rng, length, length // 24)
    return np.gradient(height * (np.sin(phase) + 0.3 * np.sin(2 * phase)))


def is_visible(p_wave: Floats, noise: Floats) -> bool:
    return bool(abs(p_wave).max() > MIN_VISIBILITY * noise.std(dtype=float))


def draw_recording(
    rng: Generator, rhythm: Rhythm, donors: list[Donor], wide: list[Donor]
) -> tuple[Floats, Timeline]:
    """Draw the slopes and the timeline of a rhythm. The donors of `wide` have a wide QRS."""
    lead = rng.choice(len(LEAD_CHANCES), p=LEAD_CHANCES)
    atria, other = (donors[i] for i in rng.integers(len(donors), size=2))
    ventricles, focus = (wide[i] for i in rng.integers(len(wide), size=2))
    if (draw := rng.random()) < 0.65:
        ventricles = atria if draw < 0.45 else other
    wider = rng.uniform(1, 1.3) if draw > 0.88 else 1  # as from a focus in a ventricle
    longer = rng.choice([0, rng.uniform(0, 0.08), rng.uniform(0, 0.25)])  # first-degree block
    line = rhythm(rng, max(atria.pr, ventricles.pr) + longer)
    p_wave = log_uniform(rng, 0.7, 1.4) * atria.p_wave[lead]
    if len(line.blocked) and not is_visible(p_wave, ventricles.noise[lead]):
        return draw_recording(rng, rhythm, donors, wide)
    seen = (line.beats > 0.05) & (line.beats < SECONDS - 0.05)
    rr, early = float(np.median(np.diff(line.beats))), np.broadcast_to(line.ventricular, len(seen))

    x = _repeat(rng, _vary_qrsts(rng, ventricles, lead, rr, wider), line.beats[~early], 0.01)
    x *= rng.choice([-1, 1]) if wider > 1 else 1
    # The beats bring their own noise, so only the time between them needs more.
    between = 1 - _repeat(rng, 1.0 * ventricles.qrsts[lead].any(axis=0), line.beats, 0).clip(0, 1)
    noise = ventricles.noise[lead].take(rng.integers(len(x)) + np.arange(len(x)), mode="wrap")
    x += between * noise
    if early.any():
        odd = _vary_qrsts(rng, focus, lead, 0.6 * rr, rng.uniform(1, 1.3))
        if rhythm is ectopy and rng.random() < 0.2:  # too small in this lead to be detected
            odd *= rng.uniform(0.08, 0.3) * abs(x).max() / abs(odd).max()
            seen &= ~early
        x += rng.choice([-1, 1]) * _repeat(rng, odd, line.beats[early], 0.08)
    # The atria's own T wave, which a QRS usually hides, is opposite to the P wave.
    p_wave = p_wave - rng.uniform(0, 0.25) * p_wave[TIME < 0].sum() * _hump(0.18, 0.07)
    x += _repeat(rng, p_wave, line.sinus, rng.uniform(0.03, 0.15))
    x += rng.choice([-1, 1]) * _repeat(rng, other.p_wave[lead], line.ectopic, 0.15)
    if line.fibrillation:
        x += line.fibrillation * _fibrillatory_waves(rng, len(x))
    return x, line._replace(beats=line.beats[seen])


def add_block(
    rng: Generator, x: Floats, beats: Floats, donor: Donor, lead: int
) -> tuple[Floats, Floats]:
    """Turn the slopes of a donor's slow recording into 2:1 or complete block, by its P waves alone.

    Return the new slopes, and the times of the P waves.
    """
    own = np.r_[beats[0] - donor.rr, beats, beats[-1] + donor.rr] - donor.pr
    # A P wave that is deep in the T wave would make any recording at this rate look like block.
    if donor.rr / 2 - donor.pr > 0.44 and rng.random() < 0.7:
        times = np.r_[own, own[:-1] + np.diff(own) / 2 - rng.uniform(0, 0.03)]
    else:
        times = _sinus_times(rng, 0.45, 0.85 * donor.rr)
    p_wave = donor.p_wave[lead]
    return x + (_repeat(rng, p_wave, times, 0.05) - _repeat(rng, p_wave, own, 0))[: len(x)], times
