import numpy as np
from scipy.signal import lfilter

from ecgbench.learners.dynamics.averaging import Average, shares
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.sugeno import Sugeno

U = np.random.default_rng(0).uniform(-1, 1, (2000, 1))


def first_order(pole):
    return Sugeno(np.array([0, pole, 0.5, 0]), Lags(1, 1, (0,)), np.empty((0, 3)))


def test_equal_models_share_the_weight_and_poor_ones_get_none():
    errors = [*np.eye(3, 400), np.full(400, np.nan)]
    assert shares([0, 0, 2, np.inf], errors).tolist() == [0.5, 0.5, 0, 0]


def test_a_lost_run_leaves_the_average_and_the_linear_model_is_the_last_resort():
    def run(*poles):
        average = Average([*map(first_order, poles)], np.array([0.3, 0.7]), first_order(0.1), 2)
        return average.simulate(U, np.zeros(1))[100:]

    low, middle, high = (lfilter([0.5], [1, -pole], U[:, 0])[100:] for pole in (0.1, 0.3, 0.6))
    np.testing.assert_allclose(run(0.3, 0.6), 0.3 * middle + 0.7 * high, atol=1e-9)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(run(0.3, 2), middle, atol=1e-9)
        np.testing.assert_allclose(run(3, 2), low, atol=1e-9)
