"""What a run found, in two or three sentences."""

import numpy as np
import pandas as pd

from ecgbench.report import numbers, text
from ecgbench.report.pages import nearness
from ecgbench.report.pages.statements import Statement
from ecgbench.report.spec import OURS, READING_ORDER, UNTESTABLE
from ecgbench.report.statistics.metrics import loss
from ecgbench.report.statistics.verdicts import axes_in
from ecgbench.runs.run import Run

MAX_NAMED = 3  # methods whose values are not reproduced


def _whose(source: str, paper: str) -> str:
    if source == OURS:
        return "our"
    return "the" if not source else "the paper's" if source == paper else f"{source}'s"


def _misses(misses: pd.DataFrame, judged: pd.DataFrame, run: Run) -> str:
    """Describe the misses, as in "the misses are all lower, the furthest 20 times lower"."""
    far = misses["_miss"].iloc[np.argmax(misses["_log_ratio"].to_numpy(float))]
    labels = run.info.labels | run.info.metrics
    if len(misses) == 1:
        varying = [axis for axis in axes_in(judged) if judged[axis].nunique() > 1]
        name = text.place({a: v for a in varying if (v := misses[a].iloc[0]) != ""}, labels)
        return f"the miss ({name}) is {far}" if name else f"ours is {far}"
    counts = misses["method"].value_counts(sort=False) if "method" in misses else pd.Series()
    names = ", ".join(f"{n} for {text.place({'method': m}, labels)}" for m, n in counts.items())
    is_telling = 0 < len(counts) <= MAX_NAMED and len(counts) < judged["method"].nunique()
    subject = f"the misses ({names})" if is_telling else "the misses"
    lower = int((misses["value"] < misses["paper"]).sum())
    count, side = max((lower, "lower"), (len(misses) - lower, "higher"))
    if count == len(misses):
        return f"{subject} are all {side}, the furthest {far}"
    return (
        f"of {subject}, {count} {'is' if count == 1 else 'are'} {side}, and the furthest is {far}"
    )


def _values(rows: pd.DataFrame, whose: str, run: Run) -> str:
    """Say how many of one source's printed values come out."""
    comparable = rows[rows["_mark"] != nearness.UNKNOWN]
    if comparable.empty:
        subject = f"{whose} {len(rows)} values" if len(rows) > 1 else f"{whose} value"
        reason = rows["_withheld"].iloc[0].rstrip(".") or "this run changes their settings"
        return f"{subject} cannot be compared: {reason}"
    fitted = comparable["_fitted"].astype(bool)
    is_fit = fitted.sum() > len(comparable) / 2
    judged = comparable if is_fit else comparable[~fitted]
    misses = judged[judged["_mark"] != nearness.NEAR]
    count, near = len(judged), len(judged) - len(misses)
    kind = "unfitted " if count < len(comparable) else "comparable " if count < len(rows) else ""
    share = "all" if near == count else near or "none"
    words = f"{share} of {whose} {count} {kind}values {'is' if near < 2 else 'are'}"
    if count == 1:
        words = f"{whose} {kind}value is{'' if near else ' not'}"
    within = judged["_within"].iloc[0] if judged["_within"].nunique() == 1 else "within tolerance"
    words += f" {'matched' if is_fit else 'reproduced'} {within}"
    if len(misses):
        words += f"; {_misses(misses, judged, run)}"
    tried = run.config["printed"].get("tried")
    search = f" (the nearest of {tried:,} settings)" if tried else ""
    return f"this table is fitted{search}: {words}" if is_fit else words


def _claims(own: list[Statement], whose: str) -> str:
    """Count the verdicts, as in "of the paper's 3 claims, 2 hold and 1 is reversed"."""
    verdicts = [statement.verdict for statement in own]
    if len(set(verdicts)) > 1:
        return f"of {whose} {len(own)} claims, {text.tally(verdicts, READING_ORDER)}"
    subject = f"{whose} claim" if len(own) == 1 else f"{whose} {len(own)} claims"
    return f"{subject} {text.predicate(verdicts[0], len(own))}"


def _leader(run: Run) -> str:
    """Give a lone method's range in the first metric, or the best method where most compete."""
    rows = run.metrics[np.isfinite(run.metrics["value"])]
    rows = rows[~rows["method"].isin(run.info.bounds)] if "method" in rows else rows[:0]
    for name in [*run.config["tables"][0]["where"].get("metric", []), *run.info.better]:
        own = rows[rows["metric"] == name]
        if own.empty or not run.info.better.get(name) or name in run.info.timings:
            continue
        if own["method"].nunique() == 1:
            ends = dict.fromkeys(map(numbers.number, own["value"].agg(["min", "max"])))
            span = " to ".join(ends) + " across the table" * (len(ends) > 1)
            method = text.place({"method": own["method"].iloc[0]}, run.info.labels)
            return f"No claim was tested; {run.info.metrics[name]} for {method} is {span}"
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
        return f"No claim was tested; {lead} {numbers.number(best['value'].iloc[0])} ({heading})"
    return "No claim was tested"


def answer(run: Run, values: pd.DataFrame, claims: list[Statement]) -> str:
    """Say what reproduces, what does not, and what that depends on. The paper's own come first.

    `values` are the printed values that a tally counts.
    """
    paper, sentences = run.config["paper"], []
    if len(values):
        source = paper if (values["_source"] == paper).any() else values["_source"].iloc[0]
        sentences.append(_values(values[values["_source"] == source], _whose(source, paper), run))
    tallies = []
    for source in sorted(dict.fromkeys(claim.source for claim in claims), key=lambda s: s != paper):
        own = [claim for claim in claims if claim.source == source]
        tallies.append(_claims(own, _whose(source, paper)))
        if any(claim.verdict != UNTESTABLE for claim in own):
            break
    sentences += tallies[:1]
    if sentences and (depends_on := run.config["printed"].get("depends_on")):
        sentences.append(f"That depends on {depends_on.strip().rstrip('.')}")
    sentences += tallies[1:]
    if failed := run.info.cells.failed:
        incomplete = [f"Incomplete, as {failed} of {run.info.cells.total} cells failed"]
        sentences = incomplete + (sentences or [_leader(run)])
    return " ".join(f"{text.upper_first(each)}." for each in sentences or [_leader(run)])
