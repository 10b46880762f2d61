"""One look for all figures, and the kinds of plot that many experiments share."""

import colorsys
import io
import itertools
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart, and three of Tol's.
BLUE, ORANGE, GREEN, RED, PINK, SKY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
)
PALETTE = [BLUE, ORANGE, GREEN, PINK, SKY, "#332288", "#999933", "#882255"]
INK, GREY = "#222222", "#999999"
VERDICT_COLOURS = {"holds": GREEN, "reversed": RED, "equivalent": BLUE, "undecided": "#8a6d00"}
MARKERS = "os^Dv<>p"
MARKERS_A_CURVE = 7
DPI = 160
METHODS = ContextVar[tuple[str, ...]]("methods")  # those of the run being drawn

STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "legend.frameon": False,
    "svg.hashsalt": "ecgbench",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
}

# Without dates, so that the same figure gives the same file.
FORMATS: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


class Plot(NamedTuple):
    """One figure of a run. A kind's `figures(run)` yields these, the main one first.

    Attributes
    ----------
    name : str
        Its file's name in the run's `figures/`, without a suffix.
    caption : str
    figure : matplotlib.figure.Figure or str
        A figure, such as one from `panels`, or finished SVG.
    section : str
        Its part of the page, for a kind whose report has several.
    """

    name: str
    caption: str
    figure: "Figure | str"
    section: str = ""


def _spare_colours() -> Iterator[str]:
    yield from PALETTE
    for i in itertools.count():  # hues a golden angle apart stay the furthest from each other
        shade = colorsys.hls_to_rgb(0.02 + i * 0.618, (0.35, 0.6, 0.25)[i % 3], 0.7)
        yield "#" + bytes(round(255 * part) for part in shade).hex()


def colour(name: Any, colours: Mapping[str, str]) -> str:
    """Return the colour that a kind declares for a name, or else a spare one.

    No two methods of the run being drawn get the same: of two that declare one, the first keeps it.
    """
    methods, taken = METHODS.get(()), dict[Any, str]()
    if name not in methods and name in colours:
        return colours[name]
    for method in methods:
        if method in colours and colours[method] not in taken.values():
            taken[method] = colours[method]
    spare = (shade for shade in _spare_colours() if shade not in list(taken.values()))
    for other in [*methods, name]:
        taken[other] = taken.get(other) or next(spare)
    return taken[name]


def panels(
    rows: int = 1, columns: int = 1, height: float = 3.0, width: float = 7.5, **options: Any
) -> tuple["Figure", list["Axes"]]:
    """Return a figure as wide as a page, and its axes in reading order. Sizes are in inches."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def legend_above(figure: "Figure", columns: int = 6) -> None:
    """Draw one legend for all panels."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    if entries:
        columns = max(
            1, min(columns, int(14 * figure.get_figwidth() / (max(map(len, entries)) + 7)))
        )
        figure.legend(
            list(entries.values()), list(entries), loc="outside upper center", ncols=columns
        )


