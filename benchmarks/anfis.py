"""ANFIS beside anfis-toolbox, each with its defaults and two sets an input."""

from functools import partial

import numpy as np
from anfis_toolbox import ANFISRegressor
from sklearn.datasets import make_friedman1

from benchmarks.timing import once, report, seconds
from ecgbench.datasets.systems import SYSTEMS
from ecgbench.learners import ANFIS


def main() -> None:
    rng = np.random.default_rng(0)
    train, test = SYSTEMS["mackey-glass"].draw(500, rng, rng)
    tasks = {"Mackey-Glass": (*train[:2], *test[:2])}
    for size in (200, 2000):
        tasks[f"Friedman 1, {size} samples"] = (
            *make_friedman1(size, 5, random_state=1),
            *make_friedman1(1000, 5, random_state=2),
        )
    for task, (X, y, X_test, y_test) in tasks.items():
        ours, theirs = ANFIS(n_mfs=2), ANFISRegressor(n_mfs=2, mf_type="bell", random_state=0)
        spent = seconds(partial(ours.fit, X, y)), once(partial(theirs.fit, X, y))
        ndei = [
            np.sqrt(np.mean((np.ravel(m.predict(X_test)) - y_test) ** 2)) / y_test.std()
            for m in (ours, theirs)
        ]
        report(
            f"ANFIS, {task} (NDEI {ndei[0]:.2g})",
            spent[0],
            {f"anfis-toolbox (NDEI {ndei[1]:.2g})": spent[1]},
        )
