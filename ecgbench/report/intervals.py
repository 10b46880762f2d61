"""95% intervals over independent units. `benchmarks/coverage.py` measures their coverage."""

import numpy as np
import scipy

from ecgbench.report.statistics import ANY, POSITIVE, SHARE, Metric
from ecgbench.types import Floats

LEVEL = 0.05
Z = 1.959963984540054  # the normal quantile at 1 - LEVEL / 2
MIN_FOR_RANKS = 5  # the range of five values holds their median 94 times in 100
NEGLIGIBLE = 1e-3  # of a share; a lower end below it is given as 0

Interval = tuple[float, float]


def student(units: int) -> float:
    return float(scipy.special.stdtrit(units - 1, 1 - LEVEL / 2))


def standard_error(left_out: Floats, overlap: float = 0) -> float:
    """The jackknife's, from the leave-one-out values. For a mean it is s / √n.

    `overlap` is test size over training size, where the units are random splits of the same
    data: Nadeau and Bengio (2003) correct the variance from s²/n to s² (1/n + overlap).
    """
    n = len(left_out)
    if np.ptp(left_out) <= 1e-14 * np.abs(left_out).max():  # only rounding
        return 0.0
    return float(np.sqrt((n - 1) * left_out.var() * (1 + n * overlap)))


def clopper_pearson(hits: float, trials: float) -> Interval:
    low = scipy.special.betaincinv(hits, trials - hits + 1, LEVEL / 2) if hits > 0 else 0
    high = scipy.special.betaincinv(hits + 1, trials - hits, 1 - LEVEL / 2) if hits < trials else 1
    return float(low), float(high)


def order_statistics(values: Floats) -> Interval:
    """The exact interval of a median, whatever the distribution."""
    n, ordered = len(values), np.sort(values)
    outside = max(int(scipy.special.bdtrik(LEVEL / 2, n, 0.5)), 0) if n > MIN_FOR_RANKS else 0
    return float(ordered[outside]), float(ordered[-1 - outside])


def binary_scale(metric: Metric, values: Floats) -> float:
    """1 or 100 if the metric is the rate of an event, and otherwise 0."""
    if metric.form == "rate":
        return 100
    if metric.form != "mean" or metric.combine is not np.asarray:
        return 0
    if metric.bounds in (ANY, SHARE) and np.isin(values, (0, 1)).all():
        return 1
    return 100 if np.isin(values, (0, 100)).all() and np.ptp(values) else 0


def _korn_graubard(metric: Metric, values: Floats, value: float, overlap: float) -> Interval:
    """Clopper-Pearson at the count of independent cases that would vary as much as the units do."""
    scale, n = metric.bounds[1], len(values)
    share, cases = value / scale, values.sum()
    if error := standard_error(metric.leave_one_out(values), overlap) / scale:
        cases = min(cases, share * (1 - share) / error**2 * (Z / student(n)) ** 2)
    low, high = clopper_pearson(share * cases, cases)
    return scale * low * (low > NEGLIGIBLE * share), scale * high


def _jackknife(metric: Metric, values: Floats, value: float, overlap: float) -> Interval:
    """Student's interval; on a log scale for what must be positive, which is mostly skewed."""
    left_out, t = metric.leave_one_out(values), student(len(values))
    reach = t * standard_error(left_out, overlap)
    if metric.bounds != POSITIVE or value <= 0:
        return max(value - reach, metric.bounds[0]), min(value + reach, metric.bounds[1])
    return value * float(np.exp(-reach / value)), value * float(np.exp(reach / value))


def _of_area(metric: Metric, values: Floats, value: float, overlap: float) -> Interval:
    """The jackknife on a logit scale. A perfect ranking is as sure as its smaller class allows."""
    if value in (0, 1):
        cases = min(values[:, 1].sum(), len(values) - values[:, 1].sum())
        return clopper_pearson(value * cases, cases)
    reach = student(len(values)) * standard_error(metric.leave_one_out(values), overlap)
    low, high = scipy.special.expit(
        scipy.special.logit(value) + np.array([-reach, reach]) / (value - value**2)
    )
    return float(low), float(high)


def interval(metric: Metric, values: Floats, overlap: float = 0) -> Interval:
    """For the metric of (units, columns). It is NaN for one unit, or where a mean is infinite."""
    n, value = len(values), metric.value(values)
    if n < 2 or np.isnan(value):
        return np.nan, np.nan
    if metric.form == "median":
        low, high = order_statistics(values[:, 0])
        if n < MIN_FOR_RANKS and np.isfinite(values).all():
            wider = interval(metric._replace(form="mean"), values)
            return min(low, wider[0]), max(high, wider[1])
        return low, high
    if np.isinf(value):
        return np.nan, np.nan
    if metric.form == "auc":
        return _of_area(metric, values, value, overlap)
    if metric.form == "share":
        return _korn_graubard(metric, values, value, overlap)
    if scale := binary_scale(metric, values):
        low, high = clopper_pearson(values.sum() / scale, n)
        return scale * low, scale * high
    low, high = _jackknife(metric, values, value, overlap)
    if metric.form == "variance" or metric.combine is np.sqrt:
        # Few squares say little about their own spread, so χ² sets the least width.
        freedom, power = (n - 1, 1) if metric.form == "variance" else (n, 0.5)
        if metric.form == "variance" or values.std() > values.mean() / 2:
            chi = (n / scipy.special.chdtri(freedom, [LEVEL / 2, 1 - LEVEL / 2])) ** power
            return min(low, value * chi[0]), max(high, value * chi[1])
    return low, high
