"""The kind `svm-grid` (Tables 3 and 4)."""

from collections.abc import Iterator
from itertools import product

import pandas as pd
from pydantic import Field

from ecgbench import Cell, Run
from ecgbench.papers.identity import evaluation, plots
from ecgbench.papers.identity.beats_schema import ACCURACY, OnBeats
from ecgbench.papers.identity.evaluation import FOLDS
from ecgbench.papers.identity.rows import recognisers
from ecgbench.plots import Plot
from ecgbench.plots import label as as_text
from ecgbench.schema import SettingError, Several
from ecgbench.types import Positive


class SvmGrid(OnBeats):
    """An SVM's 3-fold accuracy inside the training part, at each c and g. A fold is a split."""

    incidental = OnBeats.incidental | {"c", "g"}
    metrics = [ACCURACY]

    c: Several[Positive] = Field(max_length=50)
    """The penalties."""
    g: Several[Positive] = Field(max_length=50)
    """The kernel's scales."""
    means: bool = False
    """Add each c's mean over the scales, as the `g` called "mean"."""

    def folds(self) -> int:
        rows = recognisers(self.methods).values()
        return min(row.classifier.parameters.get("cv", FOLDS) for row in rows)

    def take_samples(self, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
        samples = super().take_samples(tables)
        if not self.means or samples.empty:
            return samples
        means = samples.groupby(["method", "c", "split"], as_index=False)["accuracy"].mean()
        return pd.concat(
            [samples.assign(g=samples["g"].map(as_text)), means.assign(g="mean")], ignore_index=True
        )

    def axes(self) -> list[str]:
        return ["method", "c", "g"]

    def cells(self) -> Iterator[Cell]:
        grid = {"people": self.people(), "cs": self.c, "gs": self.g}
        for (label, recogniser), split in product(
            recognisers(self.methods).items(), range(self.splits)
        ):
            if not all(map(recogniser.classifier.takes, ("c", "g", "kernel", "cv"))):
                raise SettingError(("methods", label), "this kind needs `use: svm`")
            arguments = self.sampling() | grid | {"recogniser": recogniser, "split": split}
            yield Cell(evaluation.score_grid, arguments, {"method": label, "split": split})

    def figures(self, run: Run) -> Iterator[Plot]:
        return plots.grid(run)
