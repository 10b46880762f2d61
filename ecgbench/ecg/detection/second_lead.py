"""Joining the beats of two leads, so that the second stands in where the first is poor."""

from typing import NamedTuple

import numpy as np

from ecgbench.ecg.quality.assessment import ECG_CERTAIN, second_of
from ecgbench.ecg.signal.preprocessing import nearest_offsets
from ecgbench.types import Bools, Floats, Ints

SAME_BEAT_SECONDS = 0.15  # two leads' marks of one wide QRS can lie this far apart
SAME_MARK_SECONDS = 0.04  # further from the clearer lead's mark, a mark lies on noise
MIN_ADVANTAGE = 0.02  # by which the second lead must be clearer, to add or drop a beat


class LeadBeats(NamedTuple):
    """What one lead offers."""

    beats: Ints  # sorted samples
    gaps: Ints  # the samples that it lacks
    clarity: Floats  # of each second, as `Evidence.clarity`


def _is_alone(beats: Ints, others: Ints, fs: float, seconds: float) -> Bools:
    return np.abs(nearest_offsets(beats / fs, others / fs)) > seconds


def _without_lag(second: Ints, first: Ints, fs: float) -> Ints:
    """Move the second lead's beats by their usual lag behind the first's."""
    lags = nearest_offsets(second / fs, first / fs)
    lags = lags[np.abs(lags) < SAME_BEAT_SECONDS]
    return second + round(np.median(lags) * fs) if len(lags) else second


def disputed(first: Ints, second: Ints, fs: float) -> Ints:
    """Return the beats that `join` could drop or add. Only there does clarity matter."""
    second = _without_lag(second, first, fs)
    return np.r_[
        first[_is_alone(first, second, fs, SAME_MARK_SECONDS)],
        second[_is_alone(second, first, fs, SAME_BEAT_SECONDS)],
    ].clip(min=0)


def join(first: LeadBeats, second: LeadBeats, fs: float) -> tuple[Ints, Ints]:
    """Correct the first lead's beats where the second lead is the clearer, or fills its gaps.

    Returns
    -------
    beats : ndarray of int
        A beat taken from the second lead is moved by the usual lag between the two.
    gaps : ndarray of int
        The first lead's gaps that the second does not make up for.
    """
    advantage = second.clarity - first.clarity
    # A gap that is too short to cost a second its clarity can still hide a beat.
    seconds = second_of(first.gaps, fs, advantage)
    is_filled = (second.clarity[seconds] > ECG_CERTAIN) & ~np.isin(first.gaps, second.gaps)
    advantage[seconds[is_filled]] = 1

    def is_clearer(beats: Ints) -> Bools:
        return np.interp(beats / fs, np.arange(len(advantage)) + 0.5, advantage) > MIN_ADVANTAGE

    own, offered = first.beats, _without_lag(second.beats, first.beats, fs)
    kept = own[~(is_clearer(own) & _is_alone(own, offered, fs, SAME_MARK_SECONDS))]
    added = offered[is_clearer(offered) & _is_alone(offered, kept, fs, SAME_BEAT_SECONDS)]
    return np.union1d(kept, added), first.gaps[~is_filled]
