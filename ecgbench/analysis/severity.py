"""Which of a recording's findings matter most."""

import numpy as np
import pandas as pd

from ecgbench.ecg.rhythm.kinds import KINDS
from ecgbench.types import Bools, Floats

SERIOUS = ("vf", "pause", "vt", "av_block")
# A rate with one of these causes is not the harmless one that its description speaks of.
CAUSES = {"tachycardia": ("vt", "svt", "af"), "bradycardia": ("av_block",)}
# The kind of episode that a statement names. Flutter is mostly found as `af`.
EPISODE_OF = {
    **dict.fromkeys(["AFIB", "AFLT"], "af"),
    **dict.fromkeys(["2AVB", "3AVB"], "av_block"),
    **dict.fromkeys(["SVTAC", "PSVT"], "svt"),
    "SBRAD": "bradycardia",
    "STACH": "tachycardia",
    "BIGU": "bigeminy",
    "TRIGU": "trigeminy",
    "PACE": "paced",
}
LIKELY = 0.5  # a statement that is reported below this probability is only called possible
WIDE_QRS = 120  # ms
MAX_STRIPS = 10
MAX_STRIPS_A_KIND = 3


def _is_explained(kinds: np.ndarray, spans: Floats) -> Bools:
    """Flag each episode that is mostly one of its `CAUSES`."""
    explained = np.zeros(len(kinds), bool)
    for kind, causes in CAUSES.items():
        others = spans[np.isin(kinds, causes)]
        for row in np.flatnonzero(kinds == kind):
            start, end = spans[row]
            explained[row] = np.diff(others.clip(start, end)).sum() > (end - start) / 2
    return explained


def by_severity(episodes: pd.DataFrame) -> pd.DataFrame:
    """Sort the findings by the severity of their kind, then by their `seconds`, longest first."""
    kinds, spans = episodes["kind"].to_numpy(), episodes[["start", "end"]].to_numpy(float)
    seconds = spans[:, 1] - spans[:, 0]
    order = np.lexsort([-seconds, [KINDS.index(kind) for kind in kinds]])
    is_finding = (kinds != "unreadable") & ~_is_explained(kinds, spans)
    return episodes.assign(seconds=seconds).take(order[is_finding[order]]).reset_index(drop=True)


def with_strips(episodes: pd.DataFrame) -> pd.DataFrame:
    """Choose the findings to draw: the longest of each kind, then more of the most serious."""
    found = by_severity(episodes)
    place = found.groupby("kind").cumcount()
    order = (place[place < MAX_STRIPS_A_KIND] > 0).sort_values(kind="stable")
    return found.loc[order.index[:MAX_STRIPS].sort_values()].reset_index(drop=True)
