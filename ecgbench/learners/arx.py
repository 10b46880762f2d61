"""The baseline for `NARX`: a linear model fitted by least squares, with searched orders."""

from itertools import product
from typing import Self

import numpy as np
from scipy.signal import lfilter, lfiltic

from ecgbench.learners.dynamics.lags import delayed
from ecgbench.types import Floats

ORDERS = (1, 2, 3, 4, 6, 8, 12)
DELAYS = range(16)
ROUNDS = 3  # of the search, which takes each input's delay and then the orders in turn
TRAIN_SHARE = 0.7

Orders = tuple[int, ...]  # the lags of the output, those of each input, and each input's delay


def _regressors(u: Floats, y: Floats, orders: Orders) -> Floats:
    outputs, inputs, *delays = orders
    past = [delayed(x, d + i) for x, d in zip(u.T, delays, strict=True) for i in range(inputs)]
    return np.array([*(delayed(y, 1 + i) for i in range(outputs)), *past, np.ones(len(y))]).T


class ARX:
    """A(q) y = B(q) u + c. Inputs are (samples, inputs), and outputs (samples,)."""

    def fit(self, u: Floats, y: Floats) -> Self:
        """Choose the orders by a free run on the last part of the record, and fit all of it."""
        cut = round(TRAIN_SHARE * len(y))
        return self.search(u[:cut], y[:cut], u, y, cut)._solve(u, y, self.orders_)

    def search(self, u: Floats, y: Floats, u_test: Floats, y_test: Floats, known: int) -> Self:
        """Fit u and y with the orders whose free run on the test is best."""

        def error(orders: Orders) -> float:
            with np.errstate(all="ignore"):
                run = self._solve(u, y, orders).simulate(u_test, y_test[:known])
                return float(np.nan_to_num(np.sum((run - y_test) ** 2), nan=np.inf))

        best = (2, 2) + (0,) * u.shape[1]
        for _ in range(ROUNDS):
            before = best
            for j in range(2, len(best)):
                best = min(((*best[:j], d, *best[j + 1 :]) for d in DELAYS), key=error)
            best = min(((*own, *best[2:]) for own in product(ORDERS, repeat=2)), key=error)
            if best == before:
                break
        return self._solve(u, y, best)

    def _solve(self, u: Floats, y: Floats, orders: Orders) -> Self:
        rows = slice(max(orders[0], orders[1] + max(orders[2:])), None)
        self.orders_ = orders
        self.weights_ = np.linalg.lstsq(_regressors(u, y, orders)[rows], y[rows])[0]
        return self

    def simulate(self, u: Floats, y_start: Floats) -> Floats:
        """Return a free run as long as u, which opens with the known outputs."""
        n, known = self.orders_[0], len(y_start)
        X = _regressors(u, np.pad(y_start, (0, len(u) - known)), self.orders_)[known:]
        a = np.r_[1, -self.weights_[:n]]
        run = lfilter([1], a, X[:, n:] @ self.weights_[n:], zi=lfiltic([1], a, X[0, :n]))[0]
        return np.r_[y_start, run]
