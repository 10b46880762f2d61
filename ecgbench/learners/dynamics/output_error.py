"""Training on the whitened error of a free run: Levenberg-Marquardt with MacKay's ridge."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeVar

import numpy as np
from scipy.linalg import lapack

from ecgbench.learners.dynamics.noise import (
    NOISE_FLOOR,
    WHITE,
    Whitener,
    forecast,
    whiten,
    whitener,
)
from ecgbench.types import Floats

DAMPING_TRIES = 8
TOLERANCE = 2e-3  # two iterations in a row that gain less than this share of the cost end training
FIRST_EFFECT = 0.1  # on the output, of a shrunk parameter at its prior's first deviation
MAX_CORRELATION = 0.9  # of successive residuals, as far as it lowers their count
DIVERGED_SQUARES = 1e100  # a sum from which training cannot recover
JITTER = 1e-12  # of the Hessian's diagonal, since data may not tell all parameters apart
STATE_STD = 2.0  # of the prior on the initial state, around that of a plant at rest
STATE_WINDOW = 50  # known outputs at least, from which a simulation's state is estimated
STATE_ITERATIONS = 10


class PlantData(NamedTuple):
    u: Floats  # (samples, inputs)
    y: Floats  # (samples,)

    def part(self, rows: slice) -> "PlantData":
        return PlantData(self.u[rows], self.y[rows])


class Prior(NamedTuple):
    """Independent Gaussians. A deviation of inf leaves a parameter free; NaN lets the data say."""

    mean: Floats
    std: Floats


@dataclass(frozen=True)
class Differentiable:
    """A model whose free run has a Jacobian. Its parameters open with its initial state."""

    parameters: Floats
    noise: float = field(default=NOISE_FLOOR, kw_only=True)  # the variance left by training
    taps: Whitener = field(default=WHITE, kw_only=True)  # which whiten what is left
    spread: float = field(default=0.0, kw_only=True)  # the prior deviation that the data chose

    @property
    def states(self) -> int:
        raise NotImplementedError

    @property
    def memory(self) -> int:
        """The samples that it looks back over."""
        return self.states

    @property
    def unexplained(self) -> int:
        """How many of the first outputs follow from earlier inputs that no state can stand for."""
        return self.memory - self.states

    def run(self, u: Floats, jacobian: bool = False) -> tuple[Floats, Floats]:
        """Return the outputs, and if asked, their derivatives as (samples, parameters)."""
        raise NotImplementedError

    def steady_state(self, output: float) -> Floats:
        """Return the initial state of a plant that has long given this output."""
        raise NotImplementedError

    def prior(self) -> Prior:
        return Prior(self.parameters, np.full(len(self.parameters), np.inf))

    def with_initial_state(self, u: Floats, known: Floats, ignored: int = 0) -> Self:
        """Set the state that best explains the outputs after the `ignored`."""
        std = np.where(np.arange(len(self.parameters)) < self.states, STATE_STD, 0)
        mean = np.r_[self.steady_state(known[0]), self.parameters[self.states :]]
        ignored = max(ignored, min(self.unexplained, len(known) // 2, len(known) - self.states))
        record, start = PlantData(u[: len(known)], known), replace(self, parameters=mean)
        return minimise(start, record, STATE_ITERATIONS, Prior(mean, std), ignored)

    def simulate(self, u: Floats, y_start: Floats) -> Floats:
        """Run freely from the state that best explains the last known outputs, and their noise.

        The outputs themselves are noisy, and a lightly damped model would ring with that noise.
        """
        first = max(len(y_start) - max(STATE_WINDOW, 4 * self.memory), 0)
        lead = min(first, self.memory)  # samples run for their inputs alone
        u, known = u[first - lead :], y_start[first - lead :]
        past, future = np.split(self.with_initial_state(u, known, lead).run(u)[0], [len(known)])
        return np.r_[y_start, future + forecast(known - past, self.taps, len(future))]


Model = TypeVar("Model", bound=Differentiable)


def squared_error(model: Differentiable, record: PlantData, first: int | None = None) -> float:
    """Return the sum of the whitened squares, which is infinite if the run diverges."""
    first = model.unexplained if first is None else first
    residuals = whiten((record.y - model.run(record.u)[0])[first:], model.taps)
    return squares if (squares := float(residuals @ residuals)) < DIVERGED_SQUARES else np.inf


def solve(hessian: Floats, slope: Floats, damping: float = 0) -> Floats:
    """Solve normal equations, with the diagonal raised by a share. Return NaN if that fails."""
    damped = hessian.copy()
    damped.flat[:: len(hessian) + 1] = hessian.diagonal() * (1 + JITTER + damping) + NOISE_FLOOR
    _, step, failed = lapack.dposv(damped.T, slope, overwrite_a=True)
    return step * np.nan if failed else step


def effective_variance(residuals: Floats) -> float:
    """Return the residuals' variance, raised as far as correlation lowers their effective count."""
    squares = residuals @ residuals + NOISE_FLOOR
    correlation = min(max(float(residuals[1:] @ residuals[:-1] / squares), 0), MAX_CORRELATION)
    return float(squares / len(residuals) * (1 + correlation) / (1 - correlation) + NOISE_FLOOR)


