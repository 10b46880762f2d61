"""A Wiener-Hammerstein model: a filter, a static curve, and a second filter.

It starts from a linear model, whose poles and zeros are shared out between the two filters in
every way (Sjöberg, Lauwers and Schoukens 2012, Control Engineering Practice 20(11)). With all
on one side it is a Wiener or a Hammerstein model.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import lfilter

from ecgbench.learners.dynamics import growth
from ecgbench.learners.dynamics.lags import Signals, delayed
from ecgbench.learners.dynamics.noise import whiten
from ecgbench.learners.dynamics.output_error import (
    STATE_STD,
    Differentiable,
    PlantData,
    Prior,
    minimise,
    solve,
    squared_error,
)
from ecgbench.learners.dynamics.sugeno import Sugeno
from ecgbench.types import Floats

MAX_ORDER = 4  # of the linear model, which then has 2⁸ splits at most
SPLIT_SAMPLES = 1500
FINALISTS = 3  # splits that are trained a little
KNOTS = (3, 6, 10, 15, 20, 25)  # of the piecewise-linear curve, as it is refined


def _basis(x: Floats, knots: Floats) -> Floats:
    return np.concatenate([[np.ones(len(x)), x], np.abs(x - knots[:, None])])


def _derivatives(signal: Floats, result: Floats, b: Floats, a: Floats) -> tuple[Floats, Floats]:
    """Return those of a filter's result by its state, and by its coefficients, each as rows."""
    order, samples = max(len(a), len(b)) - 1, len(signal)
    padded = np.zeros((3, order + samples))
    padded[0, order], padded[1, order:], padded[2, order:] = 1, signal, -result
    state, top, bottom = sliding_window_view(lfilter([1], a, padded), samples, axis=1)[:, ::-1]
    return state[:order], np.concatenate([top[: len(b)], bottom[1 : len(a)]])


