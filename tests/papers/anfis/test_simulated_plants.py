import numpy as np
import pytest
from scipy.signal import lfilter

import ecgbench
from ecgbench.datasets.simulated_plants import FAMILIES, NOISE_SHARES, draw
from ecgbench.learners.arx import ARX


def test_the_baseline_recovers_a_linear_plant_with_dead_time():
    u = np.random.default_rng(0).normal(size=(300, 1))
    y = 4 + lfilter([0] * 9 + [1, 0.5], [1, -1.5, 0.7], u[:, 0])
    run = ARX().fit(u[:200], y[:200]).simulate(u[200:], y[200:250])
    np.testing.assert_allclose(run, y[200:], atol=1e-8)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_plant_has_the_stated_noise(family):
    for trial, structure in enumerate(FAMILIES[family]):
        record = draw(family, structure, trial, np.random.default_rng(trial))
        share = np.std(record.y - record.clean) / record.clean.std()
        assert NOISE_SHARES[0] <= share <= NOISE_SHARES[1]


def test_a_model_that_is_too_small_loses_to_the_baseline():
    small = {"use": "narx", "regressor": "linear", "output_lags": 1, "input_lags": 1, "delay": 0}
    config = {"kind": "simulated-plants", "seed": 1, "trials": 1, "methods": {"small": small}}
    values = ecgbench.run(config, name="small", jobs=1).metrics.set_index("metric")["value"]
    assert values["true_ratio"] < 1 < values["ratio"]
