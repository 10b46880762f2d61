"""`analyze_intervals`: the rhythm and the variability of beats that come with no signal."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.ecg.beats.classification import CLASSES, PACED
from ecgbench.ecg.nn_intervals import NNIntervals, between_normal_beats
from ecgbench.ecg.pipeline.summary import summarise_rhythm, with_rates
from ecgbench.ecg.quality.assessment import READABLE, UNREADABLE
from ecgbench.ecg.rhythm.atrial import detect_af
from ecgbench.ecg.rhythm.episodes import PAUSE_SECONDS, af_intervals, find_episodes
from ecgbench.ecg.rhythm.kinds import CLASS_KINDS, KINDS, TIMING_KINDS
from ecgbench.ecg.rhythm.series import Rhythm
from ecgbench.ecg.signal.checks import check_flags
from ecgbench.ecg.variability.faults import Faults, extra_beats, find_faults
from ecgbench.ecg.variability.measures import Variability, variability
from ecgbench.ecg.variability.screening import MIN_SINUS_SHARE
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats, Ints

USUAL_INTERVAL = 0.2, 3  # s, between which a person's median lies
MAX_PAUSE = 10  # s; a longer interval is far more often a lost signal
MAX_DAYS = 100
DOUBLED_TOLERANCE = 0.2  # local intervals from two, within which a long one is no pause
CLASS_MEASURES = (  # which timing cannot give
    *(f"beats_{name.lower()}" for name in CLASSES),
    *("burden_s", "burden_v", "couplets_s", "couplets_v"),
)


class IntervalAnalysis(NamedTuple):
    """What `analyze_intervals` finds.

    Attributes
    ----------
    beats : DataFrame
        A row per beat, without the extra ones: its `time` in s, its `class`, and the `fault` of
        the interval before it: "ectopic", "missed", "late", "gap" or "". A beat that is ectopic
        by its timing has the class "Q".
    episodes : DataFrame
        As in `Analysis`, of the kinds that can be looked for.
    summary : dict of str to float
        As in `Analysis`, as far as timing and the given classes show. It adds `beats_missed`,
        `beats_extra`, and `left_out`, the percentage of intervals that variability does not use.
        Without classes it adds `beats_ectopic`, and their percentage `burden_ectopic`.
    rr : ndarray of shape (beats,)
        The interval before each beat in s: NaN for a gap, and divided up if beats were missed.
    variability : Variability
        As in `Analysis`.
    nn : NNIntervals
        As in `Analysis`.
    """

    beats: pd.DataFrame
    episodes: pd.DataFrame
    summary: dict[str, float]
    rr: Floats
    variability: Variability
    nn: NNIntervals


def _select(times: Floats, gaps: Bools, span: tuple[float, float]) -> Bools:
    """Flag the beats of a span that bound a known interval, and check that they are a person's."""
    kept = (times >= span[0]) & (times < span[1]) & ~(gaps & np.r_[gaps[1:], True])
    if kept.sum() < 2:
        where = f" from {span[0]:g} to {min(span[1], times.max(initial=0)):g} s" * (span[0] > 0)
        raise InputError(f"it has no interval between two beats{where}")
    if not USUAL_INTERVAL[0] <= (usual := np.median(np.diff(times))) <= USUAL_INTERVAL[1]:
        raise InputError(f"its beats would be {usual:.3g} s apart, as no person's are")
    if (days := times[kept][-1] / 86_400) > MAX_DAYS:
        raise InputError(f"it would last {days:,.0f} days, and the limit is {MAX_DAYS}")
    return kept


def _intervals(times: Floats, gaps: Bools) -> Floats:
    rr = np.diff(times, prepend=np.nan)
    return np.where(gaps | (rr > MAX_PAUSE), np.nan, rr)


def _states(times: Floats, unread: Bools) -> Ints:
    """Return the state of each second. Those within a long `unread` interval are unreadable."""
    states = np.full(max(math.ceil(times[-1]), 1), READABLE, np.int8)
    for beat in np.flatnonzero(unread & (np.diff(times, prepend=np.nan) >= PAUSE_SECONDS)):
        states[math.ceil(times[beat - 1]) : int(times[beat])] = UNREADABLE
    return states


def _faults(times: Floats, gaps: Bools, sinus: Bools) -> tuple[Bools, Faults]:
    """Return which beats are real, and those beats' faults. Only `sinus` ones are judged."""
    skipped = gaps | ~(sinus & np.roll(sinus, 1))
    real = ~extra_beats(_intervals(times, skipped))
    return real, find_faults(_intervals(times[real], skipped[real]))


