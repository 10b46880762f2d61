"""Series-parallel identification of simulated systems (ANFIS paper)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from ecgbench.datasets.systems import SYSTEMS
from ecgbench.errors import suggest
from ecgbench.experiments._identification import COLOURS, METRICS, Setup, draw, identify
from ecgbench.report import text
from ecgbench.report.figures import INK, PALETTE, Plot, colour, curves, legend_above, panels
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell, Tables
from ecgbench.runner.experiment import Experiment
from ecgbench.runner.methods import Method

SHOWN = {"system1": 100, "ecg": 610}  # fresh samples in a figure, where not all
CURVE_POINTS = 120


def score(method: Method, **data: Any) -> Tables:
    train, fresh, seed = draw(**data)
    model, row = identify(method, train, fresh, seed)
    shown = fresh.at(slice(SHOWN.get(data["system"])))
    fit = {
        "k": np.arange(len(shown.y)),
        "plant": shown.y + shown.known,
        "model": model.predict(shown.X) + shown.known,
    }
    tables = {"samples": [row], "fits": {name: values.round(5) for name, values in fit.items()}}
    if hasattr(model, "loss_curve_"):
        at = np.unique(np.geomspace(1, len(model.loss_curve_), CURVE_POINTS).round().astype(int))
        tables["learning"] = {"iteration": at, "value": np.array(model.loss_curve_)[at - 1]}
    return tables


class Config(Experiment):
    """Models predict one step ahead. Each seed draws new training data; figures are medians."""

    metrics = METRICS

    systems: dict[str, Setup] = Field(min_length=1)
    """`system1`, `system2`, `ecg` or `mackey-glass`, each with its setup."""
    trials: int = Field(11, ge=1, le=10_000)
    """Seeds."""

    @model_validator(mode="after")
    def _systems_exist(self) -> Self:
        for name, setup in self.systems.items():
            if name not in SYSTEMS:
                raise ValueError(f"systems: no system is called '{name}'; {suggest(name, SYSTEMS)}")
            if max(setup.pairs) > SYSTEMS[name].max_pairs:
                raise ValueError(f"systems.{name}.pairs: {SYSTEMS[name].max_pairs:,} at most")
        return self

    def unit(self) -> str:
        return "seed"

    def axes(self) -> list[str]:
        swept = any(len(setup.pairs) > 1 or setup.sets for setup in self.systems.values())
        return ["method", "system", *["pairs", "rules"] * swept]

    def cells(self) -> Iterator[Cell]:
        axes = self.axes()
        for system, setup in self.systems.items():
            for (label, method), pairs in product(
                setup.choose(self.methods, system).items(), setup.pairs
            ):
                variants = {0: method}
                if method.name == "anfis":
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
                        "trial": trial,
                        "seed": self.seed,
                    }
                    place = {"method": label, "system": system, "pairs": pairs, "rules": rules}
                    labels = {axis: place[axis] for axis in axes} | {"seed": trial}
                    yield Cell(score, arguments, labels, details=trial == 0 and "pairs" not in axes)

    def figures(self, run: Run) -> Iterator[Plot]:
        if "pairs" in self.axes():
            yield self._generalisation(run)
            return
        for system, fits in run.detail("fits").groupby("system", sort=False):
            figure, (left, right) = panels(1, 2, width_ratios=[3, 2])
            methods = list(fits["method"].unique())
            shown = "anfis" if "anfis" in methods else methods[0]
            fit = fits[fits["method"] == shown]
            left.plot(fit["k"], fit["plant"], color=INK, lw=2, alpha=0.35, label="plant")
            left.plot(
                fit["k"], fit["model"], color=colour(shown, COLOURS), lw=0.9, label=text.plot(shown)
            )
            left.set(xlabel="Step k", ylabel="Output", title="One step ahead on fresh data")
            if run.has("learning"):
                learning = run.detail("learning")
                curves(right, learning[learning["system"] == system], "iteration", COLOURS)
            right.set(
                xscale="log",
                yscale="log",
                xlabel="Iteration",
                ylabel="Training MSE",
                title="Learning",
            )
            legend_above(figure)
            yield Plot(system, f"{system}, first seed.", figure)

    def _generalisation(self, run: Run) -> Plot:
        rows = run.metrics[run.metrics["metric"] == "test_mse"]
        figure, columns = panels(1, len(self.systems), 4, sharey=True)
        for axes, (system, own) in zip(columns, rows.groupby("system", sort=False), strict=True):
            names = own["method"].where(
                own["rules"] == 0, own["method"] + ", " + own["rules"].astype(str) + " rules"
            )
            shades = dict(zip(names[own["rules"] > 0].unique(), PALETTE, strict=False))
            curves(axes, own.assign(method=names), "pairs", shades | COLOURS, marker="o")
            axes.set(xscale="log", yscale="log", xlabel="Training pairs", title=system)
            axes.set_xticks(own["pairs"].unique(), map(str, own["pairs"].unique()))
            axes.minorticks_off()
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2))
        columns[0].set_ylabel("Fresh MSE")
        return Plot(
            "generalisation", "Median error on fresh data, with 95% intervals over seeds.", figure
        )
