import numpy as np
import pytest
from scipy.signal import lfilter, lfiltic
from scipy.stats import norm

from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.sugeno import Sugeno

U = np.random.default_rng(0).uniform(-1, 1, (50, 1))


def test_without_modules_it_is_a_linear_filter():
    # The latest output first: the state is in order of time, and the weights go back in time.
    model = Sugeno(np.array([0.3, -0.2, 1.2, -0.5, 0.7, 0]), Lags(2, 1, (0,)), np.empty((0, 4)))
    b, a = [0.7], [1, -1.2, 0.5]
    expected = lfilter(b, a, U[:, 0], zi=lfiltic(b, a, [-0.2, 0.3]))[0]
    np.testing.assert_allclose(model.run(U)[0], expected)


@pytest.mark.parametrize("polynomial", [False, True])
def test_a_module_follows_its_equation_and_the_limits(polynomial):
    rng = np.random.default_rng(1)
    shared, premise = rng.normal(0, 0.4, 3), rng.normal(size=3)
    rules = rng.normal(0, 0.3, (2 if polynomial else 3, 3))
    y = [0.1]
    for u in U[:, 0]:
        x = np.array([y[-1], u, 1])
        z = premise @ x
        memberships = norm.pdf(z, [-1, 0, 1], 0.45)
        weights = [z, z**2] if polynomial else memberships / memberships.sum()
        y.append(np.clip(shared @ x + weights @ rules @ x, -0.3, 0.3))
    parameters = np.r_[y[0], shared, premise, rules.ravel()]
    model = Sugeno(parameters, Lags(1, 1, (0,)), premise[None], polynomial, (-0.3, 0.3))
    assert 0 < np.mean(np.abs(y) == 0.3) < 0.8
    np.testing.assert_allclose(model.run(U)[0], y[1:])


def test_a_cubic_module_of_a_fuzzy_model_is_a_polynomial_one():
    parameters, premises = np.random.default_rng(2).normal(0, 0.3, 16), np.zeros((1, 3))
    mixed = Sugeno(parameters, Lags(1, 1, (0,)), premises, cubics=1)
    polynomial = Sugeno(parameters[:-3], Lags(1, 1, (0,)), premises, polynomial=True)
    np.testing.assert_allclose(mixed.run(U)[0], polynomial.run(U)[0])


def test_a_new_module_changes_nothing_however_far_out_its_premise_is():
    model = Sugeno(np.array([0.1, 0.5, 1, 0]), Lags(1, 1, (0,)), np.empty((0, 3)))
    np.testing.assert_allclose(model.with_module(np.full(3, 1e6)).run(U)[0], model.run(U)[0])
