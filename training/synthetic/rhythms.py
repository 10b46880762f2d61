"""Rhythms with each beat's class: made up, or cut from the beat times of long recordings."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ecgbench.ecg.beats.classification import NO_BEAT
from ecgbench.ecg.signal.preprocessing import running_percentile, runs
from ecgbench.types import Bools, Floats, Ints
from training.synthetic import F, N, Q, S, V
from training.synthetic.draws import log_uniform

# Labels that leave the class open, after those of the classifier's outputs.
N_OR_S, NOT_ECTOPIC, NOT_V, UNKNOWN = range(NO_BEAT + 1, NO_BEAT + 5)
_OPEN = [N, S], [N, F, Q, NO_BEAT], [N, S, F, Q, NO_BEAT], [N, S, V, F, Q, NO_BEAT]
_OUTPUTS = np.eye(NO_BEAT + 1, dtype=bool)
ALLOWED = np.vstack([_OUTPUTS, *(_OUTPUTS[each].any(axis=0) for each in _OPEN)])  # by label
# With no normal beats beside it, an atrial tachycardia cannot be told from a sinus one, and the
# latter is far more common. So its beats count as N, up to a rate that is seldom sinus at rest.
MAX_SINUS_BPM = 150

SICK_SINUS_SHARE = 0.12  # a slow sinus node, with runs of atrial beats in its pauses
AF_SHARE = 0.22  # of the others; irregular beats there must not be called premature
AF_OR_BLOCK_SHARE = 0.3  # the remainder drop beats, which doubles some or all RR intervals
PACED_SHARE = 0.16  # a ventricular pacemaker
FAST_SHARE = 0.1  # of hearts with narrow beats: 150 a minute or more, from above the ventricles
NARROW_TACHYCARDIA_SHARE = 0.22  # sinus, and must not be called supraventricular
WIDE_TACHYCARDIA_SHARE = 0.42  # sinus, and must not be called ventricular
LATE_VENTRICULAR_SHARE = 0.07  # of hearts; their ventricular beats often fuse with the sinus beat

SHORTEST_RR = 0.2  # s; 300 beats a minute
SHORTEST_ECTOPIC_RR = 0.28  # s
LONGEST_RR = 4  # s
LONGEST_COUPLED_RR = 1.1  # s; a ventricular beat's coupling stops growing in bradycardia
CONCEALED_DELAY = 0.08  # s by which an interpolated ventricular beat delays the next beat
FUSION_COUPLING = 0.85  # of the sinus interval; a later ventricular beat may meet the sinus beat


class Timing(NamedTuple):
    """A rhythm without its signal."""

    intervals: Floats  # s before each beat
    classes: Ints
    fibrillating: Bools
    events: list[Ints]  # the beats of each kind of rare event that it has

    @classmethod
    def of(cls, times: Floats, classes: Ints, fibrillating: Bools) -> "Timing":
        """Find the runs of S beats, short and long, the single ones, and the fast rhythms."""
        intervals = np.diff(times, prepend=times[0] - 1).clip(SHORTEST_RR, LONGEST_RR)
        first, stop = runs(classes == S).T
        is_fast = running_percentile(intervals, 50, 15) < 0.55
        events = [first[stop - first >= least] for least in (1, 3, 3, 8)]
        events += [np.flatnonzero(is_fast & (classes == N) & (fibrillating == af)) for af in (0, 1)]
        return cls(intervals, classes, fibrillating, [each for each in events if len(each)])

    def excerpt(self, rng: Generator, count: int) -> tuple[Floats, Ints, Bools]:
        """Draw what `draw_rhythm` does, mostly around a rare event."""
        at = rng.integers(len(self.classes))
        if self.events and rng.random() < 0.8:
            at = rng.choice(self.events[rng.integers(len(self.events))])
        first = np.clip(at - rng.integers(count), 0, len(self.classes) - count)
        rows = slice(first, first + count)
        intervals, classes = self.intervals[rows], self.classes[rows]
        fibrillating = self.fibrillating[rows]
        # Some premature beats are annotated as normal.
        is_early = (intervals < 0.8 * running_percentile(intervals, 50, 9)) & ~fibrillating
        return intervals, np.where(is_early & (classes == N), N_OR_S, classes), fibrillating


class _Ectopy(NamedTuple):
    atrial_probability: float  # that a run of atrial beats starts at a beat
    atrial_rr: float  # s
    atrial_run: float  # beats, on average
    atrial_pause: float  # the interval after a run, in sinus intervals
    ventricular_probability: float
    ventricular_coupling: float  # the interval before a ventricular beat, in sinus intervals


def _sinus_intervals(rng: Generator, mean_rr: float, count: int) -> Floats:
    """Draw RR intervals (s) with respiratory arrhythmia, jitter and a slow drift."""
    depth = log_uniform(rng, 0.002, 0.11)
    breathing = rng.uniform(0.6, 1.6)  # radians a beat: a breath every 4 to 10 beats
    variation = np.sin(breathing * np.arange(count)) + rng.normal(0, 0.6, count)
    slow = np.cumsum(rng.normal(0, log_uniform(rng, 0.002, 0.008), count))
    return mean_rr * np.exp(depth * variation + slow)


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
    if rng.random() < LATE_VENTRICULAR_SHARE:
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
    """Return each beat's class, and change the intervals around the ectopic ones in place."""
    classes = np.full(len(intervals), N)
    coupling = ectopy.ventricular_coupling
    k, last = 1, len(intervals) - 1
    while k < last:
        if rng.random() < ectopy.atrial_probability and not fibrillating[k]:
            stop = min(k + rng.geometric(1 / ectopy.atrial_run), last)
            classes[k:stop] = S
            intervals[k:stop] = ectopy.atrial_rr * rng.lognormal(0, 0.04, stop - k)
            intervals[stop] *= ectopy.atrial_pause
            k = stop
        elif rng.random() < ectopy.ventricular_probability:
            stop = min(k + rng.geometric(0.85), last)  # mostly single beats
            sinus_rr = min(intervals[k], LONGEST_COUPLED_RR)
            classes[k:stop] = V
            intervals[k:stop] = sinus_rr * coupling * rng.lognormal(0, 0.06, stop - k)
            if sinus_rr > 0.95 and coupling < 0.6:  # interpolated between two sinus beats
                intervals[stop] += CONCEALED_DELAY - intervals[k]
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
    """Draw pacing at a fixed rate or after P waves, which an earlier beat inhibits."""
    escape = rng.uniform(0.6, 1.15)
    intervals: Floats = escape * rng.lognormal(0, log_uniform(rng, 0.001, 0.012), count)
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
    coupling = rng.uniform(0.5, 0.8) * rng.lognormal(0, 0.08, early.sum())
    intervals[early] = escape * coupling
    return intervals, classes, fibrillating


