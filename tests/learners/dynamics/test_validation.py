import numpy as np

from ecgbench.learners.dynamics import growth
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.noise import WHITE
from ecgbench.learners.dynamics.output_error import PlantData
from ecgbench.learners.dynamics.validation import Errors


def test_for_a_model_without_feedback_held_out_errors_are_those_of_fitting_again():
    u, noise = np.random.default_rng(0).normal(size=(2, 201))
    u[100] = 9
    y = 0.3 * u + 0.02 * u**2 + 0.1 * noise
    X, target = np.c_[u[1:], u[:-1], np.ones(200)], y[1:]

    def without(rows):
        weights = np.linalg.lstsq(np.delete(X, rows, 0), np.delete(target, rows))[0]
        return (target - X @ weights)[rows]

    errors = growth.arx(PlantData(u[:, None], y), Lags(0, 2, (0,)), 1)[1]
    blocks = [without(rows) for rows in np.split(np.arange(200), 10)]
    np.testing.assert_allclose(errors.held_out, np.concatenate(blocks), atol=1e-8)
    np.testing.assert_allclose(errors.peaks, without(np.arange(89, 109)), atol=1e-8)


def test_one_wild_block_does_not_rule_out_a_model_that_is_better_in_the_others():
    errors = np.random.default_rng(0).normal(size=200)
    wild = np.r_[1e3 * errors[:20], errors[20:]]
    better = Errors(errors / 2, wild / 2, errors[:20] / 2, 5, WHITE)
    assert better.loss(WHITE) < Errors(errors, errors, errors[:20], 5, WHITE).loss(WHITE)
