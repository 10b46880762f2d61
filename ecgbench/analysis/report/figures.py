"""The figures of `ecgbench analyze`, as SVG narrow enough for a phone. Sizes are in pixels."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.analysis.elapsed import format_elapsed
from ecgbench.analysis.metrics import CLASS_NAMES
from ecgbench.analysis.report import sheet, variability_figures
from ecgbench.analysis.report.findings import (
    DESCRIPTIONS,
    clock_of,
    is_over_all_leads,
    length,
    long_intervals,
    moment,
)
from ecgbench.analysis.report.paper import ecg_paper
from ecgbench.analysis.report.summary_tables import EXTREMES
from ecgbench.analysis.report.time_axis import TimeAxis
from ecgbench.analysis.severity import SERIOUS, with_strips
from ecgbench.ecg.rhythm.kinds import KINDS
from ecgbench.report.plots import svg
from ecgbench.report.plots.figures import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Plot
from ecgbench.runs.run import Run
from ecgbench.types import Floats

PAPER = "A large square is 0.2 s by 0.5 mV."
UNCALIBRATED = "A large square is 0.2 s wide. The height is in no known unit."
SQUARE_SECONDS, SQUARE_MV = 0.2, 0.5
WIDTH = 480
TOP = 22  # above a plot, for its marks or its title
LEFT, RIGHT = 36, WIDTH - 12  # of the timeline's plot
RATE_HEIGHT = 140
ROW_HEIGHT = 32  # of a kind of episode: its name, and its bars
MAX_TRACE_HEIGHT = 260
MIN_RATE_SPAN = 20  # beats a minute, so that a steady rate looks steady
CLASS_COLOURS = {"N": GREEN, "S": BLUE, "V": RED, "F": PINK, "Q": INK}
WAVE_COLOURS = {"p": BLUE, "qrs": RED, "t": ORANGE}


class _Trace(NamedTuple):
    parts: list[str]
    x: Floats
    y: Floats
    bottom: float


def _on_paper(trace: pd.DataFrame, least_mv: float) -> _Trace:
    """Draw a trace on ECG paper, whose squares are flattened only if the trace is very tall."""
    time, mv = trace["time"].to_numpy(float), trace["mv"].to_numpy(float)
    known = mv[np.isfinite(mv)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    squares = np.ceil(max(1.2 * (high - low) + 0.3, least_mv) / SQUARE_MV)
    wide = WIDTH * SQUARE_SECONDS / max(np.ptp(time), SQUARE_SECONDS)
    tall = min(wide, MAX_TRACE_HEIGHT / squares)
    x = (time - time[0]) / SQUARE_SECONDS * wide
    y = TOP + tall * (squares / 2 - (mv - (low + high) / 2) / SQUARE_MV)
    parts = [*ecg_paper(wide, tall, WIDTH, tall * squares, TOP), svg.line(x, y, INK, 1.1)]
    return _Trace(parts, x, y, TOP + tall * squares)


def _strip(strip: pd.DataFrame) -> str:
    parts, x, _, bottom = _on_paper(strip, least_mv=3)
    marked = strip["mark"].notna().to_numpy()
    for place, mark in zip(x[marked].clip(6, WIDTH - 6), strip["mark"][marked], strict=True):
        parts.append(svg.label(mark, place, TOP / 2, fill=CLASS_COLOURS[mark], font_weight="bold"))
    return svg.document(WIDTH, bottom, parts)


def _median_beat(beat: pd.DataFrame) -> str:
    parts, x, y, bottom = _on_paper(beat, least_mv=1)
    marks = beat["mark"].fillna("").to_numpy(str)
    for i, (wave, shade) in enumerate(WAVE_COLOURS.items()):
        own, legend = np.char.startswith(marks, wave), WIDTH / 2 + 70 * (i - 1)
        dots = [(legend - 10, TOP / 2), *zip(x[own], y[own], strict=True)]
        parts += [svg.element("circle", cx=cx, cy=cy, r=4, fill=shade) for cx, cy in dots]
        parts.append(svg.label(wave.upper(), legend, TOP / 2, "start"))
    return svg.document(WIDTH, bottom, parts)


def _heart_rate(x: Floats, bpm: Floats) -> list[str]:
    low, high = float(np.nanmin(bpm)), float(np.nanmax(bpm))
    margin = max(0.08 * (high - low), (MIN_RATE_SPAN - (high - low)) / 2)
    span, heights = (low - margin, high + margin), (TOP + RATE_HEIGHT, TOP)
    parts = []
    for tick in svg.ticks(*span, 5):
        y = float(np.interp(tick, span, heights))
        parts += [
            svg.line([LEFT, RIGHT], [y, y], svg.GRID),
            svg.label(f"{tick:g}", LEFT - 5, y, "end"),
        ]
    return [*parts, svg.line(x, np.interp(bpm, span, heights), BLUE, 1.8)]


def _episodes(kind: str, spans: Floats, top: float) -> list[str]:
    """Draw a kind's name, over a bar for each episode. The shortest is still a pixel wide."""
    shade = GREY if kind == "unreadable" else RED if kind in SERIOUS else ORANGE
    bars = dict.fromkeys(
        f"M{start:.0f} {top + 25}h{max(end - start, 1):.0f}" for start, end in spans
    )
    return [
        svg.label(DESCRIPTIONS[kind].title, LEFT, top + 11, "start"),
        svg.element("path", d="".join(bars), stroke=shade, stroke_width=10),
    ]


