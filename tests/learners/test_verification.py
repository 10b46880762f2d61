import numpy as np
import pytest
from scipy.stats import norm

from ecgbench.learners.verification import equal_error_rate


def test_gaussian_scores_give_the_textbook_rate():
    rng = np.random.default_rng(0)
    truth = rng.integers(5, size=20_000)
    rates = equal_error_rate(rng.normal(size=(len(truth), 5)) + 2 * np.eye(5)[truth], truth)
    assert rates.per_probe.mean() == pytest.approx(norm.cdf(-1), abs=0.005)
    true_accepts = np.interp(0.05, rates.false_accept_rates, rates.true_accept_rates)
    assert true_accepts == pytest.approx(norm.sf(norm.isf(0.05) - 2), abs=0.015)


def test_each_person_weighs_the_same():
    truth = np.array([0, 0, 0, 0, 1])
    scores = np.array([[4.0, -4], [3, -3], [2, -2], [-1, 1], [-5, 5]])
    rates = equal_error_rate(scores, truth)
    assert rates.per_probe.tolist() == [0, 0, 0, 1, 0]
    # The one wrong probe is a quarter of one of the two people.
    assert np.minimum(1 - rates.false_accept_rates, rates.true_accept_rates).max() == 7 / 8
