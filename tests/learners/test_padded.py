import numpy as np
import pytest
from scipy.special import expit

from ecgbench.learners import backprop
from ecgbench.learners.dbn import contrastive_divergence


def with_ones(X):
    return np.c_[X, np.ones(len(X))]


# Sizes at, below and above a whole vector, with and without the bias.
@pytest.mark.parametrize("sizes", [(1, 1, 1, 1), (7, 8, 7, 8), (8, 7, 17, 3), (16, 9, 15, 9)])
@pytest.mark.parametrize("samples", [1, 4, 9])
def test_descent_equals_the_textbooks(sizes, samples):
    rng = np.random.default_rng(0)
    X, Y = rng.random((samples, sizes[0])), rng.random((samples, sizes[-1]))
    layers = [rng.normal(size=(sizes[n] + 1, sizes[n + 1])) for n in range(3)]
    plain = [layer.copy() for layer in layers]
    for _ in range(20):
        inputs = [with_ones(X)]
        for layer in plain[:-1]:
            inputs.append(with_ones(expit(inputs[-1] @ layer)))
        errors = inputs[-1] @ plain[-1] - Y
        loss = np.mean(errors**2)
        for layer, below in zip(plain[::-1], inputs[::-1], strict=True):
            gradient = below.T @ errors / samples
            errors = (errors @ layer.T * below * (1 - below))[:, :-1]
            layer -= 0.1 * gradient
    assert backprop.descend(layers, X, Y, samples, 0.1, 20, 0)[-1] == pytest.approx(loss)
    for ours, theirs in zip(layers, plain, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-8)


@pytest.mark.parametrize(("visible", "hidden"), [(1, 1), (7, 8), (8, 7), (3, 17)])
def test_contrastive_divergence_equals_the_textbooks(visible, hidden):
    rng = np.random.default_rng(0)
    X, rbm = rng.random((9, visible)), rng.normal(size=(visible + 1, hidden + 1))
    plain, draws = rbm.copy(), np.random.default_rng(1)
    for _ in range(20):
        data = with_ones(X[draws.permutation(9)])
        likely = expit(data @ plain[:, :-1])
        states = draws.random((9, hidden), np.float32) < likely
        again = with_ones(expit(with_ones(states) @ plain[:-1].T))
        plain += (
            0.1
            / 9
            * (data.T @ with_ones(likely) - again.T @ with_ones(expit(again @ plain[:, :-1])))
        )
    contrastive_divergence(rbm, X, 20, 9, 0.1, np.random.default_rng(1))
    np.testing.assert_allclose(rbm, plain, atol=1e-8)