def minimise(
    model: Model, record: PlantData, iterations: int, prior: Prior | None = None, first: int = 0
) -> Model:
    """Train a model and that of its noise in turn. A parameter whose prior deviation is 0 stays.

    With a `prior` of the caller's, the noise is taken as known, and outputs count from `first`.

    References
    ----------
    MacKay (1992), "Bayesian interpolation", Neural Computation 4(3).
    """
    first = first if prior else model.unexplained
    mean, std = prior or model.prior()
    free = np.flatnonzero(std != 0) if prior else slice(None)
    mean, std = mean[free], std[free]
    shrunk, damping, slow = np.isnan(std), 1e-6, 0
    for _ in range(iterations):
        outputs, J = model.run(record.u, jacobian=True)
        residuals: Floats = (record.y - outputs)[first:]
        if not (squares := float(residuals @ residuals)) < DIVERGED_SQUARES:
            break
        if not prior:
            taps = whitener(residuals) if model.states else WHITE
            model = replace(model, noise=squares / len(residuals) + NOISE_FLOOR, taps=taps)
        residuals, J = whiten(residuals, model.taps), whiten(J[first:, free], model.taps)
        hessian, slope = J.T @ J, J.T @ residuals
        noise = model.noise if prior else effective_variance(residuals)
        spread = model.spread
        if not spread and shrunk.any():
            spread = FIRST_EFFECT / np.sqrt(hessian.diagonal()[shrunk].mean() / len(J))
        weights = noise / np.where(shrunk, spread, std) ** 2
        offsets = model.parameters[free] - mean
        cost = residuals @ residuals + weights @ offsets**2
        hessian.flat[:: len(hessian) + 1] += weights
        for _ in range(DAMPING_TRIES):
            tried = offsets + solve(hessian, slope - weights * offsets, damping)
            parameters = model.parameters.copy()
            parameters[free] = mean + tried
            trial = replace(model, parameters=parameters, spread=spread)
            if (gain := cost - squared_error(trial, record, first) - weights @ tried**2) > 0:
                model, damping = trial, damping / 10
                break
            damping = max(damping * 10, 1e-7)
        slow = slow + 1 if gain < TOLERANCE * cost else 0
        if not gain > 0 or slow == 2:
            break
        if shrunk.any() and iterations > 1:
            variances = solve(hessian, np.eye(len(hessian))[:, shrunk])[shrunk].diagonal()
            determined = max(np.sum(1 - weights[shrunk] * variances), 1e-3)
            wanted = np.sqrt(np.sum(tried[shrunk] ** 2) / determined)
            model = replace(model, spread=float(min(3 * spread, max(spread / 3, wanted))))
    return model
