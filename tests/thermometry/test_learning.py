import numpy as np
import pytest
from filterpy.gh import GHFilter
from scipy import stats

from ecgbench.datasets.weather import synthetic_weather
from ecgbench.learners import DELM
from ecgbench.thermometry import targets
from ecgbench.thermometry.gains import Readings
from ecgbench.thermometry.learning import close_loop, learned, learner_inputs
from ecgbench.thermometry.noise import sensor_noise

HOURS, TRUTH, HUMIDITY = synthetic_weather(20).table.to_numpy().T
NOISE = np.random.default_rng(0).normal(size=len(HOURS))
READINGS = Readings(HOURS, TRUTH + HUMIDITY / 20 * NOISE, HUMIDITY)


@pytest.mark.parametrize("loop", ["output", "residual"])
def test_the_closed_loop_equals_filterpy_step_by_step(loop):
    def predict(X):
        alpha = 0.5 + 0.3 * np.sin(X[:, 2] / 3)
        return np.c_[alpha, alpha * X[:, 1] / 400]

    peer, expected = GHFilter(READINGS.sensor[0], 0, 1, 0, 0), [READINGS.sensor[0]]
    for reading, humidity in zip(READINGS.sensor[1:], HUMIDITY[1:], strict=True):
        fed_back = peer.x if loop == "output" else abs(reading - peer.x)
        expected.append(peer.update(reading, *predict(np.c_[reading, humidity, fed_back])[0])[0])
    estimates = close_loop(
        lambda own: learner_inputs(READINGS, own, loop), predict, READINGS.sensor, np.ones(480)
    )
    np.testing.assert_allclose(estimates, expected, atol=1e-3)


def test_per_step_gains_land_on_the_truth_where_stable_gains_can():
    gains = targets.per_step(READINGS, TRUTH, None)
    level, slope = targets.first_pass(READINGS, TRUTH)
    free = np.flatnonzero((gains[:, 0] < 1) & (gains[:, 1] > 0) & (gains[:, 1] < gains[:, 0]))
    assert len(free) > 50
    for k in free:
        state = GHFilter(level[k - 1], slope[k - 1], 1, *gains[k]).update(READINGS.sensor[k])
        np.testing.assert_allclose(state, (TRUTH[k], TRUTH[k] - TRUTH[k - 1]), atol=1e-9)


def test_daily_gains_trust_the_sensor_on_its_exact_days():
    is_exact = HOURS < 240
    readings = READINGS._replace(sensor=TRUTH + 9 * NOISE * ~is_exact)
    alpha = targets.daily(readings, TRUTH, None)[:, 0]
    assert (alpha[is_exact] == 1).all()
    assert alpha[~is_exact].mean() < 0.5


@pytest.mark.parametrize("name", targets.TARGETS)
def test_every_target_gives_a_causal_filter_even_on_constant_data(name):
    run = learned(READINGS, TRUTH, DELM(rule="printed"), name, "residual", max_rows=200)
    np.testing.assert_allclose(run(READINGS)[:99], run(READINGS.at(slice(99))), atol=1e-6)
    flat = Readings(HOURS, np.full(480, 5.0), np.zeros(480))
    run = learned(flat, flat.sensor, DELM(rule="printed"), name, "output")
    np.testing.assert_allclose(run(flat), 5)


@pytest.mark.parametrize(
    ("shape", "distribution"),
    [
        ("normal", stats.norm()),
        ("uniform", stats.uniform(-np.sqrt(3), 2 * np.sqrt(3))),
        ("one-sided", stats.halfnorm()),
    ],
)
def test_noise_has_its_distribution(shape, distribution):
    sizes = np.linspace(0.1, 1, 5000)
    errors = sensor_noise(sizes, np.random.default_rng(0), shape)
    assert stats.kstest(errors / sizes, distribution.cdf).pvalue > 0.01


def test_steady_correlated_noise_keeps_its_size():
    sizes = np.linspace(0, 1, 50_000)
    errors = sensor_noise(sizes, np.random.default_rng(0), "steady", 0.5)
    assert np.mean(errors[:25_000] ** 2) == pytest.approx(1 / 3, rel=0.05)
    assert np.corrcoef(errors[1:], errors[:-1])[0, 1] == pytest.approx(0.5, abs=0.02)
