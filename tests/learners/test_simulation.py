import numpy as np
from scipy.signal import lfilter
from sklearn.linear_model import LinearRegression

from ecgbench.learners.simulation import RepeatLast, free_run, model_reference_control, one_step


def linear(coefficients):
    X = np.random.default_rng(0).normal(size=(20, len(coefficients)))
    return LinearRegression().fit(X, X @ coefficients)


def test_a_linear_model_runs_freely_as_its_recursive_filter():
    u, known = np.random.default_rng(1).normal(size=(2, 50))
    X = np.c_[np.full((50, 2), np.nan), u]
    X[0, :2] = 0
    outputs = free_run(linear([0.5, -0.3, 2]), X, 2, known, limit=100)
    np.testing.assert_allclose(outputs, lfilter([1], [1, -0.5, 0.3], 2 * u + known), atol=1e-9)


def test_a_free_run_is_infinite_from_where_it_diverges():
    outputs = free_run(linear([2]), np.ones((5, 1)), 1, np.zeros(5), limit=10)
    np.testing.assert_allclose(outputs, [2, 4, 8, np.inf, np.inf])


def test_the_model_error_feeds_back_into_the_controlled_plant():
    outputs = model_reference_control(lambda y0, y1: 0.1 * y1, lambda y: 0.3 * y[0], 25, 60, 100)
    sine = np.sin(2 * np.pi * np.arange(1, 61) / 25)
    np.testing.assert_allclose(outputs[:, 0], lfilter([1], [1, -0.6, -0.2], sine), atol=1e-9)
    np.testing.assert_allclose(outputs[:, 1], lfilter([1], [1, -0.3, -0.3], sine), atol=1e-9)


def test_an_unstable_loop_ends_infinite_and_leaves_the_reference_alone():
    outputs = model_reference_control(lambda y0, y1: 3 * y0, one_step(RepeatLast()), 25, 60, 100)
    assert np.isfinite(outputs[:, 0]).all()
    assert np.isposinf(outputs[20:, 1]).all()
