"""What a `Review` changes in each step of the analysis."""

import math

import numpy as np
import pandas as pd

from ecgbench.ecg.pipeline.review import EDGE_TOLERANCE, EpisodeEdit, Review, edited_episodes
from ecgbench.ecg.quality.assessment import (
    FIBRILLATION,
    MAX_MISSING_SHARE,
    READABLE,
    UNREADABLE,
    second_of,
)
from ecgbench.ecg.rhythm.ectopy import PACED_GAP_SECONDS
from ecgbench.ecg.rhythm.episodes import PAUSE_SECONDS
from ecgbench.ecg.rhythm.kinds import KINDS, STATE_KINDS
from ecgbench.types import Bools, Floats, Ints

BRIDGING_KINDS = ("af", "paced")  # these go on across a short unreadable stretch
ADDED, REJECTED = 1, -1  # and 0 where the reviewer says nothing


def _verdicts(review: Review, kind: str, times: Floats) -> Ints:
    """Return the reviewer's last word on a kind at each of some increasing times."""
    verdicts = np.zeros(len(times), int)
    for own, start, end, is_present in review.episodes:
        if own == kind:
            verdicts[slice(*np.searchsorted(times, [start, end]))] = is_present or REJECTED
    return verdicts


def _verdicts_by_second(review: Review, kind: str, seconds: int) -> Ints:
    """Return the same for each second that an edit touches. The last runs on to the very end."""
    verdicts = np.zeros(seconds, int)
    for own, start, end, is_present in review.episodes:
        if own == kind:
            verdicts[min(int(start), seconds - 1) : math.ceil(end)] = is_present or REJECTED
    return verdicts


def corrected_reading(
    review: Review, states: Ints, detected: Ints, lead: Floats, fs: float
) -> tuple[Ints, pd.Series]:
    """Return the state of each second, and the classes by sample of the beats that count.

    `detected` is in the review's samples. `lead` is at `fs` Hz, with NaN for gaps.
    """
    vf, noise = (_verdicts_by_second(review, kind, len(states)) for kind in STATE_KINDS)
    missing = np.add.reduceat(np.isnan(lead), (np.arange(len(states)) * fs).astype(int)) / fs

    is_rejected = (states == FIBRILLATION) & (vf == REJECTED)
    is_rejected |= (states == UNREADABLE) & (noise == REJECTED) & (missing < MAX_MISSING_SHARE)
    states = np.where(is_rejected, READABLE, states)
    is_read = states[second_of(detected, review.fs, states)] == READABLE
    beats = review.completed(pd.Series("", detected[is_read]))
    # Where a reviewer sees beats, it can be read.
    states[second_of(review.samples, review.fs, states)] = READABLE
    states[vf == ADDED], states[noise == ADDED] = FIBRILLATION, UNREADABLE
    seconds = second_of(beats.index.to_numpy(np.int64), review.fs, states)
    return states, beats[states[seconds] == READABLE]


def corrected_intervals(
    review: Review, times: Floats, rr: Floats, af: Bools
) -> tuple[Floats, Bools]:
    """Return the interval before each beat, NaN for a rejected pause, and whether it is in AF."""
    edges = np.r_[times[:1], times[:-1]] + EDGE_TOLERANCE, times - EDGE_TOLERANCE
    on_af, on_pause = (
        np.minimum(*(_verdicts(review, kind, edge) for edge in edges)) for kind in ("af", "pause")
    )
    is_false = (rr >= PAUSE_SECONDS) & (on_pause == REJECTED)
    return np.where(is_false, np.nan, rr), np.where(on_af, on_af == ADDED, af)


def corrected_episodes(
    review: Review, episodes: pd.DataFrame, limits: tuple[float, float]
) -> pd.DataFrame:
    """Add and reject episodes, within the analysed seconds and outside the unreadable ones."""
    edits = [
        edit._replace(start=max(edit.start, limits[0]), end=min(edit.end, limits[1]))
        for edit in review.episodes
        if edit.kind not in STATE_KINDS and edit.start < limits[1] and edit.end > limits[0]
    ]
    unreadable = episodes[episodes["kind"] == "unreadable"]
    edits += [
        EpisodeEdit(kind, start, end, is_present=False)
        for kind in {edit.kind for edit in edits if edit.is_present}
        for start, end in zip(unreadable["start"], unreadable["end"], strict=True)
        if kind not in BRIDGING_KINDS or end - start >= PACED_GAP_SECONDS
    ]
    table = edited_episodes(episodes, edits)
    return table.take(np.lexsort([table["kind"].map(KINDS.index), table["start"]])).reset_index(
        drop=True
    )
