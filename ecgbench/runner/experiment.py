"""What every kind of experiment has, and what it must add."""

import os
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import pandas as pd
from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    SerializationInfo,
    ValidationInfo,
    model_validator,
)

from ecgbench.errors import redact, suggest
from ecgbench.report.figures import Plot
from ecgbench.report.spec import Claim, Layout, Printed, unzip
from ecgbench.report.statistics import Metric
from ecgbench.report.stored import Run
from ecgbench.report.text import label
from ecgbench.runner.attachments import substitute
from ecgbench.runner.cells import Cell
from ecgbench.runner.methods import Methods, SettingError
from ecgbench.schema import Section
from ecgbench.types import NonNegative


def _anchor(path: Path, info: ValidationInfo) -> Path:
    context = info.context or {}
    path = Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises on an unknown user
    exists = path.exists() or Path(f"{path}.hea").exists()  # a WFDB record has no suffix
    typed_in_a_shell = exists and path in map(Path, context.get("typed", []))
    full = (Path() if typed_in_a_shell else Path(context.get("folder", ""))) / path
    # A link to a file keeps its own name and suffix.
    return full.resolve() if full.is_dir() else full.parent.resolve() / full.name


def _relative(path: Path, info: SerializationInfo) -> str:
    return os.path.relpath(path, (info.context or {}).get("folder", "."))


# Read relative to the config, and written relative to the run folder.
Location = Annotated[Path, AfterValidator(_anchor), PlainSerializer(_relative)]


class Slack(Section):
    """How far a number may move on another machine and still count as the same."""

    relative: NonNegative = 0.02
    """As a share of the number."""
    absolute: NonNegative = 1e-15
    """Added to that."""
    reason: str = ""
    """Why this config needs more than the defaults."""

    @model_validator(mode="after")
    def _is_explained(self) -> Self:
        if (self.relative > 0.02 or self.absolute > 1e-15) and not self.reason:
            raise ValueError("more slack than the default needs a `reason`")
        return self


class Experiment(Section):
    """A config. A kind is a subclass with its own keys, cells, metrics and figures."""

    metrics: ClassVar[list[Metric]]
    template: ClassVar[str] = "run.html"  # of report.html
    # Keys that no printed value depends on: they choose the draws, or which rows there are.
    incidental: ClassVar[set[str]] = {"seed", "trials", "splits"}

    kind: str
    """The kind of experiment."""
    seed: int = Field(ge=0)
    """The root of every random stream."""
    title: str = ""
    """The report's heading."""
    paper: str = ""
    """The paper that it belongs to."""
    methods: Methods
    """Row labels, each with its parameters. `use` names the method if the label does not."""
    printed: Printed = Printed()
    """The paper's values."""
    claims: list[Claim] = []
    """The claims to test."""
    tables: list[Layout] = Field([Layout()], min_length=1)
    """The tables to show. The first is the paper's, and goes into table.csv."""
    notes: list[str] = []
    """Sentences to print under the first table."""
    slack: Slack = Slack()
    """What `ecgbench verify` allows on another machine."""

    def resolved(self, folder: Path, files: dict[str, Path]) -> dict[str, Any]:
        """What config.yaml holds: paths are relative to its folder, and URLs hold no secrets."""
        paths = {text: os.path.relpath(path, folder) for text, path in files.items()}

        def cleaned(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                return {name: cleaned(item, name) for name, item in value.items()}
            if isinstance(value, list):
                return [cleaned(item, key) for item in value]
            if not isinstance(value, str) or key in ("use", "title", "notes", "claim"):
                return value
            return redact(value)

        config = cleaned(self.model_dump(mode="json", context={"folder": folder}))
        return config | {
            key: substitute(config[key], paths) for key in ("methods", "systems") if key in config
        }

    @abstractmethod
    def cells(self) -> Iterator[Cell]:
        """The work. Data and methods are checked here, before a run folder is made."""

    @abstractmethod
    def unit(self) -> str:
        """The column of samples.csv that intervals and tests range over."""

    @abstractmethod
    def axes(self) -> list[str]:
        """The columns of metrics.csv before `metric`."""

    def figures(self, run: Run) -> Iterator[Plot]:
        """Plots drawn from the stored run."""
        yield from ()

    def prune(self, tables: dict[str, pd.DataFrame]) -> None:
        """Drop from the cells' tables what no figure will show, before they are stored."""

    def by_unit(self) -> dict[str, str] | None:
        """If the report lists each unit's own figures: the axis values to list them at."""
        return None

    def export(self, run: Run, tables: dict[str, pd.DataFrame]) -> None:
        """Take any of the cells' tables out, and write them as files of their own."""

    def origin(self) -> str | None:
        """If a run folder may hold results of one source only: a hash of where that source is."""
        return None

    def datasets(self) -> list[str]:
        """The named datasets that it reads."""
        return []

    def remarks(self, run: Run) -> list[str]:
        """Sentences for the report that depend on the results."""
        return []

    def absent(self, summary: pd.DataFrame) -> list[str]:
        """Values of axes that claims, tables or printed values name, and the results lack."""
        named = [pair for row in unzip(self.printed.values) for pair in row.items()]
        named += [(c.axis, value) for c in self.claims for rank in c.order for value in rank]
        wheres = [*(claim.where for claim in self.claims), *(table.where for table in self.tables)]
        named += [(axis, v) for where in wheres for axis, values in where.items() for v in values]
        present = {axis: set(map(label, summary[axis].unique())) for axis in self.axes()}
        lacking = [(a, label(v)) for a, v in named if a in present and label(v) not in present[a]]
        return sorted({value if axis == "method" else f"{axis} {value}" for axis, value in lacking})

    def check_references(self) -> None:
        """Refuse a claim, table or printed value that names an unknown metric or axis."""
        axes, metrics = [*self.axes(), "metric"], [metric.name for metric in self.metrics]

        def check(path: tuple[Any, ...], used_axes: list[str], used_metrics: list[Any]) -> None:
            for what, used, known in (("axis", used_axes, axes), ("metric", used_metrics, metrics)):
                for name in used:
                    if name not in known:
                        hint = suggest(str(name), known)
                        raise SettingError(path, f"there is no {what} '{name}'; {hint}")

        for i, claim in enumerate(self.claims):
            check(("claims", i), [claim.axis, *claim.where], claim.metric)
        for i, table in enumerate(self.tables):
            used = [*table.rows, *table.columns, *table.where]
            check(("tables", i), used, table.where.get("metric", []))
        for row in unzip(self.printed.values + self.printed.quoted):
            check(
                ("printed",),
                [key for key in row if key not in ("value", "withheld")],
                [row["metric"]],
            )
