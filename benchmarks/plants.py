"""NARX beside sysidentpy, on the first and the last part of each plant's training data.

Whole searches are timed, in CPU seconds. sysidentpy gets its best of five settings in hindsight.
"""

import sys
import warnings
from functools import partial
from time import process_time

import numpy as np

from benchmarks.timing import once, report
from ecgbench.datasets.plants import BENCHMARKS, benchmark
from ecgbench.learners import NARX
from ecgbench.types import Floats

SAMPLES = 6000
TRAIN_SHARE = 0.7
KNOWN = 50
SETTINGS = [(2, 2), (2, 3), (4, 2), (4, 3), (8, 2)]  # lags and degree
TERMS = 30  # at most; AIC chooses


def rmse(run: Floats, y: Floats) -> float:
    return float(np.nan_to_num(np.sqrt(np.mean((run - y)[KNOWN:] ** 2)), nan=np.inf))


def peer(u: Floats, y: Floats, cut: int, lags: int, degree: int) -> tuple[float, float]:
    """The free-run RMSE and the seconds of forward regression on polynomial terms."""
    from sysidentpy.basis_function import Polynomial
    from sysidentpy.model_structure_selection import FROLS
    from sysidentpy.parameter_estimation import LeastSquares

    model = FROLS(
        ylag=lags,
        xlag=lags,
        basis_function=Polynomial(degree),
        estimator=LeastSquares(),
        n_info_values=TERMS,
    )
    mean, std = y[:cut].mean(), y[:cut].std()
    u, scaled = (u - u[:cut].mean()) / u[:cut].std(), (y[:, None] - mean) / std
    with warnings.catch_warnings(action="ignore"):
        spent = once(partial(model.fit, X=u[:cut], y=scaled[:cut]), process_time)
        first = cut + KNOWN - model.max_lag
        run = model.predict(X=u[first:], y=scaled[first : cut + KNOWN])
        return rmse(np.r_[y[cut:first], mean + std * run.ravel()], y[cut:]), spent


def main() -> None:
    try:
        import sysidentpy  # noqa: F401
    except ImportError:
        hint = "it pins an older NumPy, so use `pip install --no-deps sysidentpy==0.9.0`"
        print(f"plants: skipped without sysidentpy; {hint}", file=sys.stderr)
        return
    NARX().fit(*np.random.default_rng(0).normal(size=(2, 40)))  # compiles
    for name in BENCHMARKS:
        u, y = (signal[:SAMPLES] for signal in benchmark(name).train.read())
        cut = round(TRAIN_SHARE * len(y))
        errors, times = zip(*(peer(u, y, cut, *setting) for setting in SETTINGS), strict=True)
        ours, error, theirs = NARX(), min(errors), sum(times)
        spent = once(partial(ours.fit, u[:cut], y[:cut]), process_time)
        own = rmse(ours.simulate(u[cut:], y[cut : cut + KNOWN]), y[cut:])
        report(f"NARX, {name} (RMSE {own:.3g})", spent, {f"sysidentpy (RMSE {error:.3g})": theirs})
