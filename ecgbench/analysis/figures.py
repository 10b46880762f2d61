"""The figures of `ecgbench analyze`, narrow enough for a phone."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ecgbench.analysis.findings import WORDS, clock, length, with_strips
from ecgbench.ecg.rhythm import KINDS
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

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPER = "A large square is 0.2 s by 0.5 mV."
WIDTH = 5.2  # inches
CLASS_COLOURS = {"N": GREEN, "S": BLUE, "V": RED, "F": PINK, "Q": INK}
CLASS_NAMES = {
    "N": "Normal",
    "S": "Supraventricular",
    "V": "Ventricular",
    "F": "Fusion",
    "Q": "Paced or unclassifiable",
}
GRAVE = ("vf", "pause", "vt")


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


def _timeline(run: Run, episodes: pd.DataFrame) -> Plot:
    total = 60 * run.samples["duration_min"].item()
    unit, size = (
        ("Hours", 3600) if total > 10_800 else ("Minutes", 60) if total > 180 else ("Seconds", 1)
    )
    kinds = [kind for kind in KINDS if kind in set(episodes["kind"])]
    heights = [1.7, 0.24 * len(kinds)] if kinds else [1.7]
    figure, (top, *bottom) = panels(
        len(heights), 1, sum(heights) + 0.7, WIDTH, sharex=True, height_ratios=heights
    )
    if run.has("rates"):
        rates = run.detail("rates")
        top.plot(rates["time"] / size, rates["bpm"], ".-", color=BLUE, ms=2, lw=1)
    else:
        top.set_yticks([])
    top.set(ylabel="Beats a minute", xlim=(0, total / size))
    for axes in bottom:
        for row, kind in enumerate(kinds):
            spans = episodes.loc[episodes["kind"] == kind, ["start", "end"]].to_numpy() / size
            shade = GREY if kind == "unreadable" else RED if kind in GRAVE else ORANGE
            bars = np.column_stack([spans[:, 0], np.diff(spans)]).tolist()
            axes.broken_barh(bars, (row - 0.35, 0.7), color=shade, lw=0.8)
        names = [WORDS[kind][0].replace("Ventricular flutter or", "Ventricular") for kind in kinds]
        axes.set_yticks(range(len(kinds)), [textwrap.fill(name, 16) for name in names], size=7)
        axes.set_ylim(len(kinds) - 0.5, -0.5)
    figure.axes[-1].set_xlabel(unit)
    return Plot(
        "heart-rate", "Heart rate over the whole recording, and what was found when.", figure
    )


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


def _strip(strip: pd.DataFrame) -> "Figure":
    tall = np.nan_to_num(np.ptp(strip["mv"].dropna()) if strip["mv"].count() else 0) * 1.2 + 0.3
    seconds = max(np.ptp(strip["time"]), 4)
    figure, (axes,) = panels(
        height=0.45 + min(max(tall, 2), 8) * 0.4 * WIDTH / seconds, width=WIDTH
    )
    _on_paper(axes, strip["time"], strip["mv"])
    place: dict[str, Any] = {
        "transform": axes.get_xaxis_transform(),
        "ha": "center",
        "va": "bottom",
    }
    for row in strip.dropna(subset="mark").itertuples():
        axes.text(row.time, 1.01, row.mark, color=CLASS_COLOURS[row.mark], weight="bold", **place)
    return figure


def figures(run: Run) -> Iterator[Plot]:
    """The findings, the timeline, and then the median beat and a beat of each class."""
    episodes = run.table("episodes.csv")
    strips = dict(iter(run.detail("strips").groupby("example", sort=False)))
    for number, found in enumerate(with_strips(episodes).itertuples(), 1):
        (title, meaning), strip = WORDS[found.kind], strips.pop(name := f"finding-{number}")
        heading = f"{title} at {clock(found.start)}, for {length(found.seconds)}"
        shown = f"The strip is the signal as recorded, from {clock(strip['time'].min())}."
        yield Plot(name, f"{heading}. {meaning} {shown} {PAPER}", _strip(strip))
    yield _timeline(run, episodes)
    if run.has("median_beat"):
        yield _median_beat(run)
    for name, strip in strips.items():
        what = f"{CLASS_NAMES[name]} beat ({name})" if name in CLASS_NAMES else "Unreadable stretch"
        yield Plot(
            f"strip-{name.lower()}",
            f"{what} at {clock(strip['time'].mean())}. {PAPER}",
            _strip(strip),
        )
