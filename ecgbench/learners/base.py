"""What the regressors share: input checks and scaling."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from ecgbench.jit import in_place
from ecgbench.types import Floats

MAX_INPUT = 1e9  # in training ranges; inputs are clipped to it so that nothing overflows


class ScaledRegressor(RegressorMixin, BaseEstimator):
    """Gives its subclass inputs in [0, 1] and standardised targets, (samples, outputs)."""

    def _fit(self, X: Floats, Y: Floats) -> None:
        raise NotImplementedError

    def _predict(self, X: Floats) -> Floats:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (samples, features); y: (samples,) or (samples, outputs)."""
        inputs, targets = validate_data(
            self, X, y, multi_output=isinstance(self, MultiOutputMixin), y_numeric=True, dtype=float
        )
        self.target_shape_ = targets.shape[1:]
        self.inputs_ = MinMaxScaler()
        self.targets_ = StandardScaler()
        Y = self.targets_.fit_transform(targets.reshape(len(targets), -1).astype(float))
        self._fit(np.ascontiguousarray(self.inputs_.fit_transform(inputs)), np.ascontiguousarray(Y))
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """X: (samples, features). The result has the unit and the columns of the fitted y."""
        check_is_fitted(self)
        return self.predict_checked(validate_data(self, X, reset=False, dtype=float))

    def predict_checked(self, X: Floats) -> Floats:
        """`predict` for loops that call it on one row at a time, and have checked their input."""
        Y = self._predict(
            np.clip(X * self.inputs_.scale_ + self.inputs_.min_, -MAX_INPUT, MAX_INPUT)
        )
        return (Y * self.targets_.scale_ + self.targets_.mean_).reshape(-1, *self.target_shape_)


@in_place
def quick_exp(x: float) -> float:
    """exp to 10 digits for x in ±40, where it is clipped. Unlike libm's, loops of it vectorise."""
    # exp(x) = exp(x / 2⁹) squared nine times, and Taylor's series converges fast near 0.
    t = min(max(x, -40.0), 40.0) * (1 / 512)
    power = 1 + t * (
        1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * (1 / 120 + t * (1 / 720 + t / 5040)))))
    )
    for _ in range(9):
        power *= power
    return power
