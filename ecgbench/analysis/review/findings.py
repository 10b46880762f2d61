"""The beats and episodes that the viewer shows: a run's own, with the unsaved edits applied."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ecgbench.ecg.pipeline.review import EDGE_TOLERANCE, Review, edited_episodes
from ecgbench.ecg.rhythm.kinds import STATE_KINDS
from ecgbench.runs.run import Run
from ecgbench.types import Bools, Floats, Ints

OVERVIEW_STEPS = 1200  # about one for each pixel
MIN_RATE_SECONDS = 3  # of a step of the heart rate, so that it holds a beat


@dataclass(frozen=True)
class EditableFindings:
    """Beats in the order of time, and a table of episodes."""

    fs: float
    samples: Ints
    labels: np.ndarray
    is_edited: Bools
    episodes: pd.DataFrame  # `kind`, `start` and `end`

    @classmethod
    def of(cls, run: Run, fs: float) -> Self:
        beats = pd.read_csv(run.folder / "beats.csv", usecols=["r", "class"])
        episodes = pd.DataFrame(columns=["kind", "start", "end"])
        if run.exists("episodes.csv"):  # the first release wrote none
            episodes = run.table("episodes.csv")[episodes.columns]
        samples, labels = beats["r"].to_numpy(np.int64), beats["class"].to_numpy("U1")
        return cls(fs, samples, labels, np.zeros(len(beats), bool), episodes)

    def edited(self, review: Review) -> Self:
        """Apply corrections as they stand. What follows from them is found only on saving."""
        episodes = edited_episodes(self.episodes, review.episodes)
        kept = ~review.overrules(self.samples)
        samples = np.r_[self.samples[kept], review.samples]
        labels = np.r_[self.labels[kept], review.classes.to_numpy("U1")]
        order = np.argsort(samples, kind="stable")
        order = order[~is_unread(episodes, samples[order] / self.fs)]
        return type(self)(self.fs, samples[order], labels[order], order >= kept.sum(), episodes)

    def between(self, start: float, end: float) -> slice:
        """Return the rows of the beats from one time to another."""
        return slice(
            *np.searchsorted(
                self.samples, [(start - EDGE_TOLERANCE) * self.fs, (end + EDGE_TOLERANCE) * self.fs]
            )
        )

    def intervals(self, rows: slice) -> Floats:
        """Return the interval before some beats in s, NaN across a stretch that was not read."""
        times = self.samples[rows] / self.fs
        stretches = np.searchsorted(_unread(self.episodes)[:, 0], times, "right")
        return np.where(np.diff(stretches, prepend=0) == 0, np.diff(times, prepend=np.nan), np.nan)

    def beats(self, start: float, end: float) -> list[dict[str, Any]]:
        rows = self.between(start, end)
        columns = {"time": self.samples[rows] / self.fs, "label": self.labels[rows]}
        columns |= {"rr": np.nan_to_num(self.intervals(rows)), "isEdited": self.is_edited[rows]}
        return pd.DataFrame(columns).to_dict("records")

    def overview(self, start: float, end: float) -> dict[str, Any]:
        """Return the heart rate, 0 where unknown, and the counts of ectopic beats in even steps."""
        shares = ((self.samples / self.fs - start) / (end - start)).clip(0, 1 - 1e-9)
        count = int(np.clip((end - start) / MIN_RATE_SECONDS, 1, OVERVIEW_STEPS))
        steps, rr = (shares * count).astype(int), self.intervals(slice(None))
        seconds = np.bincount(steps, np.nan_to_num(rr), count)
        rates = 60 * np.bincount(steps[rr > 0], minlength=count) / np.where(seconds, seconds, 1)
        counts = {
            name: np.histogram(shares[self.labels == name], OVERVIEW_STEPS, (0, 1))[0]
            for name in "SV"
        }
        return {name: own.tolist() for name, own in (counts | {"rate": rates.round(1)}).items()}


def _unread(episodes: pd.DataFrame) -> Floats:
    """Return the starts and the ends, each sorted, of the episodes that hold no beats."""
    own = episodes[episodes["kind"].isin(STATE_KINDS)]
    return np.sort(own[["start", "end"]].to_numpy(float), axis=0)


def is_unread(episodes: pd.DataFrame, times: Floats) -> Bools:
    """Tell which times lie in an episode that holds no beats."""
    starts, ends = _unread(episodes).T
    return np.searchsorted(starts, times, "right") > np.searchsorted(ends, times, "right")
