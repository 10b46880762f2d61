import numpy as np
import pytest
from scipy.optimize import least_squares
from scipy.signal import lfilter

from ecgbench.learners.dynamics import growth
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.output_error import PlantData, Prior, minimise, squared_error
from ecgbench.learners.dynamics.sugeno import Sugeno

RNG = np.random.default_rng(0)
U = RNG.normal(size=(1000, 1))
CLEAN = lfilter([0.5], [1, -0.8], U[:, 0])
NOISY = CLEAN + RNG.normal(0, 0.5, len(U))
LAGS = Lags(1, 1, (0,))


def first_order(state, pole, gain, constant, noise=0.25):
    return Sugeno(np.array([state, pole, gain, constant]), LAGS, np.empty((0, 3)), noise=noise)


def test_training_reaches_the_posterior_mode_that_scipy_finds():
    """The state is fixed, the pole is free, and the gain and the constant have priors."""

    def residuals(p):
        outputs = lfilter([1], [1, -p[0]], p[1] * U[:, 0] + p[2])
        return np.r_[(NOISY - outputs) / 0.5, (p[1:] - [0.3, 0.1]) / [0.02, 0.01]]

    prior = Prior(np.array([0, 0, 0.3, 0.1]), np.array([0, np.inf, 0.02, 0.01]))
    model = minimise(first_order(0, 0.5, 1, 0), PlantData(U, NOISY), 40, prior)
    expected = least_squares(residuals, [0.5, 1, 0]).x
    np.testing.assert_allclose(model.parameters, [0, *expected], atol=1e-3)


def test_noise_biases_arx_as_theory_says_and_not_the_output_error_model():
    data = PlantData(U, NOISY)
    shrunk = 0.8 * CLEAN.var() / NOISY.var()
    assert growth.arx(data, LAGS, 1)[0].shared[0] == pytest.approx(shrunk, abs=0.03)
    np.testing.assert_allclose(growth.linear(data, LAGS).shared, [0.8, 0.5, 0], atol=0.03)


def test_a_model_of_coloured_noise_makes_the_estimate_more_precise():
    def squared_misses(seed):
        y = CLEAN + lfilter([0.3], [1, -0.95], np.random.default_rng(seed).normal(size=len(U)))
        plain = least_squares(
            lambda p: lfilter(p[1:2], [1, -p[0]], U[:, 0]) + p[2] - y, [0.8, 0.5, 0]
        ).x
        return (np.array([growth.linear(PlantData(U, y), LAGS).shared[1], plain[1]]) - 0.5) ** 2

    ours, plain = np.mean([squared_misses(seed) for seed in range(1, 13)], axis=0)
    assert ours < 0.5 * plain


def test_a_simulation_estimates_its_state_from_all_known_outputs():
    y = CLEAN[:20] + 3 * 0.8 ** np.arange(1, 21)
    known = y[:6] + np.r_[np.zeros(5), 1]
    # By least squares, the last output's error moves the state by this much.
    shift = 0.8**6 / np.sum(0.8 ** np.arange(2, 13, 2))
    outputs = first_order(0, 0.8, 0.5, 0, noise=1e-12).simulate(U[:20], known)
    np.testing.assert_allclose(outputs[6:], y[6:] + shift * 0.8 ** np.arange(7, 21), atol=1e-6)


def test_a_diverging_run_has_an_infinite_error():
    with np.errstate(all="ignore"):
        assert squared_error(first_order(0, 9, 1, 0), PlantData(U, NOISY)) == np.inf