@dataclass(frozen=True)
class Blocks(Differentiable):
    """x = B₁/A₁ u and y = B₂/A₂ f(x). Each filter's state is added to its first inputs."""

    orders: tuple[int, int, int, int]  # of B₁, A₁, B₂ and A₂
    delay: int
    knots: Floats

    @property
    def states(self) -> int:
        return max(self.orders[:2]) + max(self.orders[2:])

    @property
    def memory(self) -> int:
        return self.states + self.delay

    def parts(self) -> list[Floats]:
        """Return the two states, B₁, A₁, B₂, A₂ and the curve's weights."""
        b1, a1, b2, a2 = self.orders
        sizes = [max(b1, a1), max(b2, a2), b1 + 1, a1, b2 + 1, a2]
        parts = [self.parameters[i:j] for i, j in pairwise([0, *accumulate(sizes), None])]
        return [np.append(1, part) if i in (3, 5) else part for i, part in enumerate(parts)]

    def run(self, u: Floats, jacobian: bool = False) -> tuple[Floats, Floats]:
        state1, state2, b1, a1, b2, a2, weights = self.parts()
        drive = delayed(u[:, 0], self.delay)
        x = lfilter(b1, a1, drive, zi=state1)[0]
        basis = _basis(x, self.knots)
        y = lfilter(b2, a2, weights @ basis, zi=state2)[0]
        if not jacobian:
            return y, np.empty((0, 0))
        slope = weights[1] + weights[2:] @ np.sign(x - self.knots[:, None])
        first = [lfilter(b2, a2, slope * rows) for rows in _derivatives(drive, x, b1, a1)]
        second = _derivatives(weights @ basis, y, b2, a2)
        J = np.concatenate([first[0], second[0], first[1], second[1], lfilter(b2, a2, basis)])
        return y, J.T

    def steady_state(self, output: float) -> Floats:
        return np.zeros(self.states)

    def prior(self) -> Prior:
        mean, std = self.parameters.copy(), np.full(len(self.parameters), np.inf)
        std[: self.states] = STATE_STD
        mean[-len(self.knots) :], std[-len(self.knots) :] = 0, np.nan
        return Prior(mean, std)

    def with_knots(self, count: int, record: PlantData) -> "Blocks":
        """Fit the curve anew by least squares, with knots at quantiles of its input."""
        state1, state2, b1, a1, b2, a2, old = self.parts()
        x = lfilter(b1, a1, delayed(record.u[:, 0], self.delay), zi=state1)[0]
        knots = np.sort(x)[(2 * np.arange(count) + 1) * len(x) // (2 * count)]
        X = whiten(lfilter(b2, a2, _basis(x, knots)).T[self.delay :], self.taps)
        target = (record.y - lfilter(b2, a2, 0 * x, zi=state2)[0])[self.delay :]
        weights = solve(X.T @ X, X.T @ whiten(target, self.taps))
        return replace(
            self, parameters=np.r_[self.parameters[: -len(old)], weights], knots=knots, spread=0
        )

    def enlarge(self) -> "Blocks":
        """Keep the function, but add a spare pole and zero to each filter, and cut dead time."""
        *grown, weights = self.parts()
        state1, state2, b1, a1, b2, a2 = (np.r_[part, 0] for part in grown)
        if self.delay:
            b1 = np.r_[0, b1]
        orders = len(b1) - 1, len(a1) - 1, len(b2) - 1, len(a2) - 1
        state1 = np.pad(state1, (0, max(orders[:2]) - len(state1)))
        parameters = np.r_[state1, state2, b1, a1[1:], b2, a2[1:], weights]
        return replace(self, parameters=parameters, orders=orders, delay=max(self.delay - 1, 0))

    def rules(self, signals: Signals) -> list[str]:
        _, _, b1, a1, b2, a2, weights = (part.round(8).tolist() for part in self.parts())
        bends = "".join(
            f" {w:+.8g} |x {-k:+.8g}|" for w, k in zip(weights[2:], self.knots, strict=True)
        )
        return [
            "u and y are standardised; a filter is (numerator, denominator) in powers of 1/z",
            f"x = filter({b1}, {a1}) of u(k-{self.delay})",
            f"f = {weights[0]:.8g} {weights[1]:+.8g} x{bends}",
            f"y = filter({b2}, {a2}) of f",
        ]


def _factorisations(coefficients: Floats) -> list[tuple[Floats, Floats]]:
    """Return every way to write a polynomial as two real ones, up to a gain."""
    roots = [r for r in np.roots(coefficients) if r.imag >= 0]
    factors = [np.poly([r, r.conjugate()] if r.imag else [r]).real for r in roots]
    splits: list[tuple[Floats, Floats]] = []
    for sides in product((0, 1), repeat=len(factors)):
        pair = [np.ones(1), np.ones(1)]
        for side, factor in zip(sides, factors, strict=True):
            pair[side] = np.convolve(pair[side], factor / np.linalg.norm(factor))
        splits.append((pair[0], pair[1]))
    return splits


def _splits(record: PlantData, start: Sugeno) -> Iterator[Blocks]:
    shared, lags = start.shared, start.lags
    zeros = _factorisations(shared[lags.outputs : -1])
    for (b1, b2), (a1, a2) in product(zeros, _factorisations(np.r_[1, -shared[: lags.outputs]])):
        # A spare zero in each filter lets training move one that the split misplaced.
        b1, b2, a1, a2 = np.r_[b1, 0], np.r_[b2, 0], a1 / a1[0], a2 / a2[0]
        b1, b2 = (b / lfilter(b, a, record.u[:, 0]).std() for b, a in ((b1, a1), (b2, a2)))
        orders = len(b1) - 1, len(a1) - 1, len(b2) - 1, len(a2) - 1
        state = np.zeros(max(orders[:2]) + max(orders[2:]))
        parameters = np.r_[state, b1, a1[1:], b2, a2[1:], 0, 1]
        yield Blocks(parameters, orders, lags.delays[0], np.empty(0))


def wiener_hammerstein(record: PlantData, start: Sugeno) -> Iterator[Blocks]:
    """Yield models with ever finer curves and longer filters, for one input."""
    lags = start.lags
    if len(lags.delays) > 1 or not lags.outputs or max(lags.outputs, lags.inputs - 1) > MAX_ORDER:
        return
    short = record.part(slice(SPLIT_SAMPLES))
    starts = [split.with_knots(KNOTS[0], short) for split in _splits(short, start)]
    starts.sort(key=lambda model: squared_error(model, short))
    finalists = (minimise(model, short, 5) for model in starts[:FINALISTS])
    model = min(finalists, key=lambda model: squared_error(model, short))
    for count in KNOTS:
        if np.isfinite(squared_error(model, record)):
            model = minimise(model.with_knots(count, record), record, growth.ITERATIONS)
            yield model
            model = model.enlarge()
