"""Verdicts on a paper's printed values and on its claims."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.report.spec import Claim, Printed, unzip
from ecgbench.report.statistics import Metric, axes_of, holm, paired_test

LEVEL = 0.05
CLAIM_COLUMNS = ["claim", "verdict", "evidence"]


def select(table: pd.DataFrame, where: Mapping[str, Any]) -> pd.DataFrame:
    """The rows with the given value, or one of the given list, in each column that exists."""
    for column, wanted in where.items():
        if column in table:
            labels = {text.label(v) for v in (wanted if isinstance(wanted, list) else [wanted])}
            table = table[
                table[column].isin([v for v in table[column].unique() if text.label(v) in labels])
            ]
    return table


def judge_values(
    summary: pd.DataFrame, metrics: list[Metric], printed: Printed, comparable: list[bool] | bool
) -> pd.DataFrame:
    """Add the columns `paper` and `verdict`."""
    loss = {metric.name: metric.loss for metric in metrics}
    paper = pd.Series(np.nan, summary.index)
    fair = pd.Series(comparable, summary.index, bool)
    for row in unzip(printed.values):
        value = row.pop("value")
        rows = select(summary, row).index
        paper[rows], fair[rows] = value, fair[rows] & ("withheld" not in row)

    def verdict(name: str, ours: float, theirs: float, comparable: bool) -> str | None:
        if np.isnan(theirs) or np.isnan(ours):
            return None
        if not comparable:
            return "not comparable"
        if abs(ours - theirs) <= max(printed.tolerance, printed.relative_tolerance * abs(theirs)):
            return "reproduced"
        return "better" if loss[name](ours) < loss[name](theirs) else "worse"

    verdicts = map(verdict, summary["metric"], summary["value"], paper, fair)
    return summary.assign(paper=paper, verdict=pd.Series(list(verdicts), summary.index, "str"))


class Comparison(NamedTuple):
    description: str
    agrees: bool
    p_value: float  # NaN where nothing could be tested


def _compare(
    claim: Claim, samples: pd.DataFrame, metrics: list[Metric], unit: str
) -> Iterator[Comparison]:
    samples = select(samples, claim.where)
    axes = [axis for axis in axes_of(samples, metrics, unit) if axis != claim.axis]
    pairs = [pair for upper, lower in pairwise(claim.order) for pair in product(upper, lower)]
    for name in claim.metric:
        metric = next(metric for metric in metrics if metric.name == name)
        columns = list(metric.columns)
        if not {*columns, claim.axis} <= set(samples) or samples.dropna(subset=columns).empty:
            yield Comparison(f"{name} was not measured", False, np.nan)
            continue
        measured = select(samples, {claim.axis: [v for pair in pairs for v in pair]})
        measured = measured.dropna(subset=columns)
        varying = [axis for axis in axes if measured[axis].nunique() > 1]
        groups = measured.groupby(varying, sort=False) if varying else [((), measured)]
        for (values, group), pair in product(groups, pairs):
            place = [f"{axis} {text.label(v)}" for axis, v in zip(varying, values, strict=True)]
            sides = [select(group, {claim.axis: v}).set_index(unit)[columns] for v in pair]
            shared = sides[0].index.intersection(sides[1].index).sort_values()
            heading = ", ".join([name, *place])
            if len(shared) < 2:
                missing = f"{heading}: {pair[0]} and {pair[1]} share fewer than two {unit}s"
                yield Comparison(missing, False, np.nan)
                continue
            first, second = (side.loc[shared].to_numpy(float) for side in sides)
            a, b = (float(metric.reduce(*side.T, axis=-1)) for side in (first, second))
            yield Comparison(
                f"{heading}: {pair[0]} {text.number(a)} against {pair[1]} {text.number(b)}",
                *paired_test(metric, first, second),
            )


def judge_claims(
    claims: list[Claim], samples: pd.DataFrame, metrics: list[Metric], unit: str
) -> pd.DataFrame:
    """A claim holds if all its pairs do, and is reversed if any pair is."""
    compared = [list(_compare(claim, samples, metrics, unit)) for claim in claims]
    raw = np.array([c.p_value for comparisons in compared for c in comparisons])
    raw[~np.isnan(raw)] = holm(raw[~np.isnan(raw)])
    adjusted = iter(raw)
    rows = []
    for claim, comparisons in zip(claims, compared, strict=True):
        verdicts, evidence = set(), []
        for comparison, p in zip(comparisons, adjusted, strict=False):
            verdict = ("holds" if comparison.agrees else "reversed") if p < LEVEL else "undecided"
            verdicts.add(verdict)
            test = "" if np.isnan(p) else f" ({verdict}, p = {p:.2g})"
            evidence.append(comparison.description + test)
        overall = next(v for v in ("reversed", "undecided", "holds") if v in verdicts)
        rows.append((claim.claim, overall, "; ".join(evidence)))
    return pd.DataFrame(rows, columns=CLAIM_COLUMNS, dtype="str")
