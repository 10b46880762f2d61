"""Sigmoid layers with a linear output, trained by compiled back-propagation."""

import math
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Interval, Len
from sklearn.base import MultiOutputMixin

from ecgbench.jit import compiled, inner, vectorised
from ecgbench.learners.base import ScaledRegressor
from ecgbench.learners.padded import multiply, pad, sigmoid_layer, units
from ecgbench.types import Count, Floats, Ints, Positive

Layers = Annotated[tuple[Annotated[int, Interval(ge=1, le=2048)], ...], Len(1, 20)]

HIDDEN_GAIN = 4  # on Glorot's range, as the sigmoid's slope at 0 is 1/4
OUTPUT_GAIN = 0.5  # so that the first predictions are small
MIDPOINTS = (0.2, 0.8)  # each unit starts with its steepest point in this part of [0, 1]


@compiled
def activate(layer: Floats, X: Floats, sigmoid: bool) -> Floats:
    """Return the outputs of a layer, which is (inputs + 1, outputs) with its biases last."""
    outputs = np.dot(X, layer[:-1])
    for row in range(len(X)):
        for j in range(layer.shape[1]):
            total = outputs[row, j] + layer[-1, j]
            outputs[row, j] = 1 / (1 + math.exp(-total)) if sigmoid else total
    return outputs


def forward(layers: list[Floats], X: Floats) -> Floats:
    """Return the outputs of sigmoid layers and a last, linear one."""
    for layer in layers[:-1]:
        X = activate(layer, X, True)
    return activate(layers[-1], X, False)


class Workspace(NamedTuple):
    """Padded matrices, one of each for every layer."""

    weights: tuple[Floats, ...]
    transposed: tuple[Floats, ...]  # the same weights, as the errors pass them
    inputs: tuple[Floats, ...]
    steps: tuple[Floats, ...]  # −rate · ∂error / ∂(each unit's sum)
    terms: tuple[int, ...]  # the inputs, the bias included


@inner
def _epoch(net: Workspace, X: Floats, Y: Floats, order: Ints, batch: int, rate: float) -> float:
    """Take a step for each batch; return the sum of the squared errors."""
    last, squares = len(net.weights) - 1, 0.0
    for start in range(0, len(X) - batch + 1, batch):
        for b in range(batch):
            for i in range(X.shape[1]):
                net.inputs[0][b, i] = X[order[start + b], i]
        for n in range(last):
            sigmoid_layer(net.inputs[n + 1], net.inputs[n], net.weights[n], net.terms[n], batch)
        steps, terms = net.steps[last], Y.shape[1]
        multiply(steps, net.inputs[last], net.weights[last], net.terms[last], False)
        for b in range(batch):
            for j in range(terms):
                error = steps[b, j] - Y[order[start + b], j]
                squares += error**2
                steps[b, j] = -rate / batch * error
        for n in range(last, 0, -1):
            steps, inputs, below = net.steps[n], net.inputs[n], net.steps[n - 1]
            multiply(below, steps, net.transposed[n], terms, False)
            flat, output = below.reshape(-1), inputs.reshape(-1)
            for i in range(batch * below.shape[1]):
                flat[i] *= output[i] * (1 - output[i])
            multiply(net.weights[n], inputs.T, steps, batch, True)
            multiply(net.transposed[n], steps.T, inputs, batch, True)
            terms = net.terms[n] - 1
        multiply(net.weights[0], net.inputs[0].T, net.steps[0], batch, True)
    return squares


@vectorised
def _epochs(
    net: Workspace, X: Floats, Y: Floats, batch: int, rate: float, epochs: int, seed: int
) -> Floats:
    np.random.seed(seed)  # noqa: NPY002  numba's own generator
    order, squares = np.arange(len(X)), np.empty(epochs)
    for epoch in range(epochs):
        np.random.shuffle(order)  # noqa: NPY002
        squares[epoch] = _epoch(net, X, Y, order, batch, rate)
    return squares


