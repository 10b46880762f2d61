"""Verdicts on printed values."""

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.report.spec import Printed, unzip
from ecgbench.report.statistics import Metric, loss
from ecgbench.report.summary import select
from ecgbench.runs.run import Run

VALUE_VERDICTS = ("reproduced", "better", "worse", "fitted", "not comparable")


def judge_values(
    summary: pd.DataFrame, metrics: list[Metric], printed: Printed, comparable: list[bool] | bool
) -> pd.DataFrame:
    """Add the columns `paper` and `verdict`. `comparable` is False where a setting was changed."""
    better = {metric.name: metric.better for metric in metrics}
    paper, verdicts = pd.Series(np.nan, summary.index), pd.Series(None, summary.index, "str")
    fair = pd.Series(comparable, summary.index, bool)
    for row in unzip(printed.values):
        theirs = row.pop("value")
        for i, ours in select(summary, row)["value"].items():
            paper[i] = theirs
            if np.isnan(ours):
                continue
            if not fair[i] or printed.withheld or "withheld" in row:
                verdicts[i] = "not comparable"
            elif row.get("fitted"):
                verdicts[i] = "fitted"
            elif printed.agrees(ours, theirs, row):
                verdicts[i] = "reproduced"
            else:
                losses = loss(better[row["metric"]], np.array([ours, theirs]))
                verdicts[i] = (
                    "better" if better[row["metric"]] and losses[0] < losses[1] else "worse"
                )
    return summary.assign(paper=paper, verdict=verdicts)


def axes_in(metrics: pd.DataFrame) -> list[str]:
    """The columns of metrics.csv up to `metric`, which name a row."""
    return list(metrics.columns[: metrics.columns.get_loc("metric") + 1])


def printed_values(run: Run) -> pd.DataFrame:
    """The judged rows of metrics.csv, each with its `name` for readers and its `source`."""
    rows = run.metrics.dropna(subset="verdict").assign(source=run.config["paper"])
    for row in unzip(run.config["printed"]["values"]):
        if source := row.get("source"):
            axes = {key: value for key, value in row.items() if key in axes_in(rows)}
            rows.loc[select(rows, axes).index, "source"] = source
    labels = run.info.labels | run.info.metrics
    return rows.assign(
        name=[text.place(row, labels) for row in rows[axes_in(rows)].to_dict("records")]
    )
