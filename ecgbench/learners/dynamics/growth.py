"""A linear output-error model, and the fuzzy models that grow from it a module at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.signal import lfilter

from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.noise import NOISE_FLOOR, innovation
from ecgbench.learners.dynamics.output_error import (
    STATE_WINDOW,
    PlantData,
    minimise,
    solve,
    squared_error,
)
from ecgbench.learners.dynamics.sugeno import Sugeno
from ecgbench.learners.dynamics.validation import Errors, validate
from ecgbench.types import Floats

PREFILTER_ROUNDS = 5
MAX_POLE = 0.9995  # where a starting model's unstable poles are moved to
UNSTABLE_POLE = 1.00001  # past this it is no integrator that rounding has moved
ITERATIONS = 20
SCREENING_ITERATIONS = 1  # for each premise that might come next
PREMISE_LAGS = 3  # the latest samples of each signal, from which premises start
PREMISE_SPAN = (0.02, 0.98)  # the quantiles of a premise that the outer sets start at
SATURATION_BAND = 1e-4  # of the output's range
SATURATED_SHARE = 0.03  # of the samples, which must lie within that band of an extreme
MAX_MODULES = 6
MAX_PARAMETERS = 450


def _stabilise(feedback: Floats) -> Floats:
    """Return the denominator 1 − Σ feedback q⁻ⁱ, with its poles inside the unit circle."""
    poles = np.roots(np.r_[1, -feedback])
    radii = np.abs(poles).clip(1e-12)
    return np.poly(poles / radii * np.minimum(radii, 1 / radii).clip(0, MAX_POLE)).real


def _is_stable(feedback: Floats) -> bool:
    return bool(np.all(np.abs(np.roots(np.r_[1, -feedback])) <= UNSTABLE_POLE))


def _model(record: PlantData, lags: Lags, shared: Floats) -> Sugeno:
    """Return a linear model with the initial state that fits best."""
    model = Sugeno(np.r_[np.zeros(lags.outputs), shared], lags, np.empty((0, lags.size + 1)))
    u, y = record.part(slice(max(STATE_WINDOW, 4 * lags.memory)))
    outputs, J = model.run(u, jacobian=True)
    J, errors = J[model.unexplained :, : lags.outputs], (y - outputs)[model.unexplained :]
    state = solve(J.T @ J, J.T @ errors) if lags.outputs else np.empty(0)
    noise = float(np.mean((errors - J @ state) ** 2)) + NOISE_FLOOR
    return replace(model, parameters=np.r_[state, shared], noise=noise)


def _least_squares(X: Floats, target: Floats, n: int) -> Floats:
    """Return weights, of which the first n are those of past outputs, and make a stable filter."""
    weights = solve(X.T @ X, X.T @ target)
    if not _is_stable(weights[:n]):
        weights[:n] = -_stabilise(weights[:n])[1:]
        rest = X[:, n:]
        weights[n:] = solve(rest.T @ rest, rest.T @ (target - X[:, :n] @ weights[:n]))
    return weights


def arx(record: PlantData, lags: Lags, first: int) -> tuple[Sugeno, Errors]:
    """Fit least squares one step ahead. Return the model and its errors from `first` on."""
    u, y = record
    X, target = np.c_[lags.regressors(u, y), np.ones(len(y))][lags.memory :], y[lags.memory :]
    shared = _least_squares(X, target, lags.order)
    residuals = target - X @ shared
    noise = float(np.mean(residuals**2)) + NOISE_FLOOR
    taps = (1.0, *(-shared[: lags.outputs]).tolist())  # its noise passes through its own poles
    model = replace(_model(record, lags, shared), noise=noise, taps=taps)
    return model, validate(model, record, first, (X, residuals))


def linear(record: PlantData, lags: Lags) -> Sugeno:
    """Fit a Box-Jenkins model from ARX or its Steiglitz-McBride iterate, whichever is better."""
    u, y = record
    # A constant, and impulses that stand for the unknown past.
    extras = np.c_[np.ones(len(y)), np.eye(len(y), lags.outputs, -lags.memory)][lags.memory :]
    denominator, iterates = np.ones(1), []
    for _ in range(PREFILTER_ROUNDS):
        seen = lfilter([1], denominator, np.c_[y, u], axis=0)
        X = lags.regressors(seen[:, 1:], seen[:, 0])[lags.memory :]
        X = np.c_[X, lfilter([1], denominator, extras, axis=0)]
        iterates.append(_least_squares(X, seen[lags.memory :, 0], lags.order)[: lags.size + 1])
        denominator = np.r_[1, -iterates[-1][: lags.outputs]]
    starts = (_model(record, lags, each) for each in (iterates[0], iterates[-1]))
    start = min(starts, key=lambda each: innovation((y - each.run(u)[0])[lags.memory :]))
    trained = minimise(start, record, ITERATIONS)
    # On a short record a growing mode can fit the noise, and validation between blocks misses it.
    return trained if _is_stable(trained.shared[: lags.order]) else start


def _limits(y: Floats) -> tuple[float, float]:
    """Return the levels at which the output saturates, as that of an overflowing tank does."""
    reach = SATURATION_BAND * np.ptp(y)
    low, high = (
        float(end) if np.mean(np.abs(y - end) <= reach) >= SATURATED_SHARE else none
        for end, none in ((y.min(), -np.inf), (y.max(), np.inf))
    )
    return low, high


def _premises(model: Sugeno, record: PlantData) -> Iterator[Floats]:
    """Yield each signal's latest samples, and the output's rate of change, scaled to span ±1."""
    lags, axes = model.lags, np.eye(model.lags.size)
    directions = list(axes[: min(lags.outputs, PREMISE_LAGS)])
    if lags.outputs > 1:
        directions.append(axes[0] - axes[1])
    for first in range(lags.outputs, lags.size, lags.inputs):
        directions += list(axes[first : first + min(lags.inputs, PREMISE_LAGS)])
    X = lags.regressors(record.u, record.y)
    spans = np.quantile(directions @ X.T, PREMISE_SPAN, axis=1)
    for direction, low, high in zip(directions, *spans, strict=True):
        if high - low > 1e-9:
            yield np.r_[2 * direction, -(low + high)] / (high - low)


def fuzzy(
    record: PlantData, start: Sugeno, polynomial: bool = False, cubics: int = 0
) -> Iterator[Sugeno]:
    """Yield ever larger models. Each adds the module that lowers the free-run error most."""
    limits = _limits(record.y)
    model = replace(start, polynomial=polynomial, limits=limits, cubics=cubics)
    if np.isfinite(limits).any():
        model = minimise(model, record, ITERATIONS)
        yield model
    for _ in range(MAX_MODULES):
        grown = [model.with_module(premise) for premise in _premises(model, record)]
        if not grown or len(grown[0].parameters) > MAX_PARAMETERS:
            return
        screened = (minimise(each, record, SCREENING_ITERATIONS) for each in grown)
        model = minimise(min(screened, key=lambda m: squared_error(m, record)), record, ITERATIONS)
        yield model
