"""Models of a measured plant, scored by a free run on its test data."""

import contextlib
import time
from typing import Any

import numpy as np
import pandas as pd

from ecgbench import Method, Tables, stream
from ecgbench.datasets.plants import Stretch
from ecgbench.errors import InputError
from ecgbench.learners.narx import MIN_SAMPLES, NARX
from ecgbench.types import Floats

BLOCKS = 10  # of a test run, which are the units of intervals and claims
SHOWN_SAMPLES = 400  # in a figure


def _model_files(model: Any, columns: tuple[str, ...]) -> dict[str, str]:
    """Return the text of the model's files, by suffix."""
    files = {}
    if isinstance(model, NARX):
        files["rules.txt"] = model.rules(columns[:-1], columns[-1])
        with contextlib.suppress(InputError):  # a user's own regressor needs its code
            files["json"] = model.to_json()
    return {suffix: text for suffix, text in files.items() if text}


def fit(method: Method, data: tuple[Floats, Floats], seed: int, **lags: Any) -> tuple[Any, float]:
    """Return the fitted model, and the seconds that fitting took."""

    def build(own: Method) -> Any:
        model = own.build(int(stream(seed, "learner").integers(2**31)))
        return model if own.traits["simulates"] else NARX(model, **lags)

    method.warm_up(lambda own: build(own).fit(*(signal[:MIN_SAMPLES] for signal in data)))
    model, start = build(method), time.perf_counter()
    model.fit(*data)
    return model, time.perf_counter() - start


def free_run(method: Method, model: Any, u: Floats, y: Floats, known: int) -> Floats:
    try:
        return method.expect(model.simulate(u, y[:known].copy()), y.shape)
    except FloatingPointError:
        return np.full(len(y), np.inf)


def score(
    method: Method, train: Stretch, tests: dict[str, Stretch], known: int, seed: int, **lags: Any
) -> Tables:
    model, seconds = fit(method, train.read(), seed, **lags)
    rows, runs = [], []
    for name, test in tests.items():
        u, y = test.read()
        run = free_run(method, model, u, y, known)
        squares = np.nan_to_num((run - y)[known:] ** 2, nan=np.inf, posinf=np.inf)
        rows += [
            {"system": name, "block": i, "squares": block.sum(), "count": len(block)}
            for i, block in enumerate(np.array_split(squares, BLOCKS))
        ]
        rows[-1]["seconds"] = seconds
        k = np.arange(len(y))[-SHOWN_SAMPLES if len(y) > 3 * SHOWN_SAMPLES else 0 :]
        runs.append(pd.DataFrame({"system": name, "k": k, "plant": y[k], "model": run[k]}).round(4))
    files = _model_files(model, train.columns)
    tables = {
        "samples": rows,
        "runs": pd.concat(runs),
        "models": {"suffix": list(files), "text": list(files.values())},
    }
    if isinstance(model, NARX):
        delays = model.validation_["delays"].map(lambda own: " ".join(map(str, own)))
        tables["validation"] = model.validation_.assign(delays=delays).astype({"chosen": int})
    return tables
