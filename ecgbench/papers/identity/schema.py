"""The kind `identity` (Tables 1 and 5 to 8)."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Annotated, Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from ecgbench import Cell, Run, stream
from ecgbench.datasets.subjects import Subject
from ecgbench.metrics import PERCENT, POSITIVE, SECONDS, mean, median
from ecgbench.papers.identity import evaluation, plots
from ecgbench.papers.identity.beats_schema import ACCURACY, OnBeats
from ecgbench.papers.identity.evaluation import FOLDS
from ecgbench.papers.identity.methods import CLASSIFIERS
from ecgbench.papers.identity.rows import IdentityRow, recognisers
from ecgbench.plots import Plot, select
from ecgbench.schema import SettingError, Several
from ecgbench.types import Share


class Identity(OnBeats):
    """Each subject's first beats are split, and single test beats are classified.

    Beside its classifier's parameters, a row can take:

    - `denoiser`: a name, or `use` with parameters, such as `{use: heursure, down_to: 30}`.
    - `first_splits`, to run on only so many of the splits.
    - `parameters_at`: a list such as `[{train_share: 0.5, c: 540}, {subjects: 3, g: 9}]`, whose
      parameters replace the row's own at those values.
    - `scan_fitness: true`, for a swarm's `shortfall` from the best of a lattice of half octaves.
    - `compare_searches: true`, for a `search_gap`: by how much the c or the g that a split's search
      finds differs from the next split's, whichever differs more.
    """

    method_colours = plots.COLOURS
    incidental = OnBeats.incidental | {"subjects", "train_shares"}
    metrics = [
        ACCURACY,
        mean("best_subject", "Best subject (%)", "higher", bounds=PERCENT),
        mean("worst_subject", "Worst subject (%)", "higher", bounds=PERCENT),
        median("c", "c", None, bounds=POSITIVE),
        median("g", "g", None, bounds=POSITIVE),
        mean("iterations", "Iterations to settle", "lower"),
        mean("last_gain", "Iterations to the final error", "lower", bounds=POSITIVE),
        mean("late_gain", "Gain after iteration 8 (points)", "lower"),
        mean("shortfall", "Shortfall from a full scan (points)", "lower"),
        median("search_gap", "Gap between two searches' c or g (%)", "higher", bounds=POSITIVE),
        SECONDS,
    ]

    subjects: Several[Annotated[int, Field(ge=2)]] | None = None
    """An axis: how many subjects take part. Each split draws them anew."""
    train_shares: Several[Share] | None = None
    """An axis: values of `train_share`."""
    scoring: Literal["test", "3-fold"] = "test"
    """Score the test part, or cross-validate on all beats. Each fold then counts as a split."""
    every_group: bool = False
    """Divide the people into as many groups of `subjects` as they fill, and average over those."""
    split_by: Literal["chance", "time"] = "chance"
    """In time, each person's earliest beats train. That is one split, so the units are people."""
    stretches: int = Field(1, ge=1, le=1000)
    """Repeat a split in time on this many successive stretches of `beats`. They share no beat, and
    are then the units."""

    @model_validator(mode="after")
    def _has_one_unit(self) -> Self:
        if self.split_by == "time" and self.scoring == "3-fold":
            raise ValueError("`split_by: time` needs `scoring: test`")
        if self.stretches > 1 and self.split_by != "time":
            raise ValueError("`stretches` needs `split_by: time`")
        for key in ("split_by", "stretches"):
            if any(key in grid for grid in self.sweep):
                raise ValueError(f"`{key}` changes the unit, so vary it in `withheld`, not `sweep`")
        return self

    def unit(self) -> str:
        return "person" if self.split_by == "time" and self.stretches == 1 else "split"

    def overlap_of(self, metric: str, place: Mapping[str, Any]) -> float:
        return 0.0 if self.split_by == "time" else super().overlap_of(metric, place)

    def planned_samples(self, cells: list[Cell]) -> pd.DataFrame:
        if self.unit() == "split":
            return super().planned_samples(cells)
        return pd.DataFrame(
            cell.labels | {"person": person.name}
            for cell in cells
            for group in cell.arguments.get("groups") or [cell.arguments["people"]]
            for person in group
        )

    def folds(self) -> int:
        return FOLDS if self.scoring == "3-fold" else 1

    def axes(self) -> list[str]:
        swept = {"subjects": self.subjects, "train_share": self.train_shares}
        return ["method", *(axis for axis, values in swept.items() if values)]

    def cells(self) -> Iterator[Cell]:
        people, rows = self.people(), CLASSIFIERS.choose_with(IdentityRow, self.methods)
        if max(self.subjects or [0]) > len(people):
            raise SettingError(("subjects",), f"the dataset has only {len(people)} subjects")
        sizes, shares = self.subjects or [len(people)], self.train_shares or [self.train_share]
        for (label, (_, row)), size, share in product(rows.items(), sizes, shares):
            place = {"method": label, "subjects": size, "train_share": share}
            yield from self._cells_at(place, row, people)

    def _cells_at(
        self, place: dict[str, Any], row: IdentityRow, people: list[Subject]
    ) -> Iterator[Cell]:
        """Yield one row's cells at one count of subjects and one share to train on."""
        label, size = place["method"], place["subjects"]
        settings = (self.methods[label] or {}) | row.parameters(place)
        recogniser = recognisers({label: settings}, keys=IdentityRow)[label]
        count = len(people) // size if self.every_group else 1
        is_one_swarm = count == 1 and self.folds() == 1 and recogniser.classifier.takes("c_range")
        if row.scan_fitness and not is_one_swarm:
            raise SettingError(
                ("methods", label),
                "`scan_fitness` needs a swarm, one group of people and `scoring: test`",
            )
        if row.compare_searches and not recogniser.classifier.traits["searches"]:
            raise SettingError(
                ("methods", label), "`compare_searches` needs a classifier with a search"
            )
        splits = self.stretches if self.split_by == "time" else self.splits
        for split in range(splits)[: row.first_splits]:
            order = stream(self.seed, split, "subjects").permutation(len(people))
            drawn = np.sort(order[: count * size].reshape(count, size))
            groups = [[people[i] for i in group] for group in drawn]
            arguments = self.sampling() | {
                "split": split,
                "recogniser": recogniser,
                "share": place["train_share"],
                "stretches": self.stretches,
                "in_time": self.split_by == "time",
            }
            arguments |= {"groups": groups} if count > 1 else {"people": groups[0]}
            labels = {axis: place[axis] for axis in self.axes()} | {"split": split}
            score = evaluation.score_groups if count > 1 else evaluation.score
            yield Cell(score, arguments | {"folds": self.scoring == "3-fold"}, labels)
            if row.scan_fitness:
                yield Cell(evaluation.scan_fitness, arguments, labels)

    def take_samples(self, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
        scans = tables.pop("scans", None)
        if scans is not None and "fitness" in tables.get("samples", ()):
            scanned = tables["samples"].merge(scans, how="left", on=[*self.all_axes(), "split"])
            tables["samples"] = scanned.assign(
                shortfall=scanned["scanned_fitness"] - scanned["fitness"]
            )
        return self._with_search_gaps(super().take_samples(tables))

    def _with_search_gaps(self, samples: pd.DataFrame) -> pd.DataFrame:
        """Compare each split's c and g with the next split's, and the last's with the first's."""
        rows = CLASSIFIERS.choose_with(IdentityRow, self.methods)
        compared = [label for label, (_, row) in rows.items() if row.compare_searches]
        if not compared or "c" not in samples:
            return samples
        searches = select(samples, {"method": compared}).dropna(subset="c")
        for _, own in searches.groupby(self.all_axes()):
            if len(own) > 1:
                ends = own[["c", "g"]].to_numpy(float)
                ratios = ends / np.roll(ends, -1, axis=0)
                largest = np.maximum(ratios, 1 / ratios).max(axis=1)
                samples.loc[own.index, "search_gap"] = 100 * (largest - 1)
        return samples

    def prune(self, tables: dict[str, pd.DataFrame]) -> None:
        last = tables["confusion"].iloc[-1][self.axes()]
        own = select(tables["confusion"], last.to_dict())
        groups = own.groupby(["method", "true", "named"], as_index=False)
        tables["confusion"] = groups["beats"].sum()

    def figures(self, run: Run) -> Iterator[Plot]:
        return plots.accuracy(run, self.axes()[-1]) if self.axes()[1:] else plots.methods(run)
