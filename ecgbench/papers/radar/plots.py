"""The figures of the kind `radar`."""

import re
from collections.abc import Iterator
from itertools import product

import pandas as pd

from ecgbench.papers.radar.evaluation import BATCH, PARAMETERS
from ecgbench.papers.radar.scenario import Scenario
from ecgbench.report.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    Plot,
    colour,
    curves,
    legend_above,
    panels,
)
from ecgbench.report.summary import select
from ecgbench.runs.run import Run

COLOURS = {
    "klms": PINK,
    "ekf": ORANGE,
    "ukf": GREEN,
    "oiukf": BLUE,
    "best": RED,
    "crb": INK,
    "trained klms": SKY,
    "ukf robust": SKY,
    "full step": ORANGE,
    "backtracking": SKY,
    "eho": PINK,
}


def against_samples(run: Run) -> Plot:
    table = run.detail("curves").rename(columns={"low": "ci_low", "high": "ci_high"})
    printed = select(run.metrics, {"metric": "nmse_mean"}).dropna(subset="paper")
    figure, grid = panels(2, 2, 6, sharex=True, sharey="row")
    for top, bottom, parameter in zip(grid, grid[2:], PARAMETERS, strict=False):
        rows = select(table, {"parameter": parameter})
        # Without values, a method stays off the panel, but keeps its marker.
        shown = rows["method"].isin(printed["method"]) | printed.empty
        curves(top, rows[["method", "k"]].assign(value=rows["mean"].where(shown)), "k", COLOURS)
        curves(bottom, rows.rename(columns={"median": "value"}), "k", COLOURS)
        for method, own in select(printed, {"parameter": parameter}).groupby("method"):
            top.plot(own["k"], own["paper"], "*:", color=colour(method, COLOURS), ms=8, lw=0.8)
        top.set(yscale="log", title=parameter.capitalize())
        bottom.set(yscale="log", xlabel="Samples k")
    grid[0].set_ylabel("Mean NMSE")
    grid[2].set_ylabel("Median NMSE")
    if len(printed):
        grid[-1].plot([], [], "*:", color=GREY, ms=8, lw=0.8, label="Printed in the paper")
    legend_above(figure)
    caption = (
        "NMSE against samples. Top: the mean, which trials out of lock dominate. Bottom: the median"
        f" trial, with the middle half shaded, both averaged over batches of {BATCH} trials;"
        " filters in lock lie on top of each other. Dashed: what the Cramér-Rao bound predicts."
    )
    return Plot("nmse", caption, figure)


def against_key(rows: pd.DataFrame, key: str, name: str, file: str, scenario: str) -> Plot:
    titles = {"nmse_mean": "Mean NMSE", "nmse_median": "Median NMSE", "lock_rate": "Share in lock"}
    figure, grid = panels(3, 2, 6.6, sharex=True)
    for axes, (metric, parameter) in zip(grid, product(titles, PARAMETERS), strict=True):
        curves(axes, select(rows, {"metric": metric, "parameter": parameter}), key, COLOURS)
        axes.set(ylabel=titles[metric], yscale="linear" if metric == "lock_rate" else "log")
    for top, bottom, parameter in zip(grid, grid[4:], PARAMETERS, strict=False):
        top.set_title(parameter.capitalize())
        bottom.set_xlabel(name)
    legend_above(figure)
    where = f" in scenario {scenario}" if scenario else ""
    return Plot(
        file, f"Error at the last sample against {name}{where}, with 95% intervals.", figure
    )


def figures(
    run: Run, sweep: list[dict[str, list[float]]], base: Scenario, scenarios: list[str]
) -> Iterator[Plot]:
    swept = dict.fromkeys(key for grid in sweep for key in grid)
    if run.has("curves"):
        yield against_samples(run)
    for grid in sweep:
        for key in [key for key, values in grid.items() if len(values) > 1]:
            fixed = {other: grid.get(other, [getattr(base, other)])[0] for other in swept}
            rows = select(
                run.metrics, fixed | {key: grid[key], "k": max(run.metrics.get("k", [0]))}
            )
            for name in scenarios or [""]:
                file = "-".join(filter(None, [key, re.sub(r"\W", "_", name)]))
                title = run.info.labels.get(key, key)
                yield against_key(select(rows, {"scenario": name}), key, title, file, name)
