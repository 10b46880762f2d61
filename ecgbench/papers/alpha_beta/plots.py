"""The figures of the kind `alpha-beta`."""

from collections.abc import Iterator

from ecgbench.report import text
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
    dots,
    heat_map,
    legend_above,
    panels,
    scores,
)
from ecgbench.report.summary import select
from ecgbench.runs.run import Run

COLOURS = {
    "sensor": GREY,
    "fixed": SKY,
    "tuned": PINK,
    "dbn": BLUE,
    "delm": GREEN,
    "svm": ORANGE,
    "best": RED,
}


def cases(run: Run) -> Iterator[Plot]:
    groups = select(run.metrics, {"metric": "rmse"}).groupby("case", sort=False)
    heights = [len(rows) + 1 for _, rows in groups]
    figure, rows = panels(
        len(groups),
        1,
        0.2 * sum(heights) + 0.5 * len(groups),
        height_ratios=heights,
        sharex=True,
    )
    for axes, (case, own) in zip(rows, groups, strict=True):
        dots(axes, own, COLOURS)
        axes.set_title(text.plot(case), loc="left")
    axes.set_xlabel("RMSE")
    yield Plot("cases", "RMSE in each case, with 95% intervals.", figure)


def figures(run: Run) -> Iterator[Plot]:
    yield scores(run, ["rmse", "mae"], COLOURS)

    strips = run.detail("strips").groupby("method", sort=False)
    figure, rows = panels(len(strips), 1, 1.05 * len(strips) + 0.8, sharex=True, sharey=True)
    for axes, (method, strip) in zip(rows, strips, strict=True):
        hours = strip["hours"] - strip["hours"].min()
        axes.plot(hours, strip["sensor"], ".", color="#cccccc", ms=3, label="sensor")
        axes.plot(hours, strip["temperature"], color=INK, lw=1, label="truth")
        axes.plot(hours, strip["estimate"], color=colour(method, COLOURS))
        axes.set_title(text.plot(method), loc="left")
    axes.set_xlabel("Hours into the test part")
    figure.supylabel("Temperature", size=9)
    legend_above(figure)
    yield Plot("filters", "Truth, sensor and each filter at the start of the test part.", figure)

    data = run.detail("overview")
    figure, rows = panels(3, 1, 4.2, sharex=True)
    for axes, name in zip(rows, ("temperature", "humidity", "sensor error"), strict=True):
        axes.plot((data["hours"] - data["hours"].min()) / 24, data[name], color=BLUE, lw=0.6)
        axes.set_ylabel(name.capitalize())
    axes.set_xlabel("Days")
    yield Plot("data", f"The data, thinned to {len(data):,} rows.", figure)

    figure, (axes,) = panels(width=6)
    correlations = run.detail("correlations").set_index("name").rename_axis(None)
    heat_map(axes, correlations, "Correlation", "{:.2f}", vmin=-1, vmax=1, cmap="RdBu")
    yield Plot("correlations", "Correlations between the columns.", figure)
