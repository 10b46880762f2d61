"""Which past samples a model sees, and the candidates among which validation chooses."""

from typing import NamedTuple

import numpy as np

from ecgbench.learners.dynamics.output_error import solve
from ecgbench.types import Bools, Floats

ORDERS = (1, 2, 3, 4, 6, 8, 12, 20)
SAMPLES_PER_COEFFICIENT = 10  # at least, for an order to be tried
MAX_DELAY = 50  # samples
DELAY_ORDER = 2  # the lags of each signal in the ARX model that finds dead times
NOISE_LAGS = 2  # further outputs in it, which model the noise


class Signals(NamedTuple):
    """The output and then each input, as they were before they were standardised."""

    names: list[str]
    means: Floats
    stds: Floats


class Lags(NamedTuple):
    """y(k) follows from y(k−1) … y(k−outputs), and `inputs` samples of each u from its delay on.

    A series with no input is trained one step ahead: as its own input, with no `outputs`.
    """

    outputs: int
    inputs: int
    delays: tuple[int, ...]

    @property
    def size(self) -> int:
        return self.outputs + self.inputs * len(self.delays)

    @property
    def memory(self) -> int:
        return max([self.outputs, *(delay + self.inputs - 1 for delay in self.delays)])

    @property
    def order(self) -> int:
        """How many past outputs a free run is fed."""
        return self.outputs or self.inputs

    def closed(self) -> "Lags":
        """Return the lags of a series in a free run, where its input is the model's output."""
        return Lags(self.inputs, 0, ())

    def regressors(self, u: Floats, y: Floats) -> Floats:
        """Return the lagged signals as (samples, size), the latest output first."""
        outputs = [delayed(y, lag + 1) for lag in range(self.outputs)]
        inputs = [
            delayed(u[:, j], d + i) for j, d in enumerate(self.delays) for i in range(self.inputs)
        ]
        return np.array(outputs + inputs).T

    def usable(self, fitted: Bools) -> Bools:
        """Return the rows of `regressors` that touch only samples which may be fitted.

        Where the lags outreach the fitted stretches, only the target is sure to be one.
        """
        targets = fitted & (np.arange(len(fitted)) >= self.memory)
        rows = targets.copy()
        for lag in range(self.outputs):
            rows &= delayed(fitted, lag + 1)
        return rows if rows.sum() >= 2 * self.size else targets

    def names(self, inputs: list[str], output: str) -> list[str]:
        lags = [(output, lag + 1) for lag in range(self.outputs)]
        for name, delay in zip(inputs, self.delays, strict=True):
            lags += [(name, delay + i) for i in range(self.inputs)]
        return [f"{name}(k-{lag})" if lag else f"{name}(k)" for name, lag in lags]


def delayed(signal: np.ndarray, lag: int) -> np.ndarray:
    """Return the signal `lag` samples later. Before it began, it held its first value."""
    result = np.empty(len(signal), signal.dtype)
    result[:lag] = signal[:1]
    result[lag:] = signal[: max(len(signal) - lag, 0)]
    return result


def dead_times(u: Floats, y: Floats, noise_lags: int = NOISE_LAGS) -> tuple[int, ...]:
    """Return the delay of each input at which a small ARX model predicts best."""
    longest = min(MAX_DELAY, len(y) // SAMPLES_PER_COEFFICIENT)
    every = Lags(DELAY_ORDER + noise_lags, longest + DELAY_ORDER, (0,) * u.shape[1])
    X = np.c_[y, np.ones(len(y)), every.regressors(u, y)][every.memory :]
    products, first = X.T @ X, 2 + every.outputs

    def error(delays: list[int]) -> float:
        latest = first + every.inputs * np.arange(len(delays)) + delays
        own = np.r_[1:first, np.add.outer(latest, range(DELAY_ORDER)).ravel()]
        return -float(products[0, own] @ solve(products[np.ix_(own, own)], products[0, own]))

    delays = [0] * u.shape[1]
    for j in 2 * list(range(len(delays))):  # twice, as each input's search depends on the others
        errors = [error([*delays[:j], d, *delays[j + 1 :]]) for d in range(longest + 1)]
        delays[j] = int(np.argmin(errors))
    return tuple(delays)


def candidates(
    u: Floats,
    y: Floats,
    outputs: int | None,
    inputs: int | None,
    delay: int | None,
    noise_lags: int,
) -> list[Lags]:
    """Return the lags to try, the smallest first. What the caller has given stays as it is."""
    count = u.shape[1]
    if count and delay is None:
        found = dead_times(u, y, noise_lags)
        starts = [(found, 0), (tuple(max(d - 1, 0) for d in found), 1), ((0,) * count, 1)]
    else:
        starts = [((delay or 0,) * count, more) for more in (0, 1)]
    tried = {Lags(outputs or n, inputs or n + more, at) for n in ORDERS for at, more in starts}
    # The window that found the dead time, with any count of outputs, which also model the noise.
    tried |= {Lags(outputs or n, inputs or DELAY_ORDER, starts[0][0]) for n in ORDERS}
    if not count:
        tried = {Lags(0, lags.outputs, (1,)) for lags in tried}
    ordered = sorted(tried, key=lambda lags: (lags.size, lags))
    return [ordered[0], *(a for a in ordered[1:] if a.size * SAMPLES_PER_COEFFICIENT <= len(y))]
