"""What a run found, in one sentence."""

import pandas as pd

from ecgbench.report import text
from ecgbench.report.spec import VERDICTS
from ecgbench.report.statistics import is_timing, loss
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
    """For a run with no claims: the best method by the first metric, at the last axis values."""
    rows = run.metrics.dropna(subset="value")
    rows = rows[~rows["method"].isin(run.info.bounds)] if "method" in rows else rows[:0]
    shown = run.config["tables"][0]["where"].get("metric", [])
    for name in [*shown, *run.info.better]:
        own = rows[rows["metric"] == name]
        if len(own) and run.info.better.get(name) and not is_timing(name):
            open_axes = [
                axis for axis in axes_in(own)[:-1] if axis != "method" and own[axis].nunique() > 1
            ]
            place = own[open_axes].iloc[-1].to_dict()
            own = own[(own[open_axes] == pd.Series(place)).all(axis=1)] if place else own
            best = own.iloc[loss(run.info.better[name], own["value"].to_numpy()).argmin()]
            heading = ", ".join(
                filter(None, [run.info.metrics[name], text.place(place, run.info.labels)])
            )
            verb = "leads with" if len(own) > 1 else "gives"
            method = text.place({"method": best["method"]}, run.info.labels)
            return (
                f"{method} {verb} {text.number(best['value'])} ({heading}), and no claim was tested"
            )
    return "no claim was tested"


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
    return f"{sentence}.".replace(
        "no claim was tested.", "No claim was tested.", sentence.startswith("no ")
    )
