"""The usual sheet of a resting ECG: 3 × 4 leads over a rhythm strip. Sizes are in mm."""

import numpy as np
import pandas as pd

from ecgbench.analysis.report.findings import clock_of, length, moment
from ecgbench.analysis.report.paper import ecg_paper
from ecgbench.analysis.sheet_rows import ROWS
from ecgbench.report.plots import svg
from ecgbench.report.plots.figures import INK, Plot
from ecgbench.runs.run import Run
from ecgbench.types import Floats

SPEED, GAIN = 25, 10  # mm a second, and mm a mV
PIXELS = 4  # in a mm
SQUARE = 5
MARGIN = 10  # on the left, for the calibration pulse
PULSE = np.array([[1, 3, 3, 8, 8, 9.5], [0, 0, GAIN, GAIN, 0, 0]])  # 1 mV for 0.2 s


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
    if facts["derived"]:
        parts.append(f"Derived from the other limb leads: {facts['derived']}.")
    if facts["is_unit_assumed"]:
        parts.append("The file states no unit, so mV was assumed.")
    return Plot("twelve-leads", " ".join(parts), _draw(run.detail("sheet")), "sheet")
