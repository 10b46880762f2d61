"""The figures of the kind `radar`."""

import re
from collections.abc import Iterator
from itertools import product

import pandas as pd

from ecgbench.papers.radar.evaluation import PARAMETERS
from ecgbench.papers.radar.scenario import Scenario
from ecgbench.report.figures import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    Plot,
    curves,
    legend_above,
    panels,
)
from ecgbench.report.summary import select
from ecgbench.runs.run import Run

COLOURS = {"klms": PINK, "ekf": ORANGE, "ukf": GREEN, "oiukf": BLUE, "best": RED, "crb": INK}
COLOURS |= {
    "ukf robust": SKY,
    "ekf robust": PINK,
    "full step": ORANGE,
    "backtracking": SKY,
    "eho": PINK,
}


def against_samples(run: Run) -> Plot:
    table = run.detail("curves").rename(columns={"low": "ci_low", "high": "ci_high"})
    figure, grid = panels(2, 2, 5.6, sharex=True, sharey="col")
    for axes, (statistic, parameter) in zip(
        grid, product(("median", "mean"), PARAMETERS), strict=True
    ):
        rows = table[table["parameter"] == parameter].rename(columns={statistic: "value"})
        curves(
            axes, rows if statistic == "median" else rows[["method", "k", "value"]], "k", COLOURS
        )
        axes.set(
            yscale="log", title=parameter.capitalize(), ylabel=f"{statistic.capitalize()} NMSE"
        )
    for axes in grid[2:]:
        axes.set_xlabel("Samples k")
    legend_above(figure)
    caption = (
        "NMSE against samples. Top: the median trial, with the middle half of trials shaded;"
        " filters in lock lie on top of each other. Bottom: the mean, which trials out of"
        " lock dominate. Dashed: what the Cramér-Rao bound predicts."
    )
    return Plot("nmse", caption, figure)


def against_key(rows: pd.DataFrame, key: str, file: str, scenario: str) -> Plot:
    titles = {"nmse_mean": "Mean NMSE", "nmse_median": "Median NMSE", "lock_rate": "Share in lock"}
    figure, grid = panels(3, 2, 6.6, sharex=True)
    for axes, (metric, parameter) in zip(grid, product(titles, PARAMETERS), strict=True):
        curves(axes, select(rows, {"metric": metric, "parameter": parameter}), key, COLOURS)
        axes.set(ylabel=titles[metric], yscale="linear" if metric == "lock_rate" else "log")
    for top, bottom, parameter in zip(grid, grid[4:], PARAMETERS, strict=False):
        top.set_title(parameter.capitalize())
        bottom.set_xlabel({"snr_db": "SNR (dB)"}.get(key, key))
    legend_above(figure)
    where = f" in scenario {scenario}" if scenario else ""
    return Plot(file, f"Error at the last sample against {key}{where}, with 95% intervals.", figure)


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
                yield against_key(select(rows, {"scenario": name}), key, file, name)
