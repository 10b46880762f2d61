"""Beats and episodes as WFDB annotations, which the usual viewers show."""

from pathlib import Path

import numpy as np
import pandas as pd
import wfdb

from ecgbench.ecg.rhythm import KINDS

# MIT-BIH's rhythm notes, where it has one.
NOTES = {
    "vf": "(VF",
    "pause": "(ASYS",
    "vt": "(VT",
    "af": "(AFIB",
    "svt": "(SVTA",
    "bradycardia": "(SBR",
    "tachycardia": "(ST",
    "bigeminy": "(B",
    "trigeminy": "(T",
    "paced": "(P",
    "unreadable": "(NOISE",
}
NOTHING_FOUND = "(N"


def rhythm_notes(episodes: pd.DataFrame, fs: float, end: float) -> pd.DataFrame:
    """A mark at each change of rhythm before `end` s. Of several kinds, the most serious counts."""
    kinds, spans = episodes["kind"].to_numpy(), episodes[["start", "end"]].to_numpy(float)
    times = np.unique(spans)
    times = times[times < end - 1 / fs]
    notes = np.full(len(times), NOTHING_FOUND, object)
    for kind in reversed(KINDS):
        for first, stop in np.searchsorted(times, spans[kinds == kind]):
            notes[first:stop] = NOTES[kind]
    changes = notes != np.insert(notes, 0, NOTHING_FOUND)[:-1]
    samples = np.rint(times[changes] * fs).astype(int)
    return pd.DataFrame({"sample": samples, "symbol": "+", "note": notes[changes]})


def write_annotations(path: Path, marks: pd.DataFrame, fs: float) -> None:
    """`marks` has the columns `sample`, `symbol` and `note`."""
    if marks.empty:  # WFDB has no empty annotation file
        marks = pd.DataFrame({"sample": [0], "symbol": "~", "note": ""})
    marks = marks.sort_values("sample", kind="stable")
    wfdb.wrann(
        path.stem,
        path.suffix[1:],
        marks["sample"].to_numpy(int),
        marks["symbol"].tolist(),
        aux_note=marks["note"].tolist() if (marks["note"] != "").any() else None,
        fs=fs,
        write_dir=str(path.parent),
    )
