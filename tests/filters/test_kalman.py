import numpy as np
import pytest
from filterpy.kalman import KalmanFilter

from ecgbench.filters import kalman
from ecgbench.filters.iterated import STEP_RULES, iterated_update, new_iteration
from ecgbench.filters.smoother import smooth

F = np.array([[1, 0.1, 0], [0, 0.9, 0.2], [0, 0, 0.8]])
H = np.array([[1, 0, 0.5], [0, 1, 0.0]])


def filtered(linearise, problem, f, h, iteration=None):
    """The generic filter, run as plain Python."""
    n = len(problem.x0)
    covariances = np.empty((len(problem.ys), n, n))
    condition = iterated_update if iteration else kalman.update
    return kalman.run(
        linearise, condition, iteration or 0.0, f, h, None, problem, covariances
    ), covariances


def linear(matrix):
    return lambda x, k, args: (matrix @ x, matrix)


@pytest.mark.parametrize(
    ("linearise", "rule"),
    [(kalman.taylor, None), (kalman.unscented, None), *((kalman.unscented, r) for r in STEP_RULES)],
)
def test_equals_the_kalman_filter_on_a_linear_model_with_process_noise(linearise, rule):
    ys, q = np.random.default_rng(0).normal(size=(40, 2)), np.array([[0.1, 0.2, 0.05]])
    problem = kalman.Problem(ys, np.ones(3), np.eye(3) + 0.3, q, np.array([[0.5, 0.1], [0.1, 0.3]]))
    iteration = rule and new_iteration(5, rule, 3, 2)
    states, covariances = filtered(linearise, problem, linear(F), linear(H), iteration)

    peer = KalmanFilter(3, 2)
    peer.x, peer.P, peer.F, peer.H = np.ones(3), problem.P0.copy(), F, H
    peer.Q, peer.R = np.diag(q[0]), problem.R
    means, spreads, _, _ = peer.batch_filter(ys, update_first=True)
    np.testing.assert_allclose(states, means, atol=1e-9)
    np.testing.assert_allclose(covariances, spreads, atol=1e-9)
    smoothed = smooth(linearise, linear(F), None, problem, states, covariances)
    np.testing.assert_allclose(smoothed, peer.rts_smoother(means, spreads)[0], atol=1e-9)


@pytest.mark.parametrize(
    ("linearise", "rule"),
    [(kalman.taylor, None), (kalman.unscented, None), (kalman.unscented, "mceho")],
)
def test_a_measurement_with_nan_is_predicted_over(linearise, rule):
    ys = np.random.default_rng(0).normal(size=(12, 2))
    ys[[0, 4, 5]] = np.nan
    ys[8, 1] = np.nan
    problem = kalman.Problem(ys, np.ones(3), np.eye(3), np.full((1, 3), 0.1), 0.5 * np.eye(2))
    iteration = rule and new_iteration(5, rule, 3, 2)
    states, covariances = filtered(linearise, problem, linear(F), linear(H), iteration)

    peer = KalmanFilter(3, 2)
    peer.x, peer.F, peer.H = np.ones(3), F, H
    peer.Q, peer.R = 0.1 * np.eye(3), problem.R
    for y, state, covariance in zip(ys, states, covariances, strict=True):
        peer.update(None if np.isnan(y).any() else y)
        np.testing.assert_allclose(state, peer.x, atol=1e-9)
        np.testing.assert_allclose(covariance, peer.P, atol=1e-9)
        peer.predict()


def test_covariance_stays_positive_definite_with_almost_no_noise():
    problem = kalman.Problem(
        np.zeros((1500, 2)), np.ones(3), np.eye(3), np.full((1, 3), 1e-12), 1e-18 * np.eye(2)
    )
    states, covariances = filtered(kalman.unscented, problem, linear(F), linear(H))
    assert np.isfinite(states).all()
    assert np.linalg.eigvalsh(covariances[3:]).min() > 0


@pytest.mark.parametrize("rule", ["backtracking", "eho", "mceho"])
def test_a_step_search_reaches_the_posterior_mode_where_full_steps_overshoot(rule):
    def arctan(x, k, args):
        return np.arctan(x), [1 / (1 + x**2)]

    problem = kalman.Problem(
        np.zeros((1, 1)), np.array([3.0]), np.eye(1), np.zeros((1, 1)), 1e-6 * np.eye(1)
    )

    def mode(rule):
        iteration = new_iteration(6, rule, 1, 1)
        return filtered(kalman.taylor, problem, linear(np.eye(1)), arctan, iteration)[0].item()

    assert abs(mode(rule)) < 0.01
    assert abs(mode("full")) > 1
