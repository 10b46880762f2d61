"""An experiment: a config whose samples become metrics with intervals, and verdicts."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field, model_validator

from ecgbench.errors import InputError
from ecgbench.report.spec import Claim, Layout, Printed, unzip
from ecgbench.report.statistics import withheld as withheld_report
from ecgbench.report.statistics.claims import Judge
from ecgbench.report.statistics.metrics import Metric, loss
from ecgbench.report.statistics.pairs import Samples, dominance_notes
from ecgbench.report.statistics.summary import matches, select, summarise, summarise_units
from ecgbench.report.statistics.verdicts import axes_in, by_source, judge_values, printed_rows
from ecgbench.report.text import label
from ecgbench.runner.config import references
from ecgbench.runner.config.base import Config
from ecgbench.runner.config.comparability import departures
from ecgbench.runner.config.expectations import undecidable
from ecgbench.runner.config.grids import Sweep, Tuning
from ecgbench.runner.config.rivals import comparisons
from ecgbench.runner.config.withheld import Withheld
from ecgbench.runner.execution.cells import Cell
from ecgbench.runs.draft import Draft
from ecgbench.runs.manifest import SETTING, FailedCell
from ecgbench.runs.run import UNITS, Run
from ecgbench.schema import Name, as_list


class Experiment(Config):
    """The base class of a kind of experiment. Its fields, as in pydantic, are the config's keys.

    A subclass sets `metrics`, and defines `cells`, `unit` and `axes`. Each cell returns a table
    "samples" with the columns that the metrics are worked out from.

    Attributes
    ----------
    metrics : list of Metric
        Set on the class, from `mean`, `median`, `total` or `pooled`.
    unit_table : dict, optional
        Set on the class: a table with a row for each unit, as a config would give it. It is added
        to a config that has no such table.
    axis_keys : dict
        Set on the class: keys that give each value of an axis its own settings, with that axis.
        With ``{"methods": "method", "plants": "plant"}``, a change to `plants.tank.gain` leaves
        the printed values of the other plants comparable.
    method_colours : dict
        Set on the class: a colour for each method, for the figures of `sweep` and `withheld`.
    seed : int
        The config's seed, to pass to the cells.
    methods : dict
        The config's rows with their parameters, to pass to `Role.choose`.

    Examples
    --------
    >>> import ecgbench
    >>> def throw(seed, trial):
    ...     return {"samples": [{"pips": ecgbench.stream(seed, trial).integers(1, 7)}]}
    >>> class Dice(ecgbench.Experiment):
    ...     metrics = [ecgbench.mean("pips", "Pips", "higher")]
    ...     trials: int = 10
    ...     def unit(self):
    ...         return "trial"
    ...     def axes(self):
    ...         return ["method"]
    ...     def cells(self):
    ...         for trial in range(self.trials):
    ...             arguments = {"seed": self.seed, "trial": trial}
    ...             yield ecgbench.Cell(throw, arguments, {"method": "fair", "trial": trial})
    >>> len(list(Dice(kind="dice", seed=1, methods="fair", trials=3).cells()))
    3
    """

    metrics: ClassVar[list[Metric]]
    # Columns of metrics.csv, which no axis may be called.
    reserved: ClassVar = ("metric", "value", "ci_low", "ci_high", "n", "paper", "verdict", "remark")
    # Keys that no printed value depends on: they choose the draws, or which rows there are.
    incidental: ClassVar[set[str]] = {"seed", "trials", "splits"}
    is_full_grid: ClassVar[bool] = False  # every method is due a score on every unit
    unit_table: ClassVar[dict[str, Any] | None] = None

    seed: int = Field(ge=0)
    """The root of every random stream."""
    paper: str = ""
    """The paper that it belongs to."""
    printed: Printed = Printed()
    """The paper's values."""
    claims: list[Claim] = []
    """The claims to test."""
    compare: list[Name] = []
    """Rows of your own. They join every table, and are compared with the `rivals`. Rows that
    `--set` adds are listed for you."""
    rivals: list[Name] = []
    """The rows that yours are compared with; by default, the winner of the first claim."""
    withheld: Withheld | None = None
    """A sweep over what the paper leaves out."""
    sweep: Annotated[list[Sweep], BeforeValidator(as_list)] = []
    """Axes: dotted keys such as `methods.ukf.tail`, with their values, in all combinations. A list
    joins such grids. Each axis is named by its key's last part."""
    tune: Tuning | None = None
    """Parameters to choose on validation data. One choice serves every point of `sweep`."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        metrics = vars(cls).get("metrics")
        if isinstance(metrics, list) and any(metric.form == "total" for metric in metrics):
            cls.incidental = cls.incidental - {"trials", "splits"}  # a sum grows with those

    @model_validator(mode="after")
    def _add_unit_table(self) -> Self:
        if self.unit_table and not any(self.unit() in table.axes for table in self.tables):
            self.tables = [*self.tables, Layout(**self.unit_table)]
        return self

    @abstractmethod
    def axes(self) -> list[str]:
        """The columns that tell one value of a metric from another, such as ``["method"]``."""

    def sweeps_itself(self, key: str) -> bool:
        """Whether a key of `sweep` is one that this kind makes an axis of, and draws."""
        return False

    def swept(self) -> dict[str, str]:
        """The keys that the engine makes axes of, with the names of those."""
        keys = [key for grid in self.sweep for key in grid if not self.sweeps_itself(key)]
        short = {key: key.rpartition(".")[2] for key in keys}
        measured = [name for metric in self.metrics for name in (metric.name, *metric.columns)]
        taken = [*short.values(), *self.axes(), self.unit(), *measured, *self.reserved]
        return {
            key: name if taken.count(name) == 1 else key if "." in key else f"{key}_"
            for key, name in short.items()
        }

    def all_axes(self) -> list[str]:
        return [*self.axes(), *self.swept().values()]

    def shown_metrics(self) -> list[str]:
        """Return the metrics that tables and claims name, or all if a table leaves them open."""
        every = [metric.name for metric in self.metrics]
        tables = [self.tables[0], *(t for t in self.tables[1:] if self.unit() not in t.axes)]
        named = [name for table in tables for name in table.where.get("metric", every)]
        named += [name for claim in self.claims for name in claim.metrics]
        return list(dict.fromkeys(map(str, named or every)))

    def test_data(self) -> set[Any]:
        """Return what the scores are measured on, so that `tune` can refuse to share any of it."""
        return {f"seed {self.seed}"}

    def validation_score(
        self, tables: dict[str, pd.DataFrame], tune: Tuning
    ) -> tuple[float, float]:
        """Return the metric of a candidate of `tune`, and that on a scale where less is better."""
        metrics = [metric for metric in self.metrics if metric.name == tune.metric]
        columns = [*self.all_axes(), self.unit(), *{c for m in metrics for c in m.columns}]
        samples = self.take_samples(tables).reindex(columns=columns)
        values = select(summarise(samples, metrics, self.unit()), tune.where)["value"].astype(float)
        return values.mean(), pd.Series(loss(metrics[0].better, values.to_numpy())).mean()

    def prune(self, tables: dict[str, pd.DataFrame]) -> None:
        """Drop from the cells' tables what no figure will show, before they are stored."""

    def overlap_of(self, metric: str, place: Mapping[str, Any]) -> float:
        """Return test size over training size, if the units are random splits of the same data."""
        return 0.0

    def planned_samples(self, cells: list[Cell]) -> pd.DataFrame:
        """Return the columns of samples.csv's axes and unit that are known before the run."""
        return pd.DataFrame([cell.labels for cell in cells])

    def cautions(self, cells: list[Cell]) -> list[str]:
        if not self.claims:
            return []
        return undecidable(self.claims, self.planned_samples(cells), self.all_axes(), self.unit())

    def describe_metrics(self) -> dict[str, Any]:
        return {
            "metrics": {metric.name: metric.title for metric in self.metrics},
            "better": {metric.name: metric.better for metric in self.metrics},
            "infinite": {metric.name: metric.infinite for metric in self.metrics},
            "timings": sorted({n for m in self.metrics if m.timing for n in (m.name, *m.columns)}),
        }

    def take_samples(self, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
        """Take samples.csv out of the joined tables. Extend it for values that span cells."""
        front = [*self.all_axes(), self.unit()]
        samples = tables.pop("samples", pd.DataFrame(columns=front))
        measured = {column for metric in self.metrics for column in metric.columns}
        return samples.reindex(columns=front + [name for name in samples if name in measured])

    def compared_samples(self, samples: pd.DataFrame) -> pd.DataFrame:
        """Return the samples that claims are judged on, if those differ from samples.csv."""
        return samples

    def _samples(self, table: pd.DataFrame) -> Samples:
        table = self.compared_samples(table)
        return Samples(table, self.metrics, self.unit(), self.overlap_of, self.is_full_grid)

    def at_setting(self, tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
        """Return the printed values and the verdicts of one setting of `withheld`, by file."""
        samples = self.take_samples(tables)
        named = {row["metric"] for row in unzip(self.printed.values)}
        printed = [m for m in self.metrics if m.name in named and not m.timing]
        unused = {c for m in self.metrics for c in m.columns} - {
            c for m in printed for c in m.columns
        }
        summary = summarise(
            samples.drop(columns=list(unused), errors="ignore"),
            printed,
            self.unit(),
            self.overlap_of,
        )
        paper, agrees = np.full(len(summary), np.nan), np.zeros(len(summary), bool)
        for i, ours, theirs, row in printed_rows(summary, self.printed):
            paper[i], agrees[i] = theirs, self.printed.agrees(ours, theirs, row)
        summary = summary.assign(paper=paper, agrees=agrees)
        timings = {metric.name for metric in self.metrics if metric.timing}
        claims = [
            claim
            for claim in self.claims
            if not (claim.untestable or timings.intersection(claim.metrics))
            and set(claim.named.get("method", [])) <= set(self.methods)
        ]
        verdicts = Judge(self._samples(samples)).judge(claims, self.paper)[0]
        return {
            withheld_report.VALUES: summary.dropna(subset="paper"),
            withheld_report.CLAIMS: verdicts.drop(
                columns=["evidence", "section", "printed_effect"]
            ),
        }

    def store(self, draft: Draft, tables: dict[str, pd.DataFrame]) -> None:
        """Write the cells' joined tables. Extend it to write files of another kind."""
        if not draft.manifest.failures and not self.swept():
            self.prune(tables)
        samples = self.take_samples(tables)
        if samples.duplicated([*self.all_axes(), self.unit()]).any():
            raise InputError(
                f"`samples` has several rows for one {self.unit()}, which would count as"
                " independent; return their mean or sum, or tell them apart by an axis"
            )
        draft.store("samples.csv", samples)
        for name, table in tables.items():
            draft.store(f"details/{name}.csv", table)

    def _with_verdicts(self, summary: pd.DataFrame, printed: Printed) -> pd.DataFrame:
        changed = departures(self)
        comparable = [
            not any(self.affects(key, row) for key in changed)
            for row in summary[self.all_axes()].to_dict("records")
        ]
        return judge_values(summary, self.metrics, printed, comparable)

    def _unit_values(self, run: Run) -> pd.DataFrame | None:
        """Return each unit's own metrics, at the axis values where the config asks for any."""
        unit, axes = self.unit(), self.all_axes()
        places: list[Any] = [table.where for table in self.tables if unit in table.axes]
        places += [row for row in self.printed.values + self.printed.quoted if unit in row]

        def wanted(rows: pd.DataFrame) -> pd.DataFrame:
            return rows[np.any([matches(rows[axes], place) for place in places], axis=0)]

        if not places or run.samples.empty:
            return None
        summary = summarise_units(wanted(run.samples), self.metrics)
        summary = wanted(self._with_failed_rows(summary, run.info.failures))
        return self._with_verdicts(summary.reset_index(drop=True), self.printed.of_units(unit))

    def judge(self, run: Run) -> dict[str, pd.DataFrame]:
        manifest = run.info
        measured = run.samples, self.metrics, self.unit(), self.overlap_of
        summary = self._with_failed_rows(summarise(*measured), manifest.failures)
        metrics = self._with_verdicts(summary, self.printed)
        if run.exists(withheld_report.VALUES):
            metrics["sweep"] = withheld_report.plausibility(
                metrics, run.table(withheld_report.VALUES)
            )
        added = comparisons(self, self.metrics, self.compare, self.rivals, run)
        printed = by_source(metrics, self.printed, self.paper)
        judge = Judge(self._samples(run.samples), manifest.labels, printed)
        claims, pairs = judge.judge([*self.claims, *added], self.paper)
        tables = {"metrics.csv": metrics, "claims.csv": claims[: len(self.claims)]}
        if (units := self._unit_values(run)) is not None:
            tables[UNITS] = units
        return tables | {"pairs.csv": pairs} if len(pairs) else tables

    def _with_failed_rows(self, summary: pd.DataFrame, failures: list[FailedCell]) -> pd.DataFrame:
        """Add empty rows where failed cells left no value at all, shaped like their neighbours'."""
        keys = axes_in(summary)
        shape = summary[keys] if len(summary) else pd.DataFrame({"metric": [self.metrics[0].name]})
        for failure in [each for each in failures if SETTING not in each.labels]:
            labels = {axis: value for axis, value in failure.labels.items() if axis in keys}
            if select(summary, labels).empty:
                empty = shape.assign(**labels, n=0).drop_duplicates()
                summary = pd.concat([summary, empty], ignore_index=True)
        return summary

    def remarks(self, run: Run) -> list[str]:
        notes = []
        judged = run.metrics.dropna(subset="paper")[self.all_axes()].to_dict("records")
        if changed := [k for k in departures(self) if any(self.affects(k, row) for row in judged)]:
            notes.append(
                f"This run changes {', '.join(changed)}, so the paper's values that depend on that"
                " are not comparable. The title and the notes describe the config as it was."
            )
        notes += dominance_notes(self._samples(run.samples), self.shown_metrics())
        if run.has("tuning"):
            notes += [
                f"{label} has {tried['parameters'][tried['chosen'].idxmax()]}, the best of"
                f" {len(tried)} candidates on validation data (details/tuning.csv)."
                for label, tried in run.detail("tuning").groupby("method", sort=False)
            ]
        if absent := references.absent(self, run.metrics, run.samples[self.unit()]):
            notes.append(f"Named in the config, but not run: {', '.join(absent)}.")
        return notes

    def named_values(self) -> Iterator[tuple[tuple[Any, ...], str, str]]:
        """Yield each value of an axis that a claim, `compare` or `rivals` names, after its key."""
        for i, claim in enumerate(self.claims):
            named = {} if claim.untestable else claim.named
            yield from ((("claims", i), a, label(v)) for a in named for v in named[a])
        for key in ("compare", "rivals"):
            yield from (((key,), "method", name) for name in getattr(self, key))

    def check_references(self) -> None:
        references.check_columns(self)
        references.check_names(self)
