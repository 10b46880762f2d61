"""The figures of the ANFIS paper's kinds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ecgbench import Run
from ecgbench.plots import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALETTE,
    PINK,
    RED,
    SKY,
    Plot,
    colour,
    curves,
    dots,
    in_figure,
    legend_above,
    panels,
    scores,
    select,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = {
    **{"ann": ORANGE, "fis": GREEN, "anfis": BLUE, "anfis hybrid": SKY, "anfis lm": SKY},
    **{"linear": PINK, "repeat": GREY, "narx": SKY, "best": RED},
}


def _mark_printed(axes: "Axes", run: Run, system: Any) -> None:
    """Draw the paper's MSE of each model, as a level in that model's colour."""
    rows = select(run.metrics, {"system": system, "metric": "train_mse"}).dropna(subset="paper")
    for method, value in zip(rows["method"], rows["paper"], strict=True):
        axes.axhline(value, color=colour(method, COLOURS), ls=":", lw=1.2)
    if len(rows):
        axes.plot([], ":", color=INK, label="printed MSE")


def fits(run: Run, wanted: str | None) -> Iterator[Plot]:
    for system, own in run.detail("fits").groupby("system", sort=False):
        figure, (left, right) = panels(1, 2, width_ratios=[3, 2])
        methods = list(own["method"].unique())
        shown = wanted if wanted in methods else methods[-1]
        for method, fit in own.groupby("method", sort=False):
            look: dict[str, Any] = {"lw": 1.1, "zorder": 3} if method == shown else {"lw": 0.5}
            look |= {"color": colour(method, COLOURS), "label": in_figure(method)}
            left.plot(fit["k"], fit["model"], **look)
        left.plot(fit["k"], fit["plant"], color=INK, lw=3, alpha=0.25, label="plant", zorder=1)
        room = 0.1 * np.ptp(fit["plant"]) or 1  # so that a wild model does not flatten the rest
        left.set_ylim(fit["plant"].min() - room, fit["plant"].max() + room)
        left.set(xlabel="Step k", ylabel="Output", title="(a) One step ahead on test data")
        if run.has("learning"):
            learning = run.detail("learning")
            curves(right, learning[learning["system"] == system], "iteration", COLOURS)
            _mark_printed(right, run, system)
        right.set(
            xscale="log",
            yscale="log",
            xlabel="Iteration",
            ylabel="Training MSE",
            title="(b) Learning",
        )
        legend_above(figure)
        yield Plot(system, f"{in_figure(system)}, first seed.", figure)


def free_runs(run: Run) -> Iterator[Plot]:
    systems = run.detail("runs").groupby("system", sort=False)
    figure, grid = panels(len(systems), 2, 0.5 + 1.9 * len(systems))
    for (system, runs), left, right in zip(systems, grid[::2], grid[1::2], strict=True):
        errors = select(run.metrics, {"system": system, "metric": "free_run_rmse"})
        errors = errors[np.isfinite(errors["value"]) & (errors["value"] > 0)]
        left.set(title=in_figure(system), xlabel="Step k", ylabel="Output")
        if len(errors):
            winner = errors["method"][errors["value"].idxmin()]
            own = runs[runs["method"] == winner]
            left.plot(own["k"], own["plant"], color=INK, lw=2.5, alpha=0.3, label="plant")
            left.plot(own["k"], own["model"], color=colour(winner, COLOURS), lw=0.8)
            dots(right, errors, COLOURS)
            right.set(xscale="log", xlabel="Free-run RMSE")
            right.tick_params(which="minor", labelbottom=False)
            right.set_xlim(
                *10 ** np.floor(np.log10([errors["value"].min() / 2, errors["value"].max() * 15]))
            )
    legend_above(figure)
    caption = "The end of each test with its best free run, and each model's error over all of it."
    yield Plot("free-runs", caption, figure)


def ratios(run: Run) -> Iterator[Plot]:
    figure, (axes,) = panels()
    for method, rows in run.samples.groupby("method", sort=False):
        structures = rows["plant"].str.rsplit(n=1).str[0]
        look: dict[str, Any] = {"color": colour(method, COLOURS), "label": in_figure(method)}
        axes.plot(rows["ratio"], structures, "o", mfc="none", **look)
    axes.axvline(1, color=INK, lw=0.8)
    axes.set(xlabel="Free-run RMSE over that of the ARX model", xlim=0)
    legend_above(figure)
    yield Plot("ratios", "Each plant's error, by its structure.", figure)


def generalisation(run: Run) -> Iterator[Plot]:
    rows = run.metrics[run.metrics["metric"] == "test_mse"]
    figure, columns = panels(1, rows["system"].nunique(), 4, sharey=True)
    for axes, (system, own) in zip(columns, rows.groupby("system", sort=False), strict=True):
        names = own["method"].where(
            own["rules"] == 0,
            own["method"].map(in_figure) + ", " + own["rules"].astype(str) + " rules",
        )
        shades = {name: colour(name, COLOURS) for name in names[own["rules"] == 0].unique()}
        free = [shade for shade in PALETTE if shade not in shades.values()]
        shades |= dict(zip(names[own["rules"] > 0].unique(), free, strict=False))
        curves(axes, own.assign(method=names), "pairs", shades)
        axes.set(xscale="log", yscale="log", xlabel="Training pairs", title=in_figure(system))
        axes.set_xticks(own["pairs"].unique(), map(str, own["pairs"].unique()))
        axes.minorticks_off()
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2))
    columns[0].set_ylabel("Test MSE")
    yield Plot(
        "generalisation", "Median error on test data, with 95% intervals over seeds.", figure
    )


def control(run: Run) -> Iterator[Plot]:
    periods = run.detail("tracks").groupby("period", sort=False)
    figure, grid = panels(2, len(periods), 4.4, sharex=True)
    for (period, tracks), top, bottom in zip(periods, grid, grid[len(periods) :], strict=False):
        for method, track in tracks.groupby("method", sort=False):
            style: dict[str, Any] = {
                "color": colour(method, COLOURS),
                "lw": 0.9,
                "label": in_figure(method),
            }
            top.plot(track["k"], track["plant"], **style)
            bottom.plot(track["k"], track["plant"] - track["reference"], **style)
        top.plot(track["k"], track["reference"], "--", color=INK, lw=0.9, label="reference")
        reach = 1.6 * track["reference"].abs().max() + 1e-9
        top.set(title=f"Period {period:g}", ylabel="Output", ylim=(-reach, reach))
        bottom.set(xlabel="Step k", ylabel="Tracking error", ylim=(-reach / 3, reach / 3))
    legend_above(figure)
    yield Plot("control", "The controlled plant, first seed.", figure)


def errors(run: Run) -> Iterator[Plot]:
    plot = scores(run, ["train_mse", "test_mse"], COLOURS)
    assert not isinstance(plot.figure, str)
    for axes in plot.figure.axes:
        axes.set_xscale("log")
        axes.tick_params(which="minor", labelbottom=False)
        axes.set_xlim(*10 ** np.floor(np.log10(axes.get_xlim()) + np.arange(2)))
    yield plot
