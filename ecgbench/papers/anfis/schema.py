"""The kinds `identification` and `control`, on simulated systems."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from ecgbench.datasets.systems import SYSTEMS
from ecgbench.errors import suggest
from ecgbench.papers.anfis import evaluation, plots
from ecgbench.papers.anfis.methods import REGRESSORS
from ecgbench.report.figures import Plot
from ecgbench.report.statistics import (
    POSITIVE,
    SECONDS,
    SHARE,
    mean,
    median,
)
from ecgbench.runner.cells import Cell
from ecgbench.runner.experiment import Experiment
from ecgbench.runner.methods import Method
from ecgbench.runner.roles import Methods
from ecgbench.runs.run import Run
from ecgbench.schema import Name, Section, SettingError, Several
from ecgbench.types import Positive

METRICS = [
    median("train_mse", "Training MSE", "lower", bounds=POSITIVE),
    median("test_mse", "Test MSE", "lower", bounds=POSITIVE),
    median("free_run_mse", "Free-running MSE", "lower", bounds=POSITIVE),
    mean("diverged", "Share diverged", "lower", bounds=SHARE),
    median("ndei", "Test NDEI", "lower", bounds=POSITIVE),
    median("iterations", "Iterations", "lower"),
    SECONDS,
]
GOAL_METRICS = [
    median(name, title, "lower", bounds=POSITIVE)._replace(infinite="never")
    for name, title in (
        ("goal_iterations", "Iterations to goal"),
        ("goal_seconds", "Time to goal (s)"),
    )
]
SIZE_METRICS = [
    median("nodes", "Nodes", None),
    median("linear_parameters", "Linear parameters", None),
    median("nonlinear_parameters", "Nonlinear parameters", None),
    median("parameters", "All parameters", None),
]


class Setup(Section):
    """How one system is identified."""

    pairs: Several[Annotated[int, Field(ge=10)]] = [200]
    """Training pairs. Several make an axis."""
    sets: Several[Annotated[int, Field(ge=1, le=100)]] | None = None
    """An axis: `n_mfs` of each ANFIS, shown as its number of rules."""
    skip: list[tuple[int, int]] = []
    """Combinations of `pairs` and `sets` to leave out."""
    input_range: tuple[float, float] | None = None
    """The range of the random training input; for `ecg`, the seconds that pairs are drawn from."""
    goal: Positive | None = None
    """A training MSE. Each model's iterations and time to reach it are measured."""
    methods: dict[Name, dict[str, Any]] = {}
    """Parameters that a row takes for this system alone."""

    def choose(self, methods: Methods, system: str) -> dict[str, Method]:
        shared = REGRESSORS.choose(methods)
        own: Methods = {
            label: (methods[label] or {}) | extra
            for label, extra in self.methods.items()
            if label in methods
        }
        try:
            return shared | REGRESSORS.choose(own)
        except SettingError as error:
            raise SettingError(("systems", system, *error.path), error.message) from None


class Identification(Experiment):
    """Models predict one step ahead. Each seed draws new training data; values are medians."""

    metrics = METRICS + GOAL_METRICS + SIZE_METRICS
    default_labels = {
        "system1": "System 1",
        "system2": "System 2",
        "ecg": "ECG",
        "mackey-glass": "Mackey-Glass",
    }

    systems: dict[str, Setup] = Field(min_length=1)
    """`system1`, `system2`, `ecg` or `mackey-glass`, each with its setup."""
    trials: int = Field(11, ge=1, le=10_000)
    """Seeds."""
    shown: Name | None = None
    """The row whose fit is drawn; the last by default."""

    @model_validator(mode="after")
    def _systems_exist(self) -> Self:
        for name, setup in self.systems.items():
            if name not in SYSTEMS:
                raise ValueError(f"systems: no system is called '{name}'; {suggest(name, SYSTEMS)}")
            if max(setup.pairs) > SYSTEMS[name].max_pairs:
                raise ValueError(f"systems.{name}.pairs: {SYSTEMS[name].max_pairs:,} at most")
            if span := setup.input_range:
                if not (widest := SYSTEMS[name].widest):
                    raise ValueError(f"systems.{name}.input_range: this system has no random input")
                if not widest[0] <= span[0] < span[1] <= widest[1]:
                    raise ValueError(
                        f"systems.{name}.input_range: expected a rising pair"
                        f" from {widest[0]:.3g} to {widest[1]:.3g}"
                    )
        return self

    def unit(self) -> str:
        return "seed"

    def axes(self) -> list[str]:
        swept = any(len(setup.pairs) > 1 or setup.sets for setup in self.systems.values())
        return ["method", "system", "pairs", "rules"] if swept else ["method", "system"]

    def cells(self) -> Iterator[Cell]:
        axes = self.axes()
        for system, setup in self.systems.items():
            for (label, method), pairs in product(
                setup.choose(self.methods, system).items(), setup.pairs
            ):
                variants = {0: method}
                if method.takes("n_mfs"):
                    variants = {
                        int(np.broadcast_to(sets, SYSTEMS[system].inputs).prod()): replace(
                            method, parameters=method.parameters | {"n_mfs": sets}
                        )
                        for sets in setup.sets or [method.parameters.get("n_mfs", 2)]
                        if (pairs, sets) not in setup.skip
                    }
                for (rules, variant), trial in product(variants.items(), range(self.trials)):
                    arguments = {
                        "method": variant,
                        "system": system,
                        "pairs": pairs,
                        "span": setup.input_range,
                        "goal": setup.goal,
                        "trial": trial,
                        "seed": self.seed,
                    }
                    place = {"method": label, "system": system, "pairs": pairs, "rules": rules}
                    labels = {axis: place[axis] for axis in axes} | {"seed": trial}
                    yield Cell(
                        evaluation.score,
                        arguments,
                        labels,
                        details=trial == 0 and "pairs" not in axes,
                    )

    def figures(self, run: Run) -> Iterator[Plot]:
        return plots.generalisation(run) if "pairs" in self.axes() else plots.fits(run, self.shown)


class Control(Experiment):
    """Each model is identified from random input, then cancels the plant's nonlinearity."""

    metrics = [
        median("tracking_mse", "Tracking MSE", "lower", bounds=POSITIVE),
        mean("diverged", "Share diverged", "lower", bounds=SHARE),
    ]

    periods: Several[Positive] = [2.5, 25]
    """Periods of the reference sine, in steps."""
    pairs: int = Field(100, ge=10, le=100_000)
    """Training pairs."""
    trials: int = Field(11, ge=1, le=10_000)
    """Seeds."""

    def unit(self) -> str:
        return "seed"

    def axes(self) -> list[str]:
        return ["method", "period"]

    def cells(self) -> Iterator[Cell]:
        shared = {"periods": self.periods, "pairs": self.pairs, "seed": self.seed}
        for (label, method), trial in product(
            REGRESSORS.choose(self.methods).items(), range(self.trials)
        ):
            yield Cell(
                evaluation.score_control,
                shared | {"method": method, "trial": trial},
                {"method": label, "seed": trial},
                trial == 0,
            )

    def figures(self, run: Run) -> Iterator[Plot]:
        return plots.control(run)
