"""A reviewer's corrections: beats that are given or cleared, and episodes added or rejected."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ecgbench.ecg.rhythm.kinds import episode_table
from ecgbench.types import Bools, Floats, Ints

MIN_INTERVAL = 0.05  # s; nearer marks are one beat
EDGE_TOLERANCE = 0.002  # s by which a stored episode may miss the beats at its ends
MIN_REMNANT = 1.0  # s; what a rejection leaves of an episode goes too, if it is shorter


class EpisodeEdit(NamedTuple):
    """A reviewer's word that a kind of episode is present, or absent, from `start` to `end`."""

    kind: str
    start: float  # s
    end: float
    is_present: bool


def cut_out(spans: Floats, start: float, end: float) -> Floats:
    """Return spans of shape (n, 2) without the time from `start` to `end`."""
    touched = (spans[:, 0] < end) & (spans[:, 1] > start)
    pieces = np.vstack([spans[touched].clip(max=start), spans[touched].clip(min=end)])
    return np.vstack([spans[~touched], pieces[pieces[:, 1] - pieces[:, 0] >= MIN_REMNANT]])


def _merged_in(spans: Floats, start: float, end: float) -> Floats:
    touched = (spans[:, 0] < end) & (spans[:, 1] > start)
    union = spans[touched].min(initial=start), spans[touched].max(initial=end)
    return np.vstack([spans[~touched], union])


def edited_episodes(episodes: pd.DataFrame, edits: Iterable[EpisodeEdit]) -> pd.DataFrame:
    """Apply edits in turn to a table of `kind`, `start` and `end`, and sort it by `start`."""
    spans = {kind: own[["start", "end"]].to_numpy(float) for kind, own in episodes.groupby("kind")}
    for kind, start, end, is_present in edits:
        change = _merged_in if is_present else cut_out
        spans[kind] = change(spans.get(kind, np.empty((0, 2))), start, end)
    return episode_table(spans.items())


@dataclass(frozen=True, eq=False)
class Review:
    """Corrections to what the analysis finds. All else is left to it.

    Attributes
    ----------
    fs : float
        The recording's sampling rate in Hz.
    classes : Series
        The reviewer's beats by increasing sample: a class, "/" for paced, or "" where the model
        is to decide. Each replaces any detection within `MIN_INTERVAL`.
    cleared : ndarray of int of shape (stretches, 2)
        The first and last sample of each stretch in which the detector's beats do not count.
    episodes : tuple of EpisodeEdit
        A later one overrules an earlier one.
    """

    fs: float
    classes: pd.Series = field(default_factory=lambda: pd.Series([], np.empty(0, int), "str"))
    cleared: Ints = field(default_factory=lambda: np.empty((0, 2), int))
    episodes: tuple[EpisodeEdit, ...] = ()

    def around(self, samples: Ints) -> Ints:
        """Return the stretch in which a mark is the same beat as each sample, as in `cleared`."""
        reach = math.ceil(MIN_INTERVAL * self.fs) - 1
        return np.column_stack([samples - reach, samples + reach])

    def overrules(self, samples: Ints) -> Bools:
        """Tell which of some other beats are cleared, or replaced by the reviewer's."""
        firsts, lasts = np.sort(np.vstack([self.cleared, self.around(self.samples)]), axis=0).T
        return np.searchsorted(firsts, samples, "right") > np.searchsorted(lasts, samples)

    @property
    def samples(self) -> Ints:
        return self.classes.index.to_numpy(np.int64)

    def completed(self, others: pd.Series) -> pd.Series:
        """Return `classes` with those of the other beats, also by sample, that still count."""
        kept = others[~self.overrules(others.index.to_numpy(np.int64))]
        return pd.concat([kept, self.classes]).sort_index()

    def then(self, later: "Review") -> Self:
        """Return these corrections, with later ones made on top of them."""
        return replace(
            self,
            classes=later.completed(self.classes),
            cleared=np.vstack([self.cleared, later.cleared]),
            episodes=self.episodes + later.episodes,
        )

    def cut(self, first: int, stop: int) -> Self:
        """Keep the samples from `first`, at a whole second, up to `stop`, and count from there."""
        own, origin = self.classes.loc[first : stop - 1], round(first / self.fs)
        episodes = tuple(
            edit._replace(start=max(edit.start - origin, 0), end=edit.end - origin)
            for edit in self.episodes
            if edit.end > origin and edit.start < stop / self.fs
        )
        return type(self)(self.fs, own.set_axis(own.index - first), self.cleared - first, episodes)
