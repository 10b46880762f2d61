"""The figures of the identity paper's kinds."""

from collections.abc import Iterator

from ecgbench.papers.common import plots as common
from ecgbench.report import text
from ecgbench.report.figures import (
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
    heat_map,
    legend_above,
    panels,
    scores,
)
from ecgbench.report.summary import select
from ecgbench.runs.run import Run

COLOURS = {
    "ipso-svm": BLUE,
    "pso-svm": ORANGE,
    "svm-3": GREEN,
    "pnn": PINK,
    "shape-lda": SKY,
    "best": RED,
}


def accuracy(run: Run, axis: str) -> Iterator[Plot]:
    rows = select(run.metrics, {"metric": "accuracy"})
    figure, (axes,) = panels(width=5.5)
    curves(axes, rows, axis, COLOURS)
    axes.plot(rows[axis], rows["paper"], "D", mfc="none", color=INK, label="published")
    axes.set(
        xlabel=axis.replace("_", " ").capitalize(),
        ylabel="Accuracy (%)",
        xticks=rows[axis].unique(),
    )
    legend_above(figure)
    yield Plot("accuracy", "Accuracy, with 95% intervals over splits.", figure)


def methods(run: Run) -> Iterator[Plot]:
    yield scores(run, ["accuracy"], COLOURS)

    if run.has("searches"):
        figure, (axes,) = panels(width=5.5)
        for method, rows in run.detail("searches").groupby("method", sort=False):
            errors = rows.pivot(index="iteration", columns="split", values="error")
            excess, shade = (
                errors - run.detail("searches").groupby("split")["error"].min(),
                colour(method, COLOURS),
            )
            axes.plot(excess, color=shade, lw=0.6, alpha=0.35)
            axes.plot(excess.mean(axis=1), color=shade, lw=2, label=text.plot(method))
        axes.set(xlabel="Iteration", ylabel="Error above the best found (points)")
        legend_above(figure)
        yield Plot(
            "convergence",
            "Cross-validated error during the search: each split, and their mean.",
            figure,
        )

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
    figure, (axes,) = panels(height=2.6, width=6.5)
    if run.metrics["g"].nunique() == 1:
        curves(axes, run.metrics, "c", COLOURS)
        axes.plot(
            run.metrics["c"],
            run.metrics["paper"],
            "D",
            mfc="none",
            color=INK,
            label="published",
        )
        axes.set_xscale("log", base=2)
        axes.set(xlabel="c", ylabel="Accuracy (%)")
        legend_above(figure)
    else:
        first = run.metrics[run.metrics["method"] == run.metrics["method"][0]]
        heat_map(
            axes, first.pivot(index="c", columns="g", values="value"), "Accuracy (%)", "{:.2f}"
        )
    yield Plot("grid", "Cross-validated accuracy on the training part.", figure)


def protocols(run: Run) -> Iterator[Plot]:
    yield scores(run, ["accuracy", "eer"], COLOURS, along="protocol")
    groups = run.detail("roc").groupby("protocol", sort=False)
    figure, columns = panels(1, len(groups), 2.7, sharey=True)
    for axes, (protocol, rows) in zip(columns, groups, strict=True):
        curves(axes, rows, "false_accepts", COLOURS)
        axes.set(
            xscale="log",
            title=text.plot(protocol),
            xlabel="False accepts (%)",
            xticks=[0.01, 1, 100],
        )
    columns[0].set_ylabel("True accepts (%)")
    legend_above(figure)
    yield Plot("roc", "ROC curves for checking a claimed identity.", figure)


def denoising(run: Run) -> Iterator[Plot]:
    yield common.strips_plot(run)
    yield scores(run, ["snr_db", "rmse"], common.COLOURS)


def waves(run: Run) -> Iterator[Plot]:
    yield scores(run, list(run.info.metrics), common.COLOURS)
