"""Free runs on a simulated plant, each as a ratio to that of a linear model."""

import numpy as np

from ecgbench import Method, Tables, stream
from ecgbench.datasets.simulated_plants import draw
from ecgbench.learners.arx import ARX
from ecgbench.papers.anfis.measured import fit, free_run
from ecgbench.types import Floats

KNOWN = 50  # outputs, from which a free run starts
WORSE_RATIO = 1.05


def score(method: Method, family: str, structure: str, trial: int, seed: int) -> Tables:
    u, y, clean, cut = draw(family, structure, trial, stream(seed, family, structure, trial))
    train, test = (u[:cut], y[:cut]), (u[cut:], y[cut:])

    def rmse(run: Floats, target: Floats = y) -> float:
        errors = np.nan_to_num((run - target[cut:])[KNOWN:], nan=np.inf, posinf=np.inf)
        return float(np.sqrt(np.mean(errors**2)))

    validated, hindsight = (
        model.simulate(test[0], test[1][:KNOWN])
        for model in (ARX().fit(*train), ARX().search(*train, *test, KNOWN))
    )
    model, seconds = fit(method, train, seed)
    run = free_run(method, model, *test, KNOWN)
    row = {
        "ratio": rmse(run) / rmse(validated),
        "worse": int(rmse(run) > WORSE_RATIO * rmse(validated)),
        "hindsight_ratio": rmse(run) / rmse(hindsight),
        "clean_ratio": rmse(run, clean) / rmse(validated, clean),
        "true_ratio": rmse(clean[cut:]) / rmse(validated),
        "seconds": seconds,
    }
    return {"samples": [row]}