def descend(
    layers: list[Floats], X: Floats, Y: Floats, batch: int, rate: float, epochs: int, seed: int
) -> Floats:
    """Train the layers in place; return the mean squared error of each epoch."""
    weights = [pad(layer) for layer in layers]
    weights[-1][:, Y.shape[1] :] = 0  # a linear layer's padding has no error only if it is off
    net = Workspace(
        weights=tuple(weights),
        transposed=tuple(padded.T.copy() for padded in weights),
        inputs=tuple(units(batch, len(layer) - 1) for layer in layers),
        steps=tuple(units(batch, layer.shape[1]) for layer in layers),
        terms=tuple(map(len, layers)),
    )
    squares = _epochs(net, X, Y, batch, rate, epochs, seed)
    for layer, padded in zip(layers, weights, strict=True):
        layer[:] = padded[: len(layer), : layer.shape[1]]
    return squares / (len(X) // batch * batch * Y.shape[1])


class MLP(MultiOutputMixin, ScaledRegressor):
    """Sigmoid layers and a linear output, trained by gradient descent on half the squared error.

    Parameters
    ----------
    hidden : tuple of int
        The size of each hidden layer.
    epochs : int
        Passes over the data, each in a new order.
    learning_rate : float
        For inputs in [0, 1] and targets of unit variance, to which the data is scaled. Layers of
        hundreds of units need a lower one.
    batch_size : int
        Samples for each step. An epoch leaves out its last, incomplete batch.
    random_state : int or None
        Seeds the initial weights and the orders.

    Attributes
    ----------
    loss_curve_ : ndarray of shape (epochs,)
        The mean squared error during each epoch, in the target's unit squared.
    iteration_cost_ : int
        The multiplications in one epoch, to leading order.

    References
    ----------
    Rumelhart, Hinton and Williams (1986), "Learning representations by back-propagating errors",
    Nature 323.

    Examples
    --------
    >>> X = np.linspace(0, 3, 200)[:, None]
    >>> y = np.sin(X[:, 0])
    >>> MLP().fit(X, y).score(X, y) > 0.9
    True
    """

    def __init__(
        self,
        hidden: Layers = (20, 10),
        epochs: Count = 300,
        learning_rate: Positive = 0.1,
        batch_size: Count = 12,
        random_state: int | None = 0,
    ) -> None:
        self.hidden = hidden
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.random_state = random_state

    def _initial_layers(self, X: Floats, outputs: int, rng: np.random.Generator) -> list[Floats]:
        """Draw Glorot's weights, with biases that put the middle of [0, 1] on the slope."""
        layers = []
        for n, (fan_in, fan_out) in enumerate(pairwise([X.shape[1], *self.hidden, outputs])):
            gain = HIDDEN_GAIN if n < len(self.hidden) else OUTPUT_GAIN
            weights = gain * np.sqrt(6 / (fan_in + fan_out)) * rng.uniform(-1, 1, (fan_in, fan_out))
            biases = -(weights * rng.uniform(*MIDPOINTS, weights.shape)).sum(axis=0)
            layers.append(np.vstack([weights, biases]))
        return layers

    def _fit(self, X: Floats, Y: Floats) -> None:
        rng = np.random.default_rng(self.random_state)
        batch = min(self.batch_size, len(X))
        self.layers_ = self._initial_layers(X, Y.shape[1], rng)
        seed = int(rng.integers(2**31))
        rate = float(self.learning_rate)
        curve = descend(self.layers_, X, Y, batch, rate, self.epochs, seed)
        self.loss_curve_ = curve * np.mean(self.targets_.scale_**2)
        self.n_iter_ = self.epochs
        # Each weight takes part in the output, the error sent back, its gradient and each step.
        weights = sum(layer.size for layer in self.layers_)
        self.iteration_cost_ = len(X) // batch * (3 * batch + 1) * weights

    def _predict(self, X: Floats) -> Floats:
        return forward(self.layers_, X)
