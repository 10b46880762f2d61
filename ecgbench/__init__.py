"""Reproduce the tables of four papers, and test their claims."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecgbench.api import run
    from ecgbench.datasets.registry import Dataset
    from ecgbench.report.statistics import mean, median, pooled
    from ecgbench.runner.cells import Cell, stream
    from ecgbench.runner.experiment import Experiment
    from ecgbench.runner.extensions import kind
    from ecgbench.runner.roles import Role, method
    from ecgbench.runs.folders import load_run

__all__ = [
    "Cell",
    "Dataset",
    "Experiment",
    "Role",
    "kind",
    "load_run",
    "mean",
    "median",
    "method",
    "pooled",
    "run",
    "stream",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `ecgbench --help` does not wait for pandas.
    if name in __all__:
        import importlib

        module = "ecgbench.runs.folders" if name == "load_run" else "ecgbench.api"
        return getattr(importlib.import_module(module), name)
    raise AttributeError(f"module 'ecgbench' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
