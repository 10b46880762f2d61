"""Estimators on simulated bursts, and the bound beside them."""

import time
from statistics import NormalDist

import numpy as np
import pandas as pd

from ecgbench.papers.radar.scenario import Scenario
from ecgbench.radar import echo, scoring
from ecgbench.runner.cells import Tables
from ecgbench.runner.methods import Method
from ecgbench.types import Floats, Ints

PARAMETERS = ("delay", "doppler")
BATCH = 500  # trials a cell: workers share the load, and a shorter run reuses a longer one's cells
CURVE_POINTS = 100
CURVES = ["mean", "median", "low", "high"]
MEDIAN_OF_SQUARE = NormalDist().inv_cdf(0.75) ** 2  # of a standard normal: 0.455


def _grid(scenario: Scenario, checkpoints: list[int] | None) -> tuple[Ints, list[int]]:
    """The counts of samples to estimate at, and those of them that go into the table."""
    samples = scenario.radar.samples
    if not checkpoints:
        return np.array([samples]), [samples]
    even = np.linspace(0, samples, CURVE_POINTS + 1)[1:]
    return np.union1d(np.ceil(even).astype(int), checkpoints), checkpoints


def _long(ks: Ints | list[int], first: int = 0, **columns: Floats | Ints) -> pd.DataFrame:
    """A row per parameter, k and trial, from arrays of shape (trials, ks, 2)."""
    trials = len(next(iter(columns.values())))
    index = pd.MultiIndex.from_product(
        [PARAMETERS, ks, range(first, first + trials)], names=["parameter", "k", "trial"]
    )
    return pd.DataFrame({name: a.T.ravel() for name, a in columns.items()}, index).reset_index()


def bound(method: Method, scenario: Scenario, checkpoints: list[int] | None) -> Tables:
    """The Cramér-Rao bound, in the tables that `track` gives for an estimator."""
    grid, shown = _grid(scenario, checkpoints)
    noise = echo.noise_variance(scenario.snr_db)
    variance = method.build()(scenario.radar, noise, grid, scenario.clutter_tail)[None]
    variance = np.where(np.isinf(variance), np.nan, variance)
    nmse, at = variance / scenario.target**2, np.searchsorted(grid, shown)
    return {
        "samples": _long(
            shown,
            bound=nmse[:, at],
            bound_median=MEDIAN_OF_SQUARE * nmse[:, at],
            squared=variance[:, at],
        ),
        "curves": _long(grid, mean=nmse, median=MEDIAN_OF_SQUARE * nmse).drop(columns="trial"),
    }


def track(
    method: Method,
    scenario: Scenario,
    checkpoints: list[int] | None,
    levels: list[float],
    running_mean: bool,
    first: int,
    trials: int,
    seed: int,
) -> Tables:
    """One batch of trials, from number `first` on."""
    estimate, (grid, shown) = method.build(), _grid(scenario, checkpoints)
    estimate(next(scenario.bursts(seed, 1)), grid)  # compiling and calibrating are not timed
    estimates, seconds = np.empty((trials, len(grid), 2)), np.empty((trials, 1, 2))
    for trial, burst in enumerate(scenario.bursts(seed, trials, first)):
        start = time.perf_counter()
        estimates[trial] = method.expect(estimate(burst, grid.copy()), (len(grid), 2))
        seconds[trial] = time.perf_counter() - start

    error = scoring.errors(scenario.radar, estimates, scenario.target)
    nmse: Floats = (error / scenario.target) ** 2
    at = np.searchsorted(grid, shown)
    if running_mean:
        nmse = scoring.running_mean(nmse, grid)
    locked = scoring.in_lock(scenario.radar, error[:, at]).astype(int)
    samples = _long(shown, first, nmse=nmse[:, at], squared=error[:, at] ** 2, locked=locked)
    if not checkpoints:
        return {"samples": samples.merge(_long(shown, first, seconds=seconds))}
    converged = scoring.convergence(nmse, grid, np.array(levels))[:, None]
    whole = _long(
        shown[-1:],
        first,
        convergence=converged,
        converged=np.isfinite(converged).astype(int),
        seconds=seconds,
        error=error[:, at[-1:]] / scenario.target,
    )
    low, middle, high = np.quantile(nmse, [0.25, 0.5, 0.75], axis=0, keepdims=True)
    curve = _long(grid, mean=nmse.mean(axis=0, keepdims=True), median=middle, low=low, high=high)
    curve = curve.drop(columns="trial").assign(trials=trials)
    return {"samples": samples.merge(whole, "left"), "curves": curve}


def join_batches(curves: pd.DataFrame) -> pd.DataFrame:
    """Average each curve over its batches by their sizes: exact for a mean, near for a quantile."""
    place = [column for column in curves if column not in (*CURVES, "trials")]
    weights = curves.reindex(columns=["trials"])["trials"].astype(float).fillna(1)  # 1: a bound
    weighted = curves.reindex(columns=CURVES).astype(float).mul(weights, axis=0)
    groups = weighted.assign(trials=weights).groupby([curves[c] for c in place], sort=False)
    sums = groups.sum(min_count=1)
    return sums[CURVES].div(sums["trials"], axis=0).reset_index()
