import numpy as np
from sklearn.metrics.pairwise import rbf_kernel

from ecgbench.filters import klms

X = np.random.default_rng(0).uniform(-2, 2, (400, 1))


def test_weights_solve_the_triangular_system_that_klms_unrolls():
    dictionary = klms.train(X, np.sin(X), 0.5, 0.4, 0.0, 0.0)
    gram = rbf_kernel(X, gamma=1 / (2 * 0.5**2))
    expected = np.linalg.solve(np.eye(len(X)) / 0.4 + np.tril(gram, -1), np.sin(X))
    np.testing.assert_allclose(dictionary.weights, expected, atol=1e-10)
    np.testing.assert_allclose(klms.predict(dictionary, X), gram @ expected, atol=1e-10)


def test_novelty_criterion_keeps_centres_apart():
    centres = klms.train(X, np.sin(X), 0.5, 0.4, 0.1, 0.0).centres
    assert 20 < len(centres) <= 41
    assert np.diff(np.sort(centres[:, 0])).min() >= 0.1


def test_tracking_predicts_each_sample_from_those_before_it():
    past = np.tril(rbf_kernel(X, gamma=1 / (2 * 0.5**2)), -1)
    weights = np.linalg.solve(np.eye(len(X)) / 0.4 + past, np.sin(X))
    np.testing.assert_allclose(klms.track(X, np.sin(X), 0.5, 0.4, 0.0), past @ weights, atol=1e-10)


def test_a_repeated_input_goes_on_teaching_its_centre_and_nan_teaches_nothing():
    inputs, labels = np.zeros((6, 1)), np.ones((6, 1))
    labels[1] = inputs[4] = np.nan
    predictions = klms.track(inputs, labels, 1.0, 0.5, 0.1)
    assert predictions[:, 0].tolist() == [0, 0.5, 0.5, 0.75, 0.75, 0.875]
