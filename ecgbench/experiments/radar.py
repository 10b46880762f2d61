"""Delay and Doppler estimators on simulated bursts (radar paper)."""

import math
import re
import time
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field, ValidationError
from scipy.special import erfinv

from ecgbench.errors import InputError
from ecgbench.experiments._radar_figures import PARAMETERS, against_key, against_samples
from ecgbench.experiments._scenario import Scenario
from ecgbench.radar import echo, scoring
from ecgbench.report.figures import (
    Plot,
)
from ecgbench.report.statistics import SECONDS, Metric, mean, median, root_mean
from ecgbench.report.stored import Run
from ecgbench.report.verdicts import select
from ecgbench.runner.cells import Cell, Tables
from ecgbench.runner.experiment import Experiment
from ecgbench.runner.methods import Method, Role, SettingError, explain
from ecgbench.schema import Name, Several, as_list
from ecgbench.types import Count, Floats, Ints, Positive

ESTIMATORS = Role(
    "radar estimator",
    {name: f"ecgbench.radar.trackers:{name}" for name in ("klms", "ekf", "ukf", "oiukf")}
    | {
        "best": "ecgbench.radar.likelihood:maximum_likelihood",
        "crb": "ecgbench.radar.echo:cramer_rao_bound",
    },
)
CURVE_POINTS = 100
MAX_ROWS = 5_000_000
MEDIAN_OF_SQUARE = 2 * erfinv(0.5) ** 2  # of a standard normal: 0.455


def _grid(scenario: Scenario, checkpoints: list[int] | None) -> tuple[Ints, list[int]]:
    """The counts of samples to estimate at, and those of them that go into the table."""
    samples = scenario.radar.samples
    if not checkpoints:
        return np.array([samples]), [samples]
    even = np.linspace(0, samples, CURVE_POINTS + 1)[1:]
    return np.union1d(np.ceil(even).astype(int), checkpoints), checkpoints


def _long(ks: Ints | list[int], **columns: Floats | Ints) -> pd.DataFrame:
    """A row per parameter, k and trial, from arrays of shape (trials, ks, 2)."""
    trials = len(next(iter(columns.values())))
    index = pd.MultiIndex.from_product(
        [PARAMETERS, ks, range(trials)], names=["parameter", "k", "trial"]
    )
    return pd.DataFrame({name: a.T.ravel() for name, a in columns.items()}, index).reset_index()


def bound(scenario: Scenario, checkpoints: list[int] | None) -> Tables:
    grid, shown = _grid(scenario, checkpoints)
    variance = echo.cramer_rao_bound(scenario.radar, echo.noise_variance(scenario.snr_db), grid)[
        None
    ]
    tail = scenario.clutter_tail  # Student's t in two dimensions has less Fisher information
    variance = np.where(np.isinf(variance), np.nan, variance) * (1 + 4 * tail) / (1 + 2 * tail)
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
    trials: int,
    seed: int,
) -> Tables:
    estimate, (grid, shown) = method.build(), _grid(scenario, checkpoints)
    estimate(next(scenario.bursts(seed, 1)), grid)  # compiling and calibrating are not timed
    estimates, seconds = np.empty((trials, len(grid), 2)), np.empty((trials, 1, 2))
    for trial, burst in enumerate(scenario.bursts(seed, trials)):
        start = time.perf_counter()
        estimates[trial] = method.expect(estimate(burst, grid.copy()), (len(grid), 2))
        seconds[trial] = time.perf_counter() - start

    error = scoring.errors(scenario.radar, estimates, scenario.target)
    nmse, at = (error / scenario.target) ** 2, np.searchsorted(grid, shown)
    locked = scoring.in_lock(scenario.radar, error[:, at]).astype(int)
    samples = _long(shown, nmse=nmse[:, at], squared=error[:, at] ** 2, locked=locked)
    if not checkpoints:
        return {"samples": samples.merge(_long(shown, seconds=seconds))}
    converged = scoring.convergence(nmse, grid, np.array(levels))[:, None]
    whole = _long(
        shown[-1:],
        convergence=converged,
        seconds=seconds,
        error=error[:, at[-1:]] / scenario.target,
    )
    low, middle, high = np.quantile(nmse, [0.25, 0.5, 0.75], axis=0, keepdims=True)
    curve = _long(grid, mean=nmse.mean(axis=0, keepdims=True), median=middle, low=low, high=high)
    return {"samples": samples.merge(whole, "left"), "curves": curve.drop(columns="trial")}