def _timeline(run: Run, episodes: pd.DataFrame) -> str:
    axis, bottom = TimeAxis.of(run, (LEFT, RIGHT)), 0
    parts = []
    if run.has("rates") and (rates := run.detail("rates"))["bpm"].count():
        parts.append(svg.label("Beats a minute", LEFT, TOP / 2, "start"))
        parts += _heart_rate(axis.to_x(rates["time"]), rates["bpm"].to_numpy(float))
        bottom = TOP + RATE_HEIGHT
    found, times = episodes["kind"].to_numpy(), episodes[["start", "end"]].to_numpy(float)
    for kind in filter(set(found).__contains__, KINDS):
        parts += _episodes(kind, axis.to_x(times[found == kind]), bottom)
        bottom += ROW_HEIGHT
    return svg.document(WIDTH, bottom + axis.height, axis.draw(TOP, bottom) + parts)


def _findings(run: Run, strips: dict[Any, pd.DataFrame], paper: str) -> Iterator[Plot]:
    """Draw a strip of some episodes. Each kind is explained once, and so is the paper."""
    episodes, explained = run.table("episodes.csv"), set[str]()
    for number, found in enumerate(with_strips(episodes).itertuples() if len(episodes) else (), 1):
        (title, meaning), strip = DESCRIPTIONS[found.kind], strips.pop(name := f"finding-{number}")
        parts = [f"{title} at {moment(found.start, clock_of(run))}, for {length(found.seconds)}."]
        if getattr(found, "beats", 0) > 1 and pd.notna(found.rate):
            parts.append(f"{found.beats:,} beats at {found.rate:.0f} a minute.")
        parts += [meaning] * (found.kind not in explained)
        parts.append(f"Shown from {format_elapsed(strip['time'].min())}.")
        parts += [f"The strips are the signal as recorded. {paper}"] * (not explained)
        explained.add(found.kind)
        yield Plot(name, " ".join(parts), _strip(strip), "findings")


def _extremes(run: Run, strips: dict[Any, pd.DataFrame]) -> Iterator[Plot]:
    for name, (title, form) in EXTREMES.items():
        if name in strips:
            time = run.detail("extremes").set_index("metric")["time"][name]
            value = form.format(run.samples[name].item())
            caption = f"{title}, {value}. At {moment(time, clock_of(run))}."
            yield Plot(name.replace("_", "-"), caption, _strip(strips.pop(name)), "extremes")


def figures(run: Run) -> Iterator[Plot]:
    """Draw any sheet, the findings, the timeline, the extremes, some beats, and variability."""
    if run.has("sheet"):
        yield sheet.figure(run)
    paper = PAPER if run.detail("reading").iloc[0].get("in_mv", True) else UNCALIBRATED
    strips = {}
    if run.has("strips"):
        strips = dict(iter(run.detail("strips").groupby("example", sort=False)))
        yield from _findings(run, strips, paper)
    caption = "Heart rate over the whole recording, and what was found when."
    yield Plot("heart-rate", caption, _timeline(run, run.table("episodes.csv")), "summary")
    yield from _extremes(run, strips)
    if run.has("median_beat"):
        long = long_intervals(run.samples.iloc[0].to_dict())
        parts = ["; ".join(f"{own.title}, {ms:.0f} ms" for own, ms in long) + "."] * bool(long)
        parts += [own.explained(is_over_all_leads(run)) for own, _ in long]
        what = "The median normal beat" + " in one lead" * run.has("twelve_lead")
        caption = " ".join([*parts, f"{what}, with the median marks of its waves."])
        beat = _median_beat(run.detail("median_beat"))
        yield Plot("median-beat", f"{caption} {paper}", beat, "findings" if long else "beats")
    for name, strip in strips.items():
        what = f"{CLASS_NAMES[name]} beat ({name})" if name in CLASS_NAMES else "Unreadable stretch"
        caption = f"{what} at {format_elapsed(strip['time'].mean())}."
        caption += f" {paper}" * (not run.has("median_beat"))  # which has said so
        yield Plot(f"strip-{name.lower()}", caption, _strip(strip), "beats")
    yield from variability_figures.figures(run)
