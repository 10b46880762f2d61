"""The traces of a resting ECG's usual sheet: 3 × 4 leads over a rhythm strip."""

import numpy as np
import pandas as pd

from ecgbench.ecg.twelve_lead.leads import LEADS
from ecgbench.types import Floats

COLUMN_SECONDS = 2.5
MAX_RATE = 500  # Hz; a faster recording is thinned
MAX_MV = 5  # further from the baseline, a trace is cut off
ROWS = {f"row_{row + 1}": LEADS[row::3] for row in range(3)} | {"rhythm": ("II",)}


def _centred(mv: Floats) -> Floats:
    known = mv[np.isfinite(mv)]
    return (mv - np.median(known) if len(known) else mv).clip(-MAX_MV, MAX_MV).round(3)


def lay_out(signal: Floats, fs: float) -> pd.DataFrame:
    """Return the `ROWS` in mV, by the `time` along the paper.

    Each column shows 2.5 s. They follow each other in 10 s, and overlap in a shorter strip.
    """
    step = int(np.ceil(fs / MAX_RATE))
    leads, fs = dict(zip(LEADS, signal[::step].T, strict=True)), fs / step
    width = min(int(COLUMN_SECONDS * fs), len(leads["II"]))
    starts = np.linspace(0, len(leads["II"]) - width, 4).astype(int)
    rows = {"time": (np.arange(4 * width) / fs).round(4)}
    for row, names in ROWS.items():
        if len(names) > 1:
            parts = [leads[name][i : i + width] for name, i in zip(names, starts, strict=True)]
        else:
            parts = [np.r_[leads[names[0]], np.full(4 * width, np.nan)][: 4 * width]]
        rows[row] = np.concatenate([_centred(part) for part in parts])
    return pd.DataFrame(rows)