def curves(
    axes: "Axes",
    rows: pd.DataFrame,
    x: str,
    colours: dict[str, str],
    by: str = "method",
) -> None:
    """Draw rows of metrics as a line and a band for each method. One in `INK` is a reference.

    So that no curve hides another, each is thinner than the one before, with its own open markers.
    """
    lines = rows.groupby(by, sort=False)
    for i, (name, line) in enumerate(lines):
        line, shade = line.sort_values(x), colour(name, colours)
        rank, step = i / max(len(lines) - 1, 1), max(len(line) // MARKERS_A_CURVE, 1)
        look: dict[str, Any] = {"ls": "--", "lw": 1, "zorder": 3}
        if shade != INK:
            look = {"lw": 2.4 - 1.6 * rank, "ms": 7 - 3 * rank, "mfc": "none", "mew": 1}
            look |= {
                "marker": MARKERS[i % len(MARKERS)],
                "markevery": (i * step // len(lines), step),
            }
        axes.plot(line[x], line["value"], color=shade, label=text.in_figure(name), **look)
        if "ci_low" in line:
            axes.fill_between(
                line[x], line["ci_low"], line["ci_high"], color=shade, alpha=0.15, lw=0
            )


def dots(axes: "Axes", rows: pd.DataFrame, colours: dict[str, str], along: str = "method") -> None:
    """Draw rows of metrics as dots with intervals, and the paper's values as diamonds."""
    places, names = pd.factorize(rows[along])
    methods = rows["method"].unique()
    for i, method in enumerate(methods):
        own, shade = (rows["method"] == method).to_numpy(), colour(method, colours)
        offset = 0 if along == "method" else 0.6 * (i + 0.5) / len(methods) - 0.3
        line, y = rows[own], places[own] + offset
        label = None if along == "method" else text.in_figure(method)
        axes.hlines(y, line["ci_low"], line["ci_high"], colors=shade, lw=2)
        axes.plot(line["value"], y, "o", color=shade, ms=5, label=label)
        if line["paper"].notna().any():
            axes.plot(line["paper"], y, "D", mfc="none", color=INK, label="published")
    axes.set_yticks(range(len(names)), map(text.in_figure, names))
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)


def heat_map(
    axes: "Axes",
    table: pd.DataFrame,
    title: str,
    written: str = "",
    cmap: str = "Blues",
    **options: Any,
) -> None:
    """Draw a table as colours. `written` is a format in which to print its values too."""
    image = axes.imshow(table.to_numpy(float), cmap=cmap, aspect="auto", **options)
    size = 9 if len(table) < 15 else 6.5
    axes.set_xticks(
        range(table.shape[1]),
        map(text.in_figure, table.columns),
        size=size,
        rotation=0 if size == 9 else 90,
    )
    axes.set_yticks(range(len(table)), map(text.in_figure, table.index), size=size)
    axes.set(xlabel=table.columns.name, ylabel=table.index.name)
    axes.grid(False)
    axes.figure.colorbar(image, label=title)
    for (row, column), value in np.ndenumerate(table.to_numpy(float)):
        if written and not np.isnan(value):
            shade = "white" if np.sum(image.to_rgba(np.array(value))[:3]) < 1.5 else INK
            axes.text(column, row, written.format(value), ha="center", va="center", color=shade)


def scores(run: Run, metrics: list[str], colours: dict[str, str], along: str = "method") -> Plot:
    """Return a whole figure, with a panel of `dots` for each metric that has a value."""
    rows = run.metrics[run.metrics["metric"].isin(metrics)]
    measured = set(rows.dropna(subset="value")["metric"])
    metrics = [metric for metric in metrics if metric in measured] or metrics
    lines = len(rows.drop_duplicates(list({"method", along})))
    figure, columns = panels(1, len(metrics), 0.24 * lines + 1.2, sharey=True)
    for axes, metric in zip(columns, metrics, strict=True):
        dots(axes, rows[rows["metric"] == metric], colours, along)
        axes.set_xlabel(text.in_figure(run.info.metrics[metric]))
        axes.locator_params(axis="x", steps=[1, 2, 5, 10])  # steps of 2.5 make labels overlap
    legend_above(figure)
    return Plot(
        "scores", f"Each method, with 95% intervals over {text.plural(run.info.unit)}.", figure
    )


def _images(figure: "Figure | str") -> dict[str, bytes]:
    if isinstance(figure, str):
        return {"svg": figure.encode()}
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    # Laid out once for all formats. While it has a layout engine, saving draws a figure twice.
    FigureCanvasAgg(figure)
    figure.set_dpi(DPI)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)
    images = {}
    for suffix, metadata in FORMATS.items():
        figure.savefig(image := io.BytesIO(), format=suffix, dpi=DPI, metadata=metadata)
        images[suffix] = image.getvalue()
    return images


def house_style() -> AbstractContextManager[None]:
    """Return a context with our matplotlib style, in place of the user's own settings."""
    import matplotlib

    return matplotlib.rc_context({**matplotlib.rcParamsDefault, **STYLE, "backend": "agg"})


def render(plots: Iterator[Plot], run: Run) -> list[tuple[str, str, str, dict[str, bytes]]]:
    """Return each plot's name, caption and section, and its image by suffix."""
    text.FIGURE_LABELS.set(run.info.labels)
    METHODS.set(tuple(dict.fromkeys(run.metrics.get("method", ()))))
    return [(plot.name, plot.caption, plot.section, _images(plot.figure)) for plot in plots]
