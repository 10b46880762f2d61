"""How much better one method is than another, over the units that they share."""

from typing import NamedTuple

import numpy as np
import scipy

from ecgbench.report.intervals import (
    LEVEL,
    Z,
    binary_scale,
    order_statistics,
    standard_error,
    student,
)
from ecgbench.report.statistics import Metric, loss
from ecgbench.types import Floats

POWER = 0.8  # that an estimate of the units needed aims at


class Effect(NamedTuple):
    """In the metric's unit, and positive where the first is the better."""

    size: float = np.nan
    low: float = np.nan
    high: float = np.nan
    p_value: float = np.nan  # two-sided
    units: int = 0


def least_p_value(units: int) -> float:
    """That of all units agreeing. No test here claims more, whatever it assumes."""
    return min(1.0, 2.0 ** (1 - units))


def fewest_units(pairs: int) -> int:
    """With fewer, Holm's correction lets no pair of a claim show a difference."""
    return int(np.log2(pairs / LEVEL)) + 2


def _sign_test(wins: int, units: int) -> float:
    return min(1.0, 2 * float(scipy.special.bdtrc(wins - 1, units, 0.5)))


def _by_signs(gains: Floats) -> Effect:
    """The median gain. A tie counts against either side, as it does in the interval."""
    wins = max(int(np.sum(gains > 0)), int(np.sum(gains < 0)))
    size = float(np.quantile(gains, 0.5, method="nearest" if np.isinf(gains).any() else "linear"))
    return Effect(size, *order_statistics(gains), _sign_test(wins, len(gains)), len(gains))


def _of_rates(gains: Floats, scale: float) -> Effect:
    """McNemar's exact test, and the interval of Bonett and Price (2012)."""
    n, wins, losses = len(gains), int(np.sum(gains > 0)), int(np.sum(gains < 0))
    win, lose = (wins + 1) / (n + 2), (losses + 1) / (n + 2)
    reach = Z * np.sqrt((win + lose - (win - lose) ** 2) / (n + 2))
    low, high = scale * np.clip([win - lose - reach, win - lose + reach], -1, 1)
    size = float(gains.mean())
    return Effect(
        size, min(low, size), max(high, size), _sign_test(max(wins, losses), wins + losses), n
    )


def paired_effect(metric: Metric, first: Floats, second: Floats, overlap: float = 0) -> Effect:
    """From two arrays (units, columns). For a mean, this is the paired t test."""
    kept = metric.counts(first) | metric.counts(second)
    first, second, better = first[kept], second[kept], metric.better
    n = len(first)
    if n < 2:
        return Effect(units=n)
    with np.errstate(invalid="ignore"):
        gains = loss(better, second[:, 0]) - loss(better, first[:, 0])
    gains[np.isnan(gains)] = 0  # two diverged runs are a tie
    if metric.form == "median" or np.isinf([first, second]).any():
        return _by_signs(gains)
    if scale := binary_scale(metric, np.r_[first, second]):
        return _of_rates(gains, scale)
    size = float(loss(better, metric.value(second)) - loss(better, metric.value(first)))
    left_out = loss(better, metric.leave_one_out(second)) - loss(
        better, metric.leave_one_out(first)
    )
    if np.isnan(left_out).any():  # a ratio rests on one unit, or on none
        return Effect(units=int(min(metric.counts(first).sum(), metric.counts(second).sum())))
    error = standard_error(left_out, overlap)
    p_value = 2 * scipy.special.stdtr(n - 1, -abs(size) / error) if error else float(size == 0)
    floor, reach = least_p_value(np.any(first != second, axis=1).sum()), student(n) * error
    return Effect(size, size - reach, size + reach, max(p_value, floor), n)


def holm(p_values: Floats) -> Floats:
    """Holm's step-down adjustment. NaN stays, and is not counted."""
    order = np.argsort(p_values)[: np.sum(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def units_needed(effect: Effect, margin: float, pairs: int, overlap: float = 0) -> float:
    """About how many units would decide a pair, if its effect is as estimated."""
    n, size = effect.units, abs(effect.size)
    if size >= margin:
        distance, z = size, scipy.special.ndtri(1 - LEVEL / 2 / pairs)
    else:
        distance, z = margin - size, Z
    variance = ((effect.high - effect.low) / 2 / student(n)) ** 2 / (1 / n + overlap)  # of one unit
    if not distance or not np.isfinite(variance):
        return np.inf
    allowed = (distance / (z + scipy.special.ndtri(POWER))) ** 2 - variance * overlap
    return max(variance / allowed, n + 1, fewest_units(pairs)) if allowed > 0 else np.inf