def _fast_rhythm(rng: Generator, count: int) -> tuple[Floats, Ints, Bools]:
    """Draw a rhythm of 150 to 300 a minute throughout, regular or fibrillating."""
    fibrillating = np.full(count, rng.random() < 0.3)
    jitter = 0.17 if fibrillating[0] else log_uniform(rng, 0.002, 0.02)
    intervals = log_uniform(rng, 0.2, 0.4) * rng.lognormal(0, jitter, count)
    classes = np.full(count, N if fibrillating[0] else rng.choice([S, N_OR_S]))
    return intervals.clip(SHORTEST_RR), classes, fibrillating


def draw_rhythm(rng: Generator, count: int, narrow: bool) -> tuple[Floats, Ints, Bools]:
    """Draw the RR interval (s) before each beat, its class, and whether the atria fibrillate."""
    if rng.random() < PACED_SHARE:
        return _paced_rhythm(rng, count)
    if narrow and rng.random() < FAST_SHARE:
        return _fast_rhythm(rng, count)
    sick_sinus = rng.random() < SICK_SINUS_SHARE
    mean_rr = rng.uniform(1.3, 2.3) if sick_sinus else log_uniform(rng, 0.46, 1.3)
    sinus = _sinus_intervals(rng, mean_rr, count)
    tachycardia_share = NARROW_TACHYCARDIA_SHARE if narrow else WIDE_TACHYCARDIA_SHARE
    if not sick_sinus and rng.random() < tachycardia_share:
        fast_rr = rng.uniform(0.37, 0.62) if narrow else rng.uniform(0.44, 0.66)
        sinus, mean_rr = fast_rr * (sinus / mean_rr) ** log_uniform(rng, 0.01, 0.7), fast_rr
    ectopy = _draw_ectopy(rng, mean_rr, sick_sinus)

    fibrillating, blocked = np.zeros((2, count), bool)
    if not sick_sinus and (draw := rng.random()) < AF_OR_BLOCK_SHARE:
        episode = fibrillating if draw < AF_SHARE else blocked
        first = rng.choice([0, int(rng.integers(count))])
        episode[first : first + rng.choice([count, int(rng.integers(5, count))])] = True
    irregular = log_uniform(rng, 0.45, 1) * rng.lognormal(0, rng.uniform(0.12, 0.3), count)
    dropped = blocked * (rng.random(count) < rng.choice([0.2, 1]))  # now and then, or 2:1
    intervals = np.where(fibrillating, irregular, sinus * (1 + dropped))
    classes = _add_ectopy(rng, ectopy, intervals, fibrillating)
    return intervals.clip(SHORTEST_ECTOPIC_RR, LONGEST_RR), classes, fibrillating