def analyze_times(
    times: Floats, classes: np.ndarray, gaps: Bools, span: tuple[float, float] = (0, np.inf)
) -> IntervalAnalysis:
    """Run `analyze_intervals` on a span of beats, whose times in s increase and need no check."""
    gaps = np.isnan(_intervals(times, gaps))
    has_classes, kept = np.isin(classes, ["S", "V", "F", PACED]).any(), _select(times, gaps, span)
    origin = int(times[kept][0])  # the states count from a whole second
    times, classes, gaps = times[kept] - origin, classes[kept], gaps[kept]
    rr = _intervals(times, gaps)
    af = af_intervals(times, rr, detect_af(times), _states(times, np.isnan(rr)))
    real, (multiples, early, late) = _faults(times, gaps, (classes == "N") & ~af)
    times, classes, gaps, af = times[real], classes[real], gaps[real], af[real]

    rr, early = _intervals(times, gaps), early & ~has_classes
    is_doubled = (np.abs(multiples - 2) < DOUBLED_TOLERANCE) & ~has_classes
    missed = (multiples > 1) & ((rr < PAUSE_SECONDS) | is_doubled)
    states, counts = _states(times, np.isnan(rr) | missed), np.where(missed, multiples.round(), 1)
    paced = classes == PACED
    classes = np.where(early | paced, "Q", classes)
    rhythm = Rhythm(times, rr / counts, classes, paced, af)
    episodes = find_episodes(rhythm, states, times[-1], times[0])
    normal = (classes == "N") & ~af & (np.mean(~af & ~paced) >= MIN_SINUS_SHARE)
    nn = between_normal_beats(times + origin, normal, np.isnan(rr) | missed | late)
    varied = variability(nn)

    summary = summarise_rhythm(rhythm, episodes, times[-1] - times[0]) | varied.measures
    summary |= {"beats_missed": np.sum(counts - 1), "beats_extra": int(np.sum(~real))}
    summary["left_out"] = 100 * (1 - len(nn.ms) / (len(real) - 1))
    sought = TIMING_KINDS + CLASS_KINDS * int(has_classes)
    unknown = [f"episodes_{kind}" for kind in KINDS if kind not in sought]
    if not has_classes:
        summary |= {"beats_ectopic": early.sum(), "burden_ectopic": 100 * early.mean()}
        unknown += CLASS_MEASURES
    episodes[["start", "end"]] = (episodes[["start", "end"]] + origin).round(3)
    flags = {
        "gap": np.r_[False, np.isnan(rr[1:])],
        "ectopic": early,
        "missed": missed,
        "late": late,
    }
    fault = np.select(list(flags.values()), list(flags), "")
    return IntervalAnalysis(
        beats=pd.DataFrame({"time": (times + origin).round(6), "class": classes, "fault": fault}),
        episodes=with_rates(episodes, times + origin, rhythm.rr),
        summary={name: float(value) for name, value in summary.items() if name not in unknown},
        rr=rhythm.rr,
        variability=varied,
        nn=nn,
    )


def analyze_intervals(
    intervals: ArrayLike, classes: ArrayLike | None = None, *, gaps: ArrayLike | None = None
) -> IntervalAnalysis:
    """Find the rhythm and variability of RR intervals. For research, not diagnosis.

    Extra, missed and ectopic beats are found from their timing. An interval that an extra beat
    splits is joined again. The other faults, and atrial fibrillation, are left out of variability.

    Parameters
    ----------
    intervals : array_like of shape (intervals,)
        The time from each beat to the next, all in s or all in ms. The first beat is at 0 s.
    classes : array_like of str of shape (intervals,), optional
        Of the beat that ends each: "N", "S", "V", "F", "Q", or "/" for paced. If any is S, V, F
        or paced, they alone tell which beats are ectopic.
    gaps : array_like of bool of shape (intervals,), optional
        True for an interval in which the signal was lost. One of over 10 s always counts as such.

    Returns
    -------
    IntervalAnalysis
        Its `beats` and `episodes` match the files of `ecgbench analyze`.

    Raises
    ------
    InputError
        If an interval is not a positive number, if they are neither in s nor in ms, or if
        `classes` or `gaps` has not one value for each.

    References
    ----------
    docs/hrv.md describes the method, and how well it does.

    Examples
    --------
    >>> ms = [780, 800, 820, 800] * 30
    >>> ms[60:62] = [500, 1080]
    >>> summary = analyze_intervals(ms).summary
    >>> summary["beats_ectopic"], round(summary["rmssd_ms"]), round(summary["left_out"], 1)
    (1.0, 20, 1.7)
    """
    rr = np.asarray(intervals)
    if rr.ndim != 1 or rr.dtype.kind not in "iuf" or not len(rr):
        raise InputError(f"intervals must be a list of numbers, not {rr.dtype} of shape {rr.shape}")
    for bad in np.flatnonzero(~(np.isfinite(rr) & (rr > 0)))[:1]:
        raise InputError(f"intervals must be positive, but intervals[{bad}] is {rr[bad]}")
    if len(rr) > MAX_PAUSE and (np.diff(rr) > 0).all() and rr[-1] > MAX_PAUSE * np.diff(rr).max():
        raise InputError("these seem to be the times of beats; pass np.diff of them")
    labels = np.full(len(rr), "N") if classes is None else np.asarray(classes, str)
    if labels.shape != rr.shape or not np.isin(labels, [*CLASSES, PACED]).all():
        raise InputError(f"classes must be N, S, V, F, Q or / for each of the {len(rr)} intervals")
    lost = np.zeros(len(rr), bool) if gaps is None else check_flags(gaps, "gaps", len(rr))
    times = np.r_[0, np.cumsum(rr, dtype=float)] / (1000 if np.median(rr) > MAX_PAUSE else 1)
    return analyze_times(times, np.r_[["N"], labels], np.r_[True, lost])
