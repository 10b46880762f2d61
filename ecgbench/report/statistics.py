"""Metrics over independent units, their intervals, and paired tests."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.types import Floats

RESAMPLES = 1999
PERMUTATIONS = 9999
BATCH_VALUES = 2_000_000  # bounds the memory that resampling takes


class Metric(NamedTuple):
    """A figure worked out from columns of samples.csv, which hold one value per unit."""

    name: str
    title: str
    columns: tuple[str, ...]
    reduce: Callable[..., Floats]  # (*columns, axis) -> the figure
    better: Literal["lower", "higher", "nearer zero"]

    def loss(self, value: float) -> float:
        """The value on a scale where less is better."""
        return {"lower": value, "higher": -value, "nearer zero": abs(value)}[self.better]


def mean(name: str, title: str, better: Literal["lower", "higher"], column: str = "") -> Metric:
    return Metric(name, title, (column or name,), np.mean, better)


def median(name: str, title: str, better: Literal["lower", "higher"], column: str = "") -> Metric:
    return Metric(name, title, (column or name,), np.median, better)


def _share(scale: float, weight: int, hits: Floats, *errors: Floats, axis: int) -> Floats:
    part = weight * hits.sum(axis)
    return scale * part / np.maximum(part + sum(error.sum(axis) for error in errors), 1)


def pooled(name: str, title: str, hits: str, errors: str, scale: float = 100) -> Metric:
    """hits / (hits + errors), each count summed over the units: a sensitivity is TP, FN."""
    return Metric(name, title, (hits, errors), partial(_share, scale, 1), "higher")


def f1(name: str, title: str, tp: str, fp: str, fn: str) -> Metric:
    """2 TP / (2 TP + FP + FN), each count summed over the units."""
    return Metric(name, title, (tp, fp, fn), partial(_share, 1, 2), "higher")


def root_mean(squares: Floats, axis: int) -> Floats:
    return np.sqrt(squares.mean(axis))


SECONDS = median("seconds", "Time (s)", "lower")


def estimate(metric: Metric, values: Floats) -> tuple[float, float, float]:
    """The figure and its 95% percentile bootstrap interval, from values (units, columns)."""
    from scipy import stats

    with np.errstate(divide="ignore", invalid="ignore"):
        figure = float(metric.reduce(*values.T, axis=-1))
        if len(values) < 2 or np.isnan(figure):
            return figure, np.nan, np.nan
        if (values == values[0]).all():
            return figure, figure, figure
        resampled = _quietly(
            stats.bootstrap,
            tuple(values.T),
            metric.reduce,
            paired=True,
            n_resamples=RESAMPLES,
            batch=max(1, BATCH_VALUES // len(values)),
            method="percentile",
            rng=np.random.default_rng(0),
        ).bootstrap_distribution
    # A resample may hold no case of a rare class, or a diverged run: no interpolation.
    low, high = np.nanquantile(resampled, [0.025, 0.975], method="nearest")
    return figure, float(low), float(high)


def paired_test(metric: Metric, first: Floats, second: Floats) -> tuple[bool, float]:
    """Whether the first is better, and the two-sided p-value.

    Medians get Wilcoxon's signed-rank test. Anything else gets a permutation test of the
    metric's own difference, swapping within each unit.
    """
    from scipy import stats

    if metric.reduce is np.median:
        with np.errstate(invalid="ignore"):  # two diverged runs are a tie
            gaps = np.nan_to_num(first - second)[:, 0]
        lean = np.sign(gaps) @ stats.rankdata(np.abs(gaps))
        return metric.loss(lean) < 0, stats.wilcoxon(gaps).pvalue if gaps.any() else 1.0
    a, b = (metric.loss(float(metric.reduce(*side.T, axis=-1))) for side in (first, second))
    rng = np.random.default_rng(0)

    def difference(signs: Floats, axis: int) -> Floats:
        pairs = list(zip(first.T, second.T, strict=True))
        kept = metric.reduce(*(np.where(signs > 0, a, b) for a, b in pairs), axis=axis)
        swapped = metric.reduce(*(np.where(signs > 0, b, a) for a, b in pairs), axis=axis)
        return np.nan_to_num(kept - swapped)

    return a < b, _quietly(
        stats.monte_carlo_test,
        np.ones(len(first), bool),
        lambda size: rng.integers(2, size=size, dtype=bool),
        difference,
        n_resamples=PERMUTATIONS,
        batch=max(1, BATCH_VALUES // len(first)),
    ).pvalue


def _quietly(resampler: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Without scipy's warnings about undefined resamples, which callers handle."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return resampler(*args, vectorized=True, **options)


def holm(p_values: Floats) -> Floats:
    """Holm's step-down adjustment."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def axes_of(samples: pd.DataFrame, metrics: list[Metric], unit: str) -> list[str]:
    """The columns that are neither the unit nor a measurement."""
    measured = {column for metric in metrics for column in metric.columns}
    return [column for column in samples if column != unit and column not in measured]


def summarise(samples: pd.DataFrame, metrics: list[Metric], unit: str) -> pd.DataFrame:
    """A row for each combination of axes and each metric that was measured there."""
    axes = axes_of(samples, metrics, unit)
    samples = samples.reset_index(drop=True)
    rank = samples[unit].rank().to_numpy()  # so that the order of cells moves no interval
    measured = [(m, samples.reindex(columns=m.columns).to_numpy(float)) for m in metrics]
    labels = samples[axes].to_numpy(object)
    groups = samples.groupby(axes, sort=False, dropna=False).indices.values()
    rows = []
    for members in sorted(groups, key=lambda members: members[0]):
        ordered = members[np.argsort(rank[members], kind="stable")]
        for metric, table in measured:
            values = table[ordered]
            values = values[~np.isnan(values).any(axis=1)]
            if len(values):
                figures = estimate(metric, values)
                rows.append([*labels[members[0]], metric.name, *figures, len(values)])
    return pd.DataFrame(rows, columns=[*axes, "metric", "value", "ci_low", "ci_high", "n"])
