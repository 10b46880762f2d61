"""Delineators against a cardiologist's wave boundaries."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ecgbench.datasets.annotations import POINTS, waves_of
from ecgbench.datasets.records import Record
from ecgbench.ecg import delineate, detect_beats
from ecgbench.ecg.matching import errors_ms
from ecgbench.errors import InputError
from ecgbench.experiments._recordings import COLOURS, DELINEATORS, OnRecordings, halves
from ecgbench.report import text
from ecgbench.report.figures import BLUE, GREEN, INK, RED, Plot, dots, legend_above, panels
from ecgbench.report.statistics import Metric, mean, pooled
from ecgbench.report.stored import Run
from ecgbench.report.verdicts import select
from ecgbench.runner.cells import Cell, Tables
from ecgbench.runner.methods import Method
from ecgbench.schema import Name, Several
from ecgbench.types import Floats

SCORED = [point for point in POINTS if point != "r"]
MARGIN = 20  # s read on each side of the annotated beats
STRIP_SECONDS = 3


def annotated_part(record: Record) -> tuple[Floats, pd.DataFrame]:
    """The lead around the annotated beats, and their points counted from its start."""
    truth = waves_of(record)
    if truth.empty:
        raise InputError(f"record {record.title} has no annotated waves; leave it out")
    start = max(0, round(truth["r"].min() - MARGIN * record.fs))
    return record.read(
        start / record.fs, truth["r"].max() / record.fs + MARGIN
    ).values, truth - start


def point_errors(truth: pd.DataFrame, found: pd.DataFrame, point: str, fs: float) -> Floats:
    return errors_ms(truth[point].dropna().to_numpy(), found[point].to_numpy(float), fs)


def score(leads: list[Record], method: Method) -> Tables:
    fs, find = leads[0].fs, method.build()
    tables: list[pd.DataFrame] = []
    for lead in reversed(leads):
        signal, truth = annotated_part(lead)
        beats = detect_beats(signal, fs, method.name if method.name == "wavelet" else "best")
        tables.insert(
            0,
            delineate(
                signal, fs, lambda x, fs, at: method.expect(find(x, fs, at), (len(at), 8)), beats
            ),
        )
    rows = []
    for point in SCORED:
        errors = np.array([point_errors(truth, table, point, fs) for table in tables])
        nearest = np.nan_to_num(np.abs(errors), nan=np.inf).argmin(axis=0)
        for lead_choice, error in (("better", np.choose(nearest, errors)), ("first", errors[0])):
            hits = error[~np.isnan(error)]
            row = {"lead": lead_choice, "point": point, "annotated": len(error), "found": len(hits)}
            row |= {"sum": hits.sum(), "squares": hits @ hits}
            rows += [row | {"sd_ms": hits.std(ddof=1) if len(hits) > 1 else np.nan}] * bool(
                len(error)
            )

    shown = np.arange(round(STRIP_SECONDS * fs)) + int(truth["r"].iloc[0] - 0.5 * fs)
    shown = shown[(shown >= 0) & (shown < len(signal))]
    strip = {"time": (shown - shown[0]) / fs, "mv": signal[shown].round(4)}
    for name, table in (("annotated", truth), ("found", tables[0])):
        strip[name] = np.select([np.isin(shown, table[p].dropna()) for p in SCORED], SCORED, "")
    return {"samples": rows, "strips": strip}


def _mean_error(total: Floats, found: Floats, axis: int) -> Floats:
    return total.sum(axis) / found.sum(axis)


def _rms_error(squares: Floats, found: Floats, axis: int) -> Floats:
    return np.sqrt(_mean_error(squares, found, axis))


class Config(OnRecordings):
    """Each annotated point is matched to the nearest found one within 150 ms."""

    metrics = [
        pooled("sensitivity", "Found (%)", "found", "annotated"),
        Metric("mean_ms", "Mean error (ms)", ("sum", "found"), _mean_error, "nearer zero"),
        mean("sd_ms", "SD within a record (ms)", "lower"),
        Metric("rms_ms", "RMS error (ms)", ("squares", "found"), _rms_error, "lower"),
    ]

    second_lead: Several[Name] = ["1", "0"]
    """The other lead that the annotator saw, as in `dataset.lead`."""

    def axes(self) -> list[str]:
        return ["method", "half", "lead", "point"]

    def cells(self) -> Iterator[Cell]:
        methods = DELINEATORS.choose(self.methods)
        second = self.dataset.model_copy(update={"lead": self.second_lead})
        first = self.dataset.open("q1c")
        for *leads, own in zip(first, second.open("q1c"), halves(first, "delineator"), strict=True):
            for label, method in methods.items():
                for half in own:
                    labels = {"method": label, "half": half, "record": leads[0].name}
                    yield Cell(score, {"leads": leads, "method": method}, labels, half == "all")

    def by_unit(self) -> dict[str, str]:
        return {"half": "all", "lead": "first", "point": "t_off"}

    def prune(self, tables: dict[str, pd.DataFrame]) -> None:
        method = tables["samples"]["method"].iloc[0]
        rows = select(tables["samples"], {"method": method, "half": "all", "lead": "first"})
        totals = rows.groupby("record")[["squares", "found", "annotated"]].sum()
        missed = totals["annotated"] - totals["found"]
        ranked = ((totals["squares"] + 150**2 * missed) / totals["annotated"]).sort_values().index
        shown = ranked[[-1, len(ranked) // 2, 0]].unique()
        strips = select(tables["strips"], {"method": method})
        tables["strips"] = strips.set_index("record").loc[shown].reset_index()

    def figures(self, run: Run) -> Iterator[Plot]:
        half = "other" if "other" in set(run.metrics["half"]) else "all"
        figure, columns = panels(1, 2, 3.8, sharey=True)
        for axes, (metric, lead) in zip(
            columns, (("sd_ms", "better"), ("rms_ms", "first")), strict=True
        ):
            rows = select(run.metrics, {"half": half, "lead": lead, "metric": metric})
            rows = rows.sort_values("point", key=lambda p: p.map(SCORED.index), kind="stable")
            dots(axes, rows, COLOURS, along="point")
            axes.set(
                xlabel=run.manifest["metrics"][metric],
                title=f"{lead.capitalize()} lead",
                xlim=(0, None),
            )
        legend_above(figure)
        records = "the half that nothing was tuned on" if half == "other" else "all records"
        yield Plot("errors", f"Errors on {records}, with 95% intervals.", figure)

        strips = run.detail("strips").groupby("record", sort=False)
        figure, rows = panels(len(strips), 1, 1.9 * len(strips) + 0.5, sharex=True)
        for axes, (record, strip) in zip(rows, strips, strict=True):
            axes.plot(strip["time"], strip["mv"], color=INK, lw=0.8)
            for wave, shade in (("p", BLUE), ("qrs", RED), ("t", GREEN)):
                ours, theirs = (
                    strip[strip[c].str.startswith(wave)] for c in ("found", "annotated")
                )
                axes.plot(
                    ours["time"], ours["mv"], "o", color=shade, label=f"{wave.upper()}, found"
                )
                axes.plot(
                    theirs["time"],
                    theirs["mv"],
                    "|",
                    color=shade,
                    ms=16,
                    label=f"{wave.upper()}, annotated",
                )
            axes.set(ylabel="mV", title=f"Record {text.plot(record)}")
        axes.set_xlabel("Time (s)")
        legend_above(figure, columns=3)
        caption = "on the first lead of its worst, median and best record."
        yield Plot("waves", f"The delineator '{strip['method'].iloc[0]}' {caption}", figure)
