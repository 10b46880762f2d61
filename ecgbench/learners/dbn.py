"""A deep belief network: stacked RBMs, then back-propagation."""

from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Interval

from ecgbench.jit import inner, vectorised
from ecgbench.learners.backprop import MLP, Layers, activate
from ecgbench.learners.padded import ALWAYS_ON, multiply, pad, sigmoid_layer, units
from ecgbench.types import Count, Floats, Ints, Positive

INITIAL_STD = 0.1  # of the weights: small, so that no unit starts saturated


class Workspace(NamedTuple):
    """The padded matrices of an RBM."""

    up: Floats  # the weights from the visible units to the hidden ones
    down: Floats  # their transpose
    data: Floats
    probabilities: Floats
    states: Floats
    reconstruction: Floats


@inner
def _update(rbm: Workspace, visible: Floats, hidden: Floats, batch: int, rate: float) -> None:
    """Add rate · visibleᵀ hidden to the weights. It overwrites `hidden`."""
    flat = hidden.reshape(-1)
    for i in range(len(flat)):
        flat[i] *= rate
    multiply(rbm.up, visible.T, hidden, batch, True)
    multiply(rbm.down, hidden.T, visible, batch, True)


@partial(vectorised, _nrt=False)
def _epoch(
    rbm: Workspace, X: Floats, order: Ints, uniform_draws: Floats, batch: int, rate: float
) -> None:
    visible, hidden = X.shape[1], uniform_draws.shape[1]
    for start in range(0, len(X) - batch + 1, batch):
        for b in range(batch):
            for i in range(visible):
                rbm.data[b, i] = X[order[start + b], i]
        sigmoid_layer(rbm.probabilities, rbm.data, rbm.up, visible + 1, batch)
        for b in range(batch):
            for j in range(hidden):
                rbm.states[b, j] = uniform_draws[start + b, j] < rbm.probabilities[b, j]
            rbm.states[b, hidden] = 1
        sigmoid_layer(rbm.reconstruction, rbm.states, rbm.down, hidden + 1, batch)
        sigmoid_layer(rbm.states, rbm.reconstruction, rbm.up, visible + 1, batch)
        _update(rbm, rbm.data, rbm.probabilities, batch, rate / batch)
        _update(rbm, rbm.reconstruction, rbm.states, batch, -rate / batch)


def contrastive_divergence(
    weights: Floats, X: Floats, epochs: int, batch: int, rate: float, rng: np.random.Generator
) -> None:
    """Train an RBM by CD-1, in place.

    weights: (visible + 1, hidden + 1), with the biases in the last row and column.
    """
    visible, hidden = X.shape[1], weights.shape[1] - 1
    up = pad(weights[:, :-1])
    up[:visible, hidden], up[visible:, hidden] = weights[:-1, -1], ALWAYS_ON
    sizes = visible, hidden, hidden, visible
    rbm = Workspace(up, up.T.copy(), *(units(batch, size) for size in sizes))
    for _ in range(epochs):
        order = rng.permutation(len(X))
        _epoch(rbm, X, order, rng.random((len(X), hidden), np.float32), batch, rate)
    weights[:, :-1], weights[:-1, -1] = up[: visible + 1, :hidden], up[:visible, hidden]


class DBN(MLP):
    """An `MLP` whose hidden layers are first trained as restricted Boltzmann machines (RBMs).

    Each RBM learns the layer below, with no momentum. The defaults are the α-β paper's, apart
    from the layer's size and the rates, which it does not fix.

    Parameters
    ----------
    pretraining_epochs : int
        Passes of contrastive divergence. 0 leaves the small random start.
    pretraining_rate : float
        Their learning rate.
    hidden, epochs, learning_rate, batch_size, random_state
        As for `MLP`.

    Attributes
    ----------
    loss_curve_ : ndarray of shape (epochs,)
        The mean squared error during each epoch of back-propagation, in the target's unit squared.

    References
    ----------
    Hinton, Osindero and Teh (2006), "A fast learning algorithm for deep belief nets", Neural
    Computation 18(7).

    Examples
    --------
    >>> X = np.linspace(0, 3, 200)[:, None]
    >>> y = np.sin(X[:, 0])
    >>> DBN().fit(X, y).score(X, y) > 0.9
    True
    """

    def __init__(
        self,
        hidden: Layers = (10,),
        pretraining_epochs: Annotated[int, Interval(ge=0, le=100_000)] = 300,
        pretraining_rate: Positive = 0.05,
        epochs: Count = 300,
        learning_rate: Positive = 0.1,
        batch_size: Count = 12,
        random_state: int | None = 0,
    ) -> None:
        super().__init__(hidden, epochs, learning_rate, batch_size, random_state)
        self.pretraining_epochs = pretraining_epochs
        self.pretraining_rate = pretraining_rate

    def _initial_layers(self, X: Floats, outputs: int, rng: np.random.Generator) -> list[Floats]:
        layers = []
        batch = min(self.batch_size, len(X))
        rate = float(self.pretraining_rate)
        for size in self.hidden:
            rbm = rng.normal(0, INITIAL_STD, (X.shape[1] + 1, size + 1))
            contrastive_divergence(rbm, X, self.pretraining_epochs, batch, rate, rng)
            layers.append(rbm[:, :-1].copy())
            X = activate(layers[-1], X, True)
        return [*layers, rng.normal(0, INITIAL_STD, (X.shape[1] + 1, outputs))]
