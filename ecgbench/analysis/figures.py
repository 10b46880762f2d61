"""The figures of `ecgbench analyze`, narrow enough for a phone."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ecgbench.report.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    Plot,
    legend_above,
    panels,
)
from ecgbench.runs.run import Run

PAPER = "A large square is 0.2 s by 0.5 mV."
WIDTH = 5.2  # inches
CLASS_COLOURS = {"N": GREEN, "S": BLUE, "V": RED, "F": PINK}
CLASS_NAMES = {"N": "Normal", "S": "Supraventricular", "V": "Ventricular", "F": "Fusion"}


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def _on_paper(axes: Any, time: pd.Series, mv: pd.Series) -> None:
    """A trace on squares of 0.2 s by 0.5 mV, which are wider only if the trace is very tall."""
    middle, reach = np.nan_to_num([(mv.max() + mv.min()) / 2, (mv.max() - mv.min()) * 0.6 + 0.15])
    reach, span = max(reach, 0.25 * np.ptp(time)), np.ptp(time)
    axes.plot(time, mv, color=INK, lw=0.9)
    axes.set(
        xlim=(time.min(), time.max()), ylim=(middle - reach, middle + reach), facecolor="#fffafa"
    )
    axes.set_aspect(0.4 if reach < span + 1 else "auto")
    left, right, bottom, top = axes.axis()
    for square, look in (
        (0.04, {"color": "#fae0e0", "lw": 0.3}),
        (0.2, {"color": "#f0a8a8", "lw": 0.6}),
    ):
        height = 2.5 * square
        axes.vlines(
            np.arange(left // square * square, right, square), bottom, top, zorder=0, **look
        )
        axes.hlines(
            np.arange(bottom // height * height, top, height), left, right, zorder=0, **look
        )
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set_visible(False)


def _heart_rate(run: Run) -> Plot:
    rates, total = (
        run.detail("rates"),
        run.metrics.set_index("metric")["value"]["duration_min"] * 60,
    )
    unit, size = (
        ("Hours", 3600) if total > 10_800 else ("Minutes", 60) if total > 180 else ("Seconds", 1)
    )
    figure, (axes,) = panels(height=2.6, width=WIDTH)
    axes.plot(rates["time"] / size, rates["bpm"], ".-", color=BLUE, ms=2, lw=1)
    if run.has("unreadable"):
        spans = [
            (row.start / size, (row.end - row.start) / size)
            for row in run.detail("unreadable").itertuples()
        ]
        axes.broken_barh(
            spans,
            (0, 1),
            transform=axes.get_xaxis_transform(),
            color=GREY,
            alpha=0.4,
            label="unreadable",
        )
    axes.set(xlabel=unit, ylabel="Beats a minute", xlim=(0, total / size))
    legend_above(figure)
    return Plot("heart-rate", "Heart rate over time.", figure)


def _median_beat(run: Run) -> Plot:
    beat = run.detail("median_beat")
    figure, (axes,) = panels(height=3.6, width=WIDTH)
    _on_paper(axes, beat["time"], beat["mv"])
    axes.set_aspect("auto")
    for wave, shade in (("p", BLUE), ("qrs", RED), ("t", ORANGE)):
        marks = beat[beat["mark"].str.startswith(wave)]
        axes.plot(marks["time"], marks["mv"], "o", color=shade, ms=5, label=wave.upper())
    legend_above(figure)
    caption = f"The median normal beat, with the median marks of its waves. {PAPER}"
    return Plot("median-beat", caption, figure)


def _strip(name: str, strip: pd.DataFrame) -> Plot:
    tall = np.nan_to_num(np.ptp(strip["mv"].dropna()) if strip["mv"].count() else 0) * 1.2 + 0.3
    figure, (axes,) = panels(height=0.45 + min(max(tall, 2), 8) * 0.4 * WIDTH / 4, width=WIDTH)
    _on_paper(axes, strip["time"], strip["mv"])
    for row in strip.dropna(subset="mark").itertuples():
        place: dict[str, Any] = {
            "transform": axes.get_xaxis_transform(),
            "ha": "center",
            "va": "bottom",
        }
        axes.text(row.time, 1.01, row.mark, color=CLASS_COLOURS[row.mark], weight="bold", **place)
    what = f"{CLASS_NAMES[name]} beat" if name in CLASS_NAMES else "Unreadable stretch"
    return Plot(
        f"strip-{name.lower()}",
        f"{what} at {clock(strip['time'].mean())}. {PAPER}",
        figure,
    )


def figures(run: Run) -> Iterator[Plot]:
    if run.has("rates"):
        yield _heart_rate(run)
    if run.has("median_beat"):
        yield _median_beat(run)
    for name, strip in run.detail("strips").groupby("example", sort=False):
        yield _strip(str(name), strip)
