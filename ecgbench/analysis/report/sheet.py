"""The usual sheet of a resting ECG: 3 × 4 leads over a rhythm strip. Sizes are in mm."""

import numpy as np
import pandas as pd

from ecgbench.analysis.report.findings import clock_of, length, moment
from ecgbench.analysis.report.paper import ecg_paper
from ecgbench.ecg.twelve_lead.leads import LEADS
from ecgbench.report.plots import svg
from ecgbench.report.plots.figures import INK, Plot
from ecgbench.runs.run import Run
from ecgbench.types import Floats

SPEED, GAIN = 25, 10  # mm a second, and mm a mV
PIXELS = 4  # in a mm
SQUARE = 5
COLUMN_SECONDS = 2.5
MARGIN = 10  # on the left, for the calibration pulse
PULSE = np.array([[1, 3, 3, 8, 8, 9.5], [0, 0, GAIN, GAIN, 0, 0]])  # 1 mV for 0.2 s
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


def _whole_squares(mm: float) -> float:
    return SQUARE * np.ceil(mm / SQUARE)


def _row(time: Floats, mv: Floats, names: tuple[str, ...], top: float) -> tuple[list[str], float]:
    """Draw a row with room for its tallest waves, and return its bottom too."""
    known = np.nan_to_num(mv)
    base = top + _whole_squares(GAIN * max(known.max(), 1) + SQUARE)
    x, y = PIXELS * (MARGIN + SPEED * time), PIXELS * (base - GAIN * mv)
    parts = [svg.line(PIXELS * PULSE[0], PIXELS * (base - PULSE[1]), INK, 1.1)]
    for name, own in zip(names, np.array_split(np.arange(len(x)), len(names)), strict=True):
        left, title = x[own[0]], name if np.isfinite(mv[own]).any() else f"{name}: missing"
        parts += [
            svg.line(x[own], y[own], INK, 1.1),
            svg.line([left, left], PIXELS * (base + np.array([-3, 3])), INK, 0.8),
            svg.label(title, left + PIXELS, PIXELS * (top + 3), "start", font_weight="bold"),
        ]
    return parts, base + _whole_squares(GAIN * max(-known.min(), 0.5))


def _draw(sheet: pd.DataFrame) -> str:
    """Draw the result of `lay_out` on ECG paper."""
    time, parts, bottom = sheet["time"].to_numpy(float), [], 0.0
    for row, names in ROWS.items():
        drawn, bottom = _row(time, sheet[row].to_numpy(float), names, bottom)
        parts += drawn
    width, height = PIXELS * _whole_squares(MARGIN + SPEED * time[-1]), PIXELS * bottom
    side = PIXELS * SQUARE
    return svg.document(width, height, [*ecg_paper(side, side, width, height), *parts])


def figure(run: Run) -> Plot:
    """Draw a run's sheet, and say which stretch it shows."""
    facts = run.detail("twelve_lead").fillna("").iloc[0]
    shown = f"{length(facts['end'] - facts['start'])} from {moment(facts['start'], clock_of(run))}"
    parts = [f"{shown}, at {SPEED} mm/s and {GAIN} mm/mV, unfiltered."]
    parts += [f"Derived from the other limb leads: {facts['derived']}."] * bool(facts["derived"])
    parts += ["The file states no unit, so mV was assumed."] * int(facts["is_unit_assumed"])
    return Plot("twelve-leads", " ".join(parts), _draw(run.detail("sheet")), "sheet")
