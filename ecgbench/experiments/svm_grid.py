"""Cross-validated accuracy over a grid of c and g (identity paper, Tables 3 and 4)."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from pydantic import Field

from ecgbench.datasets.subjects import Subject
from ecgbench.experiments._people import COLOURS, OnBeats, Recogniser, recognisers, split_beats
from ecgbench.learners.svm_search import Validation
from ecgbench.report.figures import INK, Plot, curves, heat_map, legend_above, panels
from ecgbench.report.statistics import mean
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell, Tables
from ecgbench.runner.methods import SettingError
from ecgbench.schema import Several
from ecgbench.types import Positive


def score(
    people: list[Subject], recogniser: Recogniser, cs: list[float], gs: list[float], **sampling: Any
) -> Tables:
    X, y, train, _ = split_beats(people, recogniser, **sampling)
    model = recogniser.pipeline(0)
    scaled = X[train] if recogniser.shapes else model[:-1].fit_transform(X[train])
    validation = Validation(scaled, y[train], model[-1].cv, model[-1].kernel)
    return {
        "samples": [
            {"c": c, "g": g, "accuracy": 100 * validation.accuracy(c, g)}
            for c, g in product(cs, gs)
        ]
    }


class Config(OnBeats):
    """An SVM's 3-fold accuracy inside the training part, at each c and g."""

    incidental = OnBeats.incidental | {"c", "g"}
    metrics = [mean("accuracy", "Accuracy (%)", "higher")]

    c: Several[Positive] = Field(max_length=50)
    """The penalties."""
    g: Several[Positive] = Field(max_length=50)
    """The kernel's scales."""

    def axes(self) -> list[str]:
        return ["method", "c", "g"]

    def cells(self) -> Iterator[Cell]:
        grid = {"people": self.people(), "cs": self.c, "gs": self.g}
        for (label, recogniser), split in product(
            recognisers(self.methods).items(), range(self.splits)
        ):
            if recogniser.classifier.name != "svm":
                raise SettingError(("methods", label), "this kind needs `use: svm`")
            arguments = self.sampling(split) | grid | {"recogniser": recogniser}
            yield Cell(score, arguments, {"method": label, "split": split})

    def figures(self, run: Run) -> Iterator[Plot]:
        figure, (axes,) = panels(height=2.6, width=6.5)
        if len(self.g) == 1:
            curves(axes, run.metrics, "c", COLOURS, marker="o")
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
