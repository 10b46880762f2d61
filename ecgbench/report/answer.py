"""What a run found, in one sentence."""

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.report.spec import VERDICTS
from ecgbench.report.statistics import loss
from ecgbench.report.verdicts import VALUE_VERDICTS, axes_in, printed_values
from ecgbench.runs.run import Run


def claims_of(run: Run) -> pd.DataFrame:
    """claims.csv with a `source` for each claim, which format 1 does not record."""
    sources = run.claims.get("source", pd.Series(None, run.claims.index, object))
    return run.claims.assign(source=sources.astype(object).fillna(run.config["paper"]))


def _of(verdicts: pd.Series, whose: str, noun: str, order: tuple[str, ...]) -> str:
    count = len(verdicts)
    if verdicts.nunique() > 1:
        return f"of {whose} {count} {noun}s, {text.tally(verdicts, order)}"
    subject = f"{whose} {noun}" if count == 1 else f"{whose} {count} {noun}s"
    return f"{subject} {text.predicate(verdicts.iloc[0], count)}"


def _whose(source: str, paper: str) -> str:
    if source == "ours":
        return "our"
    return "the" if not source else "the paper's" if source == paper else f"{source}'s"


def _leader(run: Run) -> str:
    """For a run with no claims: the best method by the first metric, where most can be compared."""
    rows = run.metrics[np.isfinite(run.metrics["value"])]
    rows = rows[~rows["method"].isin(run.info.bounds)] if "method" in rows else rows[:0]
    for name in [*run.config["tables"][0]["where"].get("metric", []), *run.info.better]:
        own = rows[rows["metric"] == name]
        if own.empty or not run.info.better.get(name) or run.info.is_timing(name):
            continue
        axes = [axis for axis in axes_in(own) if axis != "method" and own[axis].nunique() > 1]
        if axes:
            own = max(reversed([group for _, group in own.groupby(axes, sort=False)]), key=len)
        losses = loss(run.info.better[name], own["value"].to_numpy())
        best = own[losses == losses.min()]
        place = text.place(own[axes].iloc[0].to_dict(), run.info.labels)
        heading = ", ".join(filter(None, [run.info.metrics[name], place]))
        lead = text.place({"method": best["method"].iloc[0]}, run.info.labels)
        lead += " leads with" if len(own) > 1 else " gives"
        if len(best) > 1:
            lead = f"{len(best)} methods tie for the lead with"
        return f"No claim was tested; {lead} {text.number(best['value'].iloc[0])} ({heading})"
    return "No claim was tested"


def answer(run: Run) -> str:
    paper, parts = run.config["paper"], []
    for source, own in claims_of(run).groupby("source", sort=False):
        parts.append(_of(own["verdict"], _whose(str(source), paper), "claim", VERDICTS[::-1]))
    for source, own in printed_values(run).groupby("source", sort=False):
        parts.append(
            _of(own["verdict"], _whose(str(source), paper), "printed value", VALUE_VERDICTS)
        )
    sentence = "; ".join(parts)
    sentence = sentence[0].upper() + sentence[1:] if parts else _leader(run)
    if failed := run.info.cells.failed:
        return f"Incomplete, as {failed} of {run.info.cells.total} cells failed: {sentence}."
    return f"{sentence}."