class Config(Experiment):
    """Estimators of a radar echo's delay and Doppler, over independent trials."""

    incidental = Experiment.incidental | {"checkpoints"}
    metrics = [
        mean("nmse_mean", "Mean NMSE", "lower", "nmse"),
        mean("nmse_mean", "Mean NMSE", "lower", "bound"),
        median("nmse_median", "Median NMSE", "lower", "nmse"),
        median("nmse_median", "Median NMSE", "lower", "bound_median"),
        mean("lock_rate", "Share in lock", "higher", "locked"),
        Metric("rmse", "RMSE (s or Hz)", ("squared",), root_mean, "lower"),
        Metric("error_variance", "Variance of the relative error", ("error",), np.var, "lower"),
        mean("convergence", "Samples to converge", "lower"),
        SECONDS,
    ]

    scenario: Scenario = Scenario()
    """The waveform, the target and the noise."""
    scenarios: dict[Name, dict[str, float] | None] = {}
    """An axis, `scenario`: named changes to the keys above."""
    sweep: Annotated[list[dict[str, Several[float]]], BeforeValidator(as_list)] = [{}]
    """Axes: keys of `scenario` with their values, in all combinations. A list joins such grids."""
    trials: Count = 200
    """Bursts per method and point."""
    checkpoints: Several[Annotated[int, Field(ge=1)]] | None = Field(None, max_length=100)
    """An axis, `k`: counts of samples to score at. Without it, only the last sample is scored."""
    converged_below: tuple[Positive, Positive] = (1e-9, 1e-6)
    """The NMSE of delay and of Doppler that a converged trial stays under."""

    def unit(self) -> str:
        return "trial"

    def _swept(self) -> list[str]:
        return list(dict.fromkeys(key for grid in self.sweep for key in grid))

    def axes(self) -> list[str]:
        return [
            "method",
            *["scenario"] * bool(self.scenarios),
            "parameter",
            *self._swept(),
            *["k"] * bool(self.checkpoints),
        ]

    def _points(self, methods: int) -> Iterator[tuple[dict[str, Any], Scenario]]:
        count = max(1, len(self.scenarios)) * sum(
            math.prod(map(len, g.values())) for g in self.sweep
        )
        if (rows := count * methods * self.trials * len(self.checkpoints or [0])) > MAX_ROWS:
            raise InputError(
                f"points × methods × trials × checkpoints is {rows:,}; the limit is {MAX_ROWS:,}"
            )
        for (name, changes), grid in product(
            (self.scenarios or {"": None}).items(), self.sweep or [{}]
        ):
            for values in product(*grid.values()):
                keys = dict(self.scenario) | (changes or {}) | dict(zip(grid, values, strict=True))
                try:
                    scenario = Scenario(**keys)
                except ValidationError as error:
                    problem = explain(error, lambda _: list(Scenario.model_fields))
                    place = (
                        ("scenarios", name)
                        if set(problem.path) & set(changes or ()) or not grid
                        else ("sweep",)
                    )
                    raise SettingError((*place, *problem.path), problem.message) from None
                if max(self.checkpoints or [0]) > scenario.radar.samples:
                    raise SettingError(
                        ("checkpoints",), f"a burst has only {scenario.radar.samples} samples"
                    )
                labels = (
                    {"scenario": int(name) if re.fullmatch(r"[1-9]\d*", name) else name}
                    if name
                    else {}
                )
                yield (
                    labels | {key: float(getattr(scenario, key)) for key in self._swept()},
                    scenario,
                )

    def cells(self) -> Iterator[Cell]:
        methods = ESTIMATORS.choose(self.methods)
        points = {
            str(labels): (labels, scenario) for labels, scenario in self._points(len(methods))
        }
        trials = {"levels": self.converged_below, "trials": self.trials, "seed": self.seed}
        details = bool(self.checkpoints) and len(points) == 1
        for (label, method), (labels, scenario) in product(methods.items(), points.values()):
            shared = {"scenario": scenario, "checkpoints": sorted(self.checkpoints or [])}
            row = {"method": label} | labels
            if method.name == "crb":
                yield Cell(bound, shared, row, details)
            else:
                yield Cell(track, shared | trials | {"method": method}, row, details)

    def figures(self, run: Run) -> Iterator[Plot]:
        if run.has("curves"):
            yield against_samples(run)
        for grid in self.sweep:
            for key in [key for key, values in grid.items() if len(values) > 1]:
                fixed = {
                    other: grid.get(other, [getattr(self.scenario, other)])[0]
                    for other in self._swept()
                }
                rows = select(
                    run.metrics, fixed | {key: grid[key], "k": max(self.checkpoints or [0])}
                )
                for name in self.scenarios or [""]:
                    file = "-".join(filter(None, [key, re.sub(r"\W", "_", name)]))
                    yield against_key(select(rows, {"scenario": name}), key, file, name)
