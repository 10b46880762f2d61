"""The figures of the identity paper's kinds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd

from ecgbench import Run
from ecgbench.papers.common import plots as common
from ecgbench.papers.identity.front_end import MARKS
from ecgbench.plots import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    Plot,
    colour,
    curves,
    dots,
    heat_map,
    in_figure,
    legend_above,
    panels,
    scores,
    select,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = {
    "ipso-svm": BLUE,
    "pso-svm": ORANGE,
    "ipso-svm leaky": RED,
    "ipso-svm lattice": SKY,
    "svm-3": GREEN,
    "pnn": PINK,
    "shape-lda": SKY,
    "best": RED,
}
POINT_NAMES = {"q": "Q", "r": "R", "s": "S", "on": "onset", "peak": "peak", "off": "end"}
POINT_STYLES = ((">", GREEN), ("o", RED), ("<", BLUE))


def _mark_printed(axes: "Axes", rows: pd.DataFrame, x: str) -> None:
    if rows["paper"].notna().any():
        axes.plot(rows[x], rows["paper"], "D", mfc="none", color=INK, label="published")


def accuracy(run: Run, axis: str) -> Iterator[Plot]:
    rows = select(run.metrics, {"metric": "accuracy"})
    figure, (axes,) = panels(width=5.5)
    curves(axes, rows, axis, COLOURS)
    _mark_printed(axes, rows, axis)
    axes.set(
        xlabel=axis.replace("_", " ").capitalize(),
        ylabel="Accuracy (%)",
        xticks=rows[axis].unique(),
    )
    legend_above(figure)
    yield Plot("accuracy", f"Accuracy, with 95% intervals over {run.info.unit}s.", figure)


def _convergence(run: Run) -> Plot:
    """Draw the paper's Figure 10."""
    swarms = run.detail("searches").groupby("method", sort=False)
    figure, (error, settled) = panels(1, 2, 3.2)
    for method, rows in swarms:
        errors = rows.pivot(index="iteration", columns="split", values="error")
        style: dict[str, Any] = {"color": colour(method, COLOURS), "drawstyle": "steps-post"}
        error.plot(errors.mean(axis=1), label=in_figure(method), **style)
        settled.plot(100 * (errors == errors.iloc[-1]).mean(axis=1), **style)
    error.set(xlabel="Iteration", ylabel="Fitness: the best error so far (%)")
    settled.set(xlabel="Iteration", ylabel="Searches at their final error (%)")
    legend_above(figure)
    caption = "The swarm's error, averaged over splits, and how many searches gain no more."
    return Plot("convergence", caption, figure)


def methods(run: Run) -> Iterator[Plot]:
    yield scores(run, ["accuracy"], COLOURS)

    if run.has("searches"):
        yield _convergence(run)

    confusion = run.detail("confusion")
    counts = confusion.pivot(index="true", columns="named", values="beats")
    counts = counts.reindex(columns=counts.index).rename_axis(index="Subject", columns="Named as")
    figure, (axes,) = panels(height=5.4, width=6.4)
    heat_map(
        axes,
        100 * counts.div(counts.sum(axis=1), axis=0),
        "Share of the subject's beats (%)",
        norm="log",
    )
    yield Plot("confusion", f"Whom '{confusion['method'][0]}' names, over all splits.", figure)


def grid(run: Run) -> Iterator[Plot]:
    if run.metrics["g"].nunique() == 1:
        figure, (axes,) = panels(height=2.6, width=6.5)
        curves(axes, run.metrics, "c", COLOURS)
        _mark_printed(axes, run.metrics, "c")
        axes.set_xscale("log", base=2)
        axes.set(xlabel="c", ylabel="Accuracy (%)")
        legend_above(figure)
    else:
        grids = run.metrics.groupby("method", sort=False)
        figure, lines = panels(len(grids), 1, 2.6 * len(grids), 6.5)
        for axes, (method, rows) in zip(lines, grids, strict=True):
            table = rows.pivot(index="c", columns="g", values="value")[rows["g"].unique()]
            heat_map(axes, table, "Accuracy (%)", "{:.2f}")
            axes.set_title(in_figure(method))
    yield Plot("grid", "Cross-validated accuracy on the training part.", figure)


def protocols(run: Run) -> Iterator[Plot]:
    yield scores(run, ["accuracy", "eer"], COLOURS, along="protocol")
    groups = run.detail("roc").groupby("protocol", sort=False)
    figure, columns = panels(1, len(groups), 2.7, sharey=True)
    for axes, (protocol, rows) in zip(columns, groups, strict=True):
        curves(axes, rows, "false_accepts", COLOURS)
        axes.set(
            xscale="log",
            title=in_figure(protocol),
            xlabel="False accepts (%)",
            xticks=[0.01, 1, 100],
        )
    columns[0].set_ylabel("True accepts (%)")
    legend_above(figure)
    yield Plot("roc", "ROC curves for checking a claimed identity.", figure)


def open_set(run: Run) -> Plot:
    names = run.metrics["population"].map(lambda name: run.info.labels.get(name, name))
    rows = run.metrics.assign(place=names.astype(str) + ": " + run.metrics["enrolled"].astype(str))
    lines = rows[["place", "method"]].drop_duplicates()  # with all enrolled, one has no strangers
    figure, columns = panels(1, 2, 0.2 * len(lines) + 1.2, sharey=True)
    for axes, metric in zip(columns, ["strangers", "owners"], strict=True):
        dots(axes, lines.merge(rows[rows["metric"] == metric], how="left"), COLOURS, along="place")
        axes.set_xlabel(run.info.metrics[metric])
    legend_above(figure)
    return Plot("accepted", "By the count enrolled, with 95% intervals over people.", figure)


def denoising(run: Run) -> Iterator[Plot]:
    yield common.strips_plot(run)
    yield scores(run, ["snr_db", "rmse"], common.COLOURS)


def _wave_marks(run: Run) -> Iterator[Plot]:
    """Draw the paper's Figures 7 to 9: a wave's points, with a panel for each denoiser."""
    for (wave, record), rows in run.detail("marks").groupby(["wave", "example"], sort=False):
        strips = rows.groupby("method", sort=False)
        figure, lines = panels(len(strips), 1, 1.8 * len(strips) + 0.6, sharex=True, sharey=True)
        for axes, (method, strip) in zip(lines, strips, strict=True):
            axes.plot(strip["time"], strip["mv"], color=INK, lw=0.7)
            for point, (marker, shade) in zip(MARKS[str(wave)], POINT_STYLES, strict=True):
                at, name = strip[strip["point"] == point], POINT_NAMES[point.split("_")[-1]]
                axes.plot(at["time"], at["mv"], marker, color=shade, ms=5, label=name)
            axes.set(title=in_figure(method), ylabel="ECG (mV)")
        if wave != "qrs":  # the R peaks would flatten a small wave
            low, high = rows["mv"].quantile([0.03, 0.96])
            lines[0].set_ylim(low - (high - low) / 2, high + (high - low) / 2)
        lines[-1].set_xlabel("Time (s)")
        legend_above(figure)
        name = "QRS complexes" if wave == "qrs" else f"{str(wave).upper()} waves"
        caption = f"{name} of record {record}, after each denoiser. An absent wave has no mark."
        yield Plot(f"{wave}-marks", caption, figure)


def waves(run: Run) -> Iterator[Plot]:
    yield scores(run, list(run.info.metrics), common.COLOURS)
    if run.has("marks"):
        yield from _wave_marks(run)
