"""The kind `episodes`."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from ecgbench import Cell, Run
from ecgbench.datasets.alarms import ALARM_TIME, alarm_of
from ecgbench.datasets.annotations import AAMI
from ecgbench.datasets.records import Record
from ecgbench.datasets.resting import labels_of
from ecgbench.datasets.rhythms import BLOCK, Rhythms
from ecgbench.ecg.signal.preprocessing import runs
from ecgbench.metrics import PERCENT, mean, pooled, rate
from ecgbench.papers.common.plots import COLOURS
from ecgbench.papers.ecg.atrial import OUTCOME_METRICS
from ecgbench.papers.ecg.benchmark import Benchmark
from ecgbench.papers.ecg.evaluation.episodes import WINDOW, score
from ecgbench.papers.ecg.methods import ANALYSERS
from ecgbench.plots import Plot, dots, legend_above, panels, select
from ecgbench.schema import Name, SettingError, Several

CELL_SECONDS = 3000  # of signal, as a short recording takes less time than a cell's overhead
MIN_RUN_BEATS, MIN_RUN_RATE = 3, 100  # beats a minute, as a run's mean


def s_runs(rhythms: Rhythms) -> list[list[float]]:
    """Return the times of the first and last beat of each fast run of S beats."""
    edges = runs(np.array([AAMI.get(symbol) == "S" for symbol in rhythms.symbols], bool))
    spans, beats = rhythms.times[edges - np.array([0, 1])], np.diff(edges).ravel()
    is_fast = 60 * (beats - 1) > MIN_RUN_RATE * np.diff(spans).ravel()
    return spans[is_fast & (beats >= MIN_RUN_BEATS)].tolist()


def _window_notes(rhythms: Rhythms, record: Record) -> list[str]:
    starts = WINDOW * np.arange(record.length / record.fs // WINDOW)
    return rhythms.throughout(starts, starts + WINDOW).tolist()


class Episodes(Benchmark):
    """A whole analysis of each record, against the real events that `reference` names.

    A method is a function of one or two leads and their rate. It returns the beats' times in
    seconds, and rows of `kind`, `start` and `end`.
    """

    metrics = [
        pooled("score", "Challenge score", "correct", "cost"),
        *OUTCOME_METRICS,
        pooled("false_rate", "Falsely called (%)", "fp", "tn")._replace(better="lower"),
        pooled("runs_found", "Runs found (%)", "found", "missed"),
        pooled("reports_true", "Reports that are true (%)", "true", "false"),
        rate("no_beats", "No beats (%)", "higher"),
        mean("unreadable", "Time unreadable (%)", None, bounds=PERCENT),
    ]
    role = ANALYSERS
    annotator = None

    reference: Literal["alarms", "rhythm-notes", "s-runs", "block-notes", "statements", "no-ecg"]
    """What is true: the alarm in each header, as in cinc2015; ventricular rhythm notes, as in vfdb;
    runs of annotated S beats; notes of AV block; a table like PTB-XL's; or that it is no ECG."""
    leads: Several[Name] | None = None
    """An axis, `lead`: the names of signals to analyse alone, in the records that have them. By
    default `dataset.lead` is analysed with the record's second ECG lead."""

    def axes(self) -> list[str]:
        return ["method", "lead", "group"] if self.leads else ["method", "group"]

    def _truths(self, records: list[Record]) -> list[Any]:
        """Return what the reference says of each record, as plain data."""
        match self.reference:
            case "alarms":
                return [list(alarm_of(record)) for record in records]
            case "rhythm-notes":
                notes = (each.read() for each in self.dataset.annotations())
                return list(map(_window_notes, notes, records))
            case "s-runs":
                return [s_runs(each.read()) for each in self.dataset.annotations()]
            case "block-notes":
                return [each.read().spans(BLOCK).tolist() for each in self.dataset.annotations()]
            case "statements":
                return [sorted(ecg.statements) for ecg in labels_of(records)]
        return [None] * len(records)

    def tasks(self, records: list[Record]) -> Iterator[list[Cell]]:
        truths, size = self._truths(records), CELL_SECONDS * records[0].fs // records[0].length
        stop = ALARM_TIME if self.reference == "alarms" else None
        shared = self.model_dump(include={"reference", "seed"})
        shared |= {"stop": stop, "alone": bool(self.leads)}
        for lead in self.leads or [""]:
            chosen = [record.lead_named(lead) for record in records] if lead else records
            if not (kept := [i for i, record in enumerate(chosen) if record]):
                raise SettingError(("leads",), f"no record has a signal called {lead}")
            for batch in np.array_split(kept, -(-len(kept) // max(int(size), 1))):
                own = {"records": [chosen[i] for i in batch], "truths": [truths[i] for i in batch]}
                yield [Cell(score, shared | own, {"lead": lead} if lead else {})]

    def figures(self, run: Run) -> Iterator[Plot]:
        shown = [select(run.metrics, table.where) for table in self.tables]
        rows = run.metrics.loc[sorted({i for each in shown for i in each.index})]
        rows = rows.dropna(subset="value")
        places = rows[self.axes()[1:]].map(lambda value: run.info.labels.get(value, value))
        rows["place"] = [", ".join(map(str, place)) for place in places.to_numpy()]
        metrics = rows.groupby("metric", sort=False)
        heights = metrics.size() * 0.22 + 0.7
        figure, grid = panels(len(metrics), 1, heights.sum() + 0.3, height_ratios=heights)
        for axes, (metric, own) in zip(grid, metrics, strict=True):
            dots(axes, own, COLOURS, along="place")
            axes.set_xlabel(run.info.metrics[str(metric)])
        legend_above(figure)
        yield Plot("scores", "The tables' values, with 95% intervals over records.", figure)
