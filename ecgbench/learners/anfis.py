"""Jang's adaptive neuro-fuzzy inference system: bell sets on a grid, linear consequents."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Annotated, Any, Literal

import numpy as np
from annotated_types import Interval
from sklearn.utils.validation import check_is_fitted

from ecgbench.errors import InputError
from ecgbench.learners import anfis_training, bells
from ecgbench.learners.base import ScaledRegressor
from ecgbench.types import Count, Floats, NonNegative

MAX_DESIGN = 100_000_000  # samples × linear parameters: 0.8 GB, of which training holds a few
MAX_SYSTEM = 6_000  # the smaller of the two, which sets the size of the equations

SetCount = Annotated[int, Interval(ge=1, le=100)]


class ANFIS(ScaledRegressor):
    """A first-order Sugeno system with a rule for every combination of the inputs' sets.

    n_mfs: membership functions: one count for all inputs, or one for each.
    rule: "lm" is variable projection with Levenberg-Marquardt; "hybrid" is Jang's rule.
    max_iter: iterations at most.
    ridge: how strongly the rules are drawn to one shared linear model. By default it is chosen
        from the data, so that noise is not fitted. 0 fits the training data as well as it can.
    tol: "lm" stops once an iteration gains less than this share of its cost.

    `loss_curve_` is the training MSE after each iteration.
    """

    def __init__(
        self,
        n_mfs: SetCount | Sequence[SetCount] = 2,
        rule: Literal["lm", "hybrid"] = "lm",
        max_iter: Count = 100,
        ridge: NonNegative | None = None,
        tol: NonNegative = 1e-4,
    ) -> None:
        self.n_mfs, self.rule, self.max_iter, self.ridge, self.tol = (
            n_mfs,
            rule,
            max_iter,
            ridge,
            tol,
        )

    def _fit(self, X: Floats, Y: Floats) -> None:
        samples, inputs = X.shape
        if np.shape(self.n_mfs) not in ((), (inputs,)):
            raise InputError(f"n_mfs must be one count, or one for each of the {inputs} inputs")
        self.n_mfs_ = sets = tuple(map(int, np.broadcast_to(self.n_mfs, inputs)))
        if min(sets) < 1 or self.max_iter < 1 or self.rule not in ("lm", "hybrid"):
            raise InputError("n_mfs and max_iter must be 1 or more, and rule 'lm' or 'hybrid'")
        self.n_rules_ = math.prod(sets)
        self.n_linear_, self.n_nonlinear_ = self.n_rules_ * (inputs + 1), 3 * sum(sets)
        # As MATLAB counts them: the inputs, two nodes for each set and each rule, and three more.
        self.n_nodes_ = inputs + 2 * sum(sets) + 2 * self.n_rules_ + 3
        if samples * self.n_linear_ > MAX_DESIGN or min(samples, self.n_linear_) > MAX_SYSTEM:
            raise InputError(
                f"{self.n_rules_:,} rules on {samples:,} samples are too many for"
                f" memory: samples × rules × (inputs + 1) may be {MAX_DESIGN:,} at most, and the"
                f" smaller factor {MAX_SYSTEM:,}; use fewer inputs, sets or samples"
            )
        problem = 2 * X - 1, Y[:, 0], sets, self.max_iter, self.ridge
        if self.rule == "lm":
            trained = anfis_training.levenberg_marquardt(*problem, self.tol)
        else:
            trained = anfis_training.hybrid(*problem)
        self.premises_, self.consequents_, errors = trained
        self.loss_curve_, self.n_iter_ = (
            np.array(errors) * self.targets_.scale_[0] ** 2,
            len(errors),
        )

    def _predict(self, X: Floats) -> Floats:
        X, Y = 2 * X - 1, np.empty((len(X), 1))
        for start in range(0, len(X), size := 1 + 2_000_000 // self.n_rules_):
            rows = X[start : start + size]
            blended = bells.strengths(self.premises_, self.n_mfs_, rows) @ self.consequents_
            Y[start : start + size, 0] = (blended[:, :-1] * rows).sum(axis=1) + blended[:, -1]
        return Y

    def _names(self, names: Sequence[str] | None) -> list[str]:
        check_is_fitted(self)
        known = getattr(self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)])
        return list(known if names is None else names)

    def rules(self, names: Sequence[str] | None = None) -> str:
        """The rules as text, one a line, in the data's own units. bell(c, a, b) is Jang's."""
        names = self._names(names)
        scale, shift = 2 * self.inputs_.scale_, 2 * self.inputs_.min_ - 1
        slopes = self.consequents_[:, :-1] * scale * self.targets_.scale_
        constants = self.consequents_ @ np.r_[shift, 1] * self.targets_.scale_ + self.targets_.mean_
        sets = [
            [
                f"{name} is bell({(c - at) / k:.6g}, {np.exp(a) / k:.6g}, {np.exp(b):.6g})"
                for c, a, b in own[:count]
            ]
            for name, own, count, k, at in zip(
                names, self.premises_, self.n_mfs_, scale, shift, strict=True
            )
        ]
        lines = []
        for premise, slope, constant in zip(product(*sets), slopes, constants, strict=True):
            terms = "".join(f" {k:+.6g} {name}" for k, name in zip(slope, names, strict=True))
            lines.append(f"if {' and '.join(premise)} then y = {constant:.6g}{terms}")
        return "\n".join(lines)

    def plot_memberships(self, axes: Any, names: Sequence[str] | None = None) -> None:
        """Draw each input's sets over its training range, on one matplotlib axes for each input."""
        names, line = self._names(names), np.linspace(-1, 1, 200)
        levels = np.exp(bells.log_memberships(self.premises_, np.tile(line[:, None], len(names))))
        values = self.inputs_.inverse_transform(np.tile((line[:, None] + 1) / 2, len(names)))
        for i, (own, name) in enumerate(zip(np.ravel(axes), names, strict=False)):
            own.plot(values[:, i], levels[:, i, : self.n_mfs_[i]])
            own.set(xlabel=name, ylabel="Membership", ylim=(0, 1.05))
