"""What the ECG kinds share: choose the methods, fit them, refuse seen records, and loop."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import Any, ClassVar

import pandas as pd

from ecgbench import Cell, Method, Role, Run
from ecgbench.papers.common.recordings import OnRecordings, Recordings
from ecgbench.papers.common.training_records import has_seen, refuse_seen, refuse_shared
from ecgbench.papers.ecg.evaluation.fitting import to_be_fitted
from ecgbench.papers.ecg.noise import NoiseSource
from ecgbench.schema import Section, SettingError


class Benchmark(OnRecordings):
    """An `Experiment` on ECG records, which gives each of its `tasks` to each method.

    Its config has the key `dataset`, and its unit is the record. A method is refused on records
    that it was trained on. [own-paper.md](own-paper.md#a-paper-on-ecgs) has an example.

    Attributes
    ----------
    role : Role
        Set on the class: the job of the config's `methods`.
    annotator : str or None
        Set on the class: the annotation files' usual suffix, "atr" by default. None needs none.
    other_axes : list of str
        Set on the class: the axes beside "method".
    dataset : Recordings
        The config's records.
    """

    role: ClassVar[Role]
    row_keys: ClassVar[type[Section]] = Section  # what a row takes beside its method's parameters
    annotator: ClassVar[str | None] = "atr"
    other_axes: ClassVar[list[str]] = []
    # If this is set, a method's training records are not refused, but set apart by `halves`.
    halved_database: ClassVar[str | None] = None
    draws_first_method: ClassVar[bool] = False  # so the others' details are not stored

    @abstractmethod
    def tasks(self, records: list[Any]) -> Iterator[Cell | list[Cell]]:
        """Yield the cells of any one method, without its argument `method` and its label.

        Each cell, or list of cells, goes to every method in turn, which is the order of
        samples.csv. `records` holds a `Record` for each of the dataset's.
        """

    def row_arguments(self, label: str, method: Method, row: Any, records: list[Any]) -> Any:
        """Return the arguments that a row's cells get from its `row_keys`."""
        return {}

    def records(self) -> list[Any]:
        """Return what `tasks` gets. For beat times alone, return `self.dataset.annotations()`."""
        return self.dataset.open(self.annotator)

    def rows(self) -> dict[str, tuple[Method, Section]]:
        return self.role.choose_with(self.row_keys, self.methods)

    def axes(self) -> list[str]:
        return ["method", *self.other_axes]

    def halves(self, records: list[Any]) -> list[list[str]]:
        """Return the values of the axis `half` that each record counts in.

        A record is in the half `tuning` if a row or a packaged model was trained on it.
        """
        packaged = [name for name, offer in self.role.offers.items() if "weights" in offer.traits]
        models = [method for method, _ in self.rows().values()]
        models += self.role.choose(dict.fromkeys(packaged)).values()
        seen = [any(has_seen(model, record) for model in models) for record in records]
        if not any(seen) and records[0].dataset != self.halved_database:
            return [["all"]] * len(records)
        return [["all", "tuning" if is_seen else "other"] for is_seen in seen]

    def cells(self) -> Iterator[Cell]:
        rows, records = self.rows(), self.records()
        if not self.halved_database and self.dataset.part != "training":
            refuse_seen([method for method, _ in rows.values()], records)
        own = {
            label: {"method": method} | self.row_arguments(label, method, row, records)
            for label, (method, row) in rows.items()
        }
        for tasks, (i, label) in product(self.tasks(records), enumerate(rows)):
            is_drawn = i == 0 or not self.draws_first_method
            listed = tasks if isinstance(tasks, list) else [tasks]
            for function, arguments, labels, details in listed:
                labels = {"method": label} | labels
                yield Cell(function, arguments | own[label], labels, details and is_drawn)

    def remarks(self, run: Run) -> list[str]:
        caution = "These are training records, so the scores flatter a model that learnt from them."
        return [caution] * (self.dataset.part == "training") + super().remarks(run)

    def planned_samples(self, cells: list[Cell]) -> pd.DataFrame:
        """A cell with the argument `records` gives a sample for each."""
        if "records" not in cells[0].arguments:
            return super().planned_samples(cells)
        return pd.DataFrame(
            [cell.labels | {"record": r.name} for cell in cells for r in cell.arguments["records"]]
        )


class WithTraining(Benchmark):
    """A `Benchmark` whose methods may learn from the records of the config's key `training`."""

    training: Recordings | None = None
    """The records that a method with `fit` learns from. None of their people may be tested."""

    def rows(self) -> dict[str, tuple[Method, Section]]:
        rows = self.role.choose_with(self.row_keys, self.methods, may_learn=True)
        for label, (method, row) in rows.items():
            if method.traits["learns"]:
                rows[label] = self.training_step(label, method), row
        return rows

    def training_step(self, label: str, method: Method) -> Method:
        """Return a row's method with the cell that fits it to the `examples`."""
        return to_be_fitted(label, method, self.examples(label), self.seed)

    def examples(self, label: str) -> list[Any]:
        """Return the `training` records for a row that learns."""
        if not self.training:
            raise SettingError(("methods", label), "it learns, so the config needs `training`")
        refuse_shared(records := self.training.open(self.annotator), self.dataset.open())
        return records


class WithNoise(Benchmark):
    """A kind that uses recorded noise."""

    noise_source: NoiseSource = "nstdb"
    """Where the noise comes from. The second half of each record is used."""

    def datasets(self) -> list[str]:
        return list(dict.fromkeys([*super().datasets(), self.noise_source]))
