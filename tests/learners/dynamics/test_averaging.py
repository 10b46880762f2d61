import numpy as np
from scipy.optimize import brentq
from scipy.signal import lfilter

from ecgbench.learners.dynamics.averaging import Average, robust_mean, weigh
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.sugeno import Sugeno

U = np.random.default_rng(0).uniform(-1, 1, (2000, 1))


def first_order(pole):
    return Sugeno(np.array([0, pole, 0.5, 0]), Lags(1, 1, (0,)), np.empty((0, 3)))


def test_equal_models_share_the_weight_and_poor_ones_get_none():
    assert weigh([0, 0, 2, np.inf], 400).tolist() == [0.5, 0.5, 0, 0]
    assert np.count_nonzero(weigh([0] * 30, 400)) == 10


def test_a_stray_run_counts_for_little():
    runs, weights = np.array([0, 0.1, 50]), np.array([0.4, 0.4, 0.2])
    root = brentq(lambda mean: weights @ ((runs - mean) / (np.abs(runs - mean) + 0.1)), 0, 50)
    assert abs(robust_mean(runs[:, None], weights[:, None], 0.1)[0] - root) < 0.01
    assert root < 0.2


def test_a_lost_run_leaves_the_average_and_the_linear_model_is_the_last_resort():
    def run(*poles):
        models, weights = [*map(first_order, poles)], np.array([0.3, 0.7])
        average = Average(models, weights, first_order(0.1), peak=2, scale=1e12)
        return average.simulate(U, np.zeros(1))[100:]

    low, middle, high = (lfilter([0.5], [1, -pole], U[:, 0])[100:] for pole in (0.1, 0.3, 0.6))
    np.testing.assert_allclose(run(0.3, 0.6), 0.3 * middle + 0.7 * high, atol=1e-9)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(run(0.3, 2), middle, atol=1e-9)
        np.testing.assert_allclose(run(3, 2), low, atol=1e-9)
