"""Beat detectors against annotated beats."""

import time
from collections.abc import Iterator
from itertools import cycle

import numpy as np
import pandas as pd

from ecgbench.datasets.annotations import beats_of
from ecgbench.datasets.records import Record
from ecgbench.ecg.matching import match_beats
from ecgbench.experiments._recordings import (
    COLOURS,
    DETECTORS,
    OnRecordings,
    apply_detector,
    halves,
)
from ecgbench.report import text
from ecgbench.report.figures import GREEN, INK, RED, Plot, colour, legend_above, panels
from ecgbench.report.statistics import SECONDS, pooled
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell, Tables
from ecgbench.runner.methods import Method

STRIP_SECONDS = 8
MAX_BARS = 60


def score(record: Record, method: Method) -> Tables:
    (signal, fs), beats = record.read(), beats_of(record)
    apply_detector(method, signal[: round(10 * fs)], fs)  # compiling is not timed
    start = time.perf_counter()
    found = apply_detector(method, signal, fs)
    seconds = time.perf_counter() - start

    truth, found = beats.samples[beats.scored(beats.samples)], found[beats.scored(found)]
    partners = match_beats(truth, found, fs)
    right = partners[partners >= 0]
    marks = {"found": found[right], "missed": truth[partners < 0], "false": np.delete(found, right)}

    # The strip shows the stretch with the most errors.
    errors, width = np.sort(np.r_[marks["missed"], marks["false"]]), round(STRIP_SECONDS * fs)
    crowding = np.searchsorted(errors, errors + 0.8 * width) - np.arange(len(errors))
    first = max(0, errors[crowding.argmax()] - width // 10) if len(errors) else 0
    shown = np.arange(first, min(first + width, len(signal)))
    mark = np.select([np.isin(shown, at) for at in marks.values()], list(marks), "")
    counts = {"matched": len(right), "annotated": len(truth), "detected": len(found)}
    return {
        "samples": [counts | {"seconds": seconds}],
        "strips": {"time": (shown / fs).round(4), "mv": signal[shown].round(4), "mark": mark},
    }


class Config(OnRecordings):
    """A detection matches one annotated beat within 150 ms. Ventricular flutter is left out."""

    metrics = [
        pooled("sensitivity", "Sensitivity (%)", "matched", "annotated"),
        pooled("predictivity", "Predictivity (%)", "matched", "detected"),
        SECONDS,
    ]

    def axes(self) -> list[str]:
        return ["method", "half"]

    def cells(self) -> Iterator[Cell]:
        methods = DETECTORS.choose(self.methods)
        records = self.dataset.open("atr")
        for record, own in zip(records, halves(records, "detector"), strict=True):
            for label, method in methods.items():
                for half in own:
                    labels = {"method": label, "half": half, "record": record.name}
                    yield Cell(score, {"record": record, "method": method}, labels, half == "all")

    def by_unit(self) -> dict[str, str]:
        return {"half": "all"}

    def prune(self, tables: dict[str, pd.DataFrame]) -> None:
        scores = _errors(tables["samples"])
        first = scores[scores["method"] == scores["method"].iloc[0]].sort_values(
            "errors", kind="stable"
        )
        shown = first["record"].iloc[[-1, max(len(first) - 2, 0), len(first) // 2]]
        strips = tables["strips"].set_index(["method", "record"]).sort_index(kind="stable")
        tables["strips"] = strips.loc[
            [(first["method"].iloc[0], r) for r in shown.unique()]
        ].reset_index()

    def figures(self, run: Run) -> Iterator[Plot]:
        scores = _errors(run.samples).pivot(index="record", columns="method", values="errors")
        scores = scores.loc[scores.max(axis=1).nlargest(MAX_BARS).index].sort_index()
        figure, (axes,) = panels()
        for method, marker in zip(scores, cycle("ox^s"), strict=False):
            axes.plot(
                scores[method].to_numpy(),
                marker,
                color=colour(method, COLOURS),
                label=text.plot(method),
            )
        axes.set_xticks(range(len(scores)), map(text.plot, scores.index), rotation=90, size=7)
        axes.set(
            yscale="symlog",
            ylim=(-0.3, 2 * scores.max(axis=None) + 2),
            xlabel="Record",
            ylabel="Missed and false beats",
        )
        legend_above(figure)
        yield Plot("records", "Errors in each record.", figure)

        strips = run.detail("strips").groupby("record", sort=False)
        figure, rows = panels(len(strips), 1, 1.7 * len(strips) + 0.5)
        for axes, (record, strip) in zip(rows, strips, strict=True):
            axes.plot(strip["time"], strip["mv"], color=INK, lw=0.7)
            for mark, look in {
                "found": ("o", GREEN),
                "missed": ("s", RED),
                "false": ("X", RED),
            }.items():
                at = strip[strip["mark"] == mark]
                axes.plot(
                    at["time"], at["mv"], look[0], color=look[1], ms=7, mfc="none", label=mark
                )
            axes.set(ylabel="mV", title=f"Record {text.plot(record)}")
        axes.set_xlabel("Time (s)")
        legend_above(figure)
        caption = "in its two worst records and its median one, each where it errs most."
        yield Plot("beats", f"The detector '{strip['method'].iloc[0]}' {caption}", figure)


def _errors(samples: pd.DataFrame) -> pd.DataFrame:
    rows = samples[samples["half"] == "all"]
    return rows.assign(errors=rows["annotated"] + rows["detected"] - 2 * rows["matched"])
