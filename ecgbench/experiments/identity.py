"""Who is this beat from? The paper's protocol (identity paper, Tables 1 and 5 to 8)."""

import time
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field
from sklearn.model_selection import StratifiedKFold

from ecgbench.datasets.subjects import Subject
from ecgbench.experiments._people import COLOURS, OnBeats, Recogniser, fit, recognisers, split_beats
from ecgbench.report import text
from ecgbench.report.figures import (
    INK,
    Plot,
    colour,
    curves,
    heat_map,
    legend_above,
    panels,
    scores,
)
from ecgbench.report.statistics import SECONDS, mean, median
from ecgbench.report.stored import Run
from ecgbench.report.verdicts import select
from ecgbench.runner.cells import Cell, Tables, stream
from ecgbench.runner.methods import SettingError
from ecgbench.schema import Several
from ecgbench.types import Share

SETTLED = 0.001  # a search this close to its final accuracy has converged


def score(people: list[Subject], recogniser: Recogniser, folds: bool, **sampling: Any) -> Tables:
    data = split_beats(people, recogniser, **sampling)
    seed = int(stream(sampling["seed"], sampling["split"]).integers(2**31))
    parts = (
        StratifiedKFold(3, shuffle=True, random_state=seed).split(data.X, data.y)
        if folds
        else [data[2:]]
    )
    confusion, start = np.zeros((len(people),) * 2, int), time.perf_counter()
    for train, test in parts:
        shuffled = train if not folds else np.random.default_rng(seed).permutation(train)
        model = fit(recogniser, data._replace(train=shuffled, test=test), seed)
        named = recogniser.classifier.expect(model.predict(data.X[test]), test.shape)
        np.add.at(confusion, (data.y[test], named.astype(int)), 1)
    each = 100 * confusion.diagonal() / confusion.sum(axis=1)
    row = {"accuracy": each.mean(), "best_subject": each.max(), "worst_subject": each.min()}
    row["seconds"] = time.perf_counter() - start
    true, said = np.nonzero(confusion)
    names = np.array([person.name for person in people])
    tables = {
        "confusion": {"true": names[true], "named": names[said], "beats": confusion[true, said]}
    }
    search = model[-1]
    if hasattr(search, "c_"):
        row |= {"c": search.c_, "g": search.g_}
    if hasattr(search, "history_"):
        row["iterations"] = np.argmax(search.history_ >= search.history_[-1] - SETTLED)
        tables["searches"] = {
            "iteration": np.arange(len(search.history_)),
            "error": 100 * (1 - search.history_),
        }
    return {"samples": [row], **tables}


class Config(OnBeats):
    """Each subject's first beats are split at random, and single test beats are named."""

    incidental = OnBeats.incidental | {"subjects", "train_shares"}
    metrics = [
        mean("accuracy", "Accuracy (%)", "higher"),
        mean("best_subject", "Best subject (%)", "higher"),
        mean("worst_subject", "Worst subject (%)", "higher"),
        median("c", "c", "lower"),
        median("g", "g", "lower"),
        mean("iterations", "Iterations to settle", "lower"),
        SECONDS,
    ]

    subjects: Several[Annotated[int, Field(ge=2)]] | None = None
    """An axis: how many subjects take part. Each split draws them anew."""
    train_shares: Several[Share] | None = None
    """An axis: values of `train_share`."""
    scoring: Literal["test", "3-fold"] = "test"
    """Score the test part, or cross-validate on all beats."""

    def axes(self) -> list[str]:
        return [
            "method",
            *["subjects"] * bool(self.subjects),
            *["train_share"] * bool(self.train_shares),
        ]

    def cells(self) -> Iterator[Cell]:
        people, methods = self.people(), recognisers(self.methods)
        if max(self.subjects or [0]) > len(people):
            raise SettingError(("subjects",), f"the dataset has only {len(people)} subjects")
        sizes, shares = self.subjects or [len(people)], self.train_shares or [self.train_share]
        for label, size, share, split in product(methods, sizes, shares, range(self.splits)):
            drawn = np.sort(stream(self.seed, split, "subjects").permutation(len(people))[:size])
            arguments = self.sampling(split) | {
                "people": [people[i] for i in drawn],
                "recogniser": methods[label],
                "folds": self.scoring == "3-fold",
                "share": share,
            }
            place = {"method": label, "subjects": size, "train_share": share}
            yield Cell(
                score, arguments, {axis: place[axis] for axis in self.axes()} | {"split": split}
            )

    def prune(self, tables: dict[str, pd.DataFrame]) -> None:
        last = tables["confusion"].iloc[-1][self.axes()]
        own = select(tables["confusion"], last.to_dict())
        tables["confusion"] = own.groupby(["method", "true", "named"], as_index=False)[
            "beats"
        ].sum()

    def figures(self, run: Run) -> Iterator[Plot]:
        if len(self.axes()) > 1:
            axis, rows = self.axes()[-1], select(run.metrics, {"metric": "accuracy"})
            figure, (axes,) = panels(width=5.5)
            curves(axes, rows, axis, COLOURS, marker="o")
            axes.plot(rows[axis], rows["paper"], "D", mfc="none", color=INK, label="published")
            axes.set(
                xlabel=axis.replace("_", " ").capitalize(),
                ylabel="Accuracy (%)",
                xticks=rows[axis].unique(),
            )
            legend_above(figure)
            yield Plot("accuracy", "Accuracy, with 95% intervals over splits.", figure)
            return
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
        counts = counts.reindex(columns=counts.index).rename_axis(
            index="Subject", columns="Named as"
        )
        figure, (axes,) = panels(height=5.4, width=6.4)
        heat_map(
            axes,
            100 * counts.div(counts.sum(axis=1), axis=0),
            "Share of the subject's beats (%)",
            norm="log",
        )
        yield Plot("confusion", f"Whom '{confusion['method'][0]}' names, over all splits.", figure)
