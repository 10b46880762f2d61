"""A first-order Sugeno system with one premise to a rule, as a model of a dynamic system.

y(k) = a·x + Σ_modules Σ_rules φ(w·x) d·x, where x holds the lags and a 1. A module's rules share
a premise w·x, and φ are their normalised Gaussian memberships. The count of rules so grows with
the premises, and not, as on Jang's grid, with a power of the lags. Without modules it is linear.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ecgbench.jit import vectorised
from ecgbench.learners.dynamics.lags import Lags, Signals
from ecgbench.learners.dynamics.output_error import STATE_STD, Differentiable, Prior
from ecgbench.types import Floats, Ints

CENTRES = (-1.0, 0.0, 1.0)  # of a module's sets, on a premise that starts out spanning ±1
WIDTH = 0.45  # their standard deviation
RULES = len(CENTRES)
POWERS = 2  # a polynomial module has z and z² in place of memberships
PREMISE_STD = 0.3  # of the prior on a premise's weights


@vectorised
def _run(
    state: Floats,
    shared: Floats,
    modules: Floats,
    u: Floats,
    delays: Ints,
    cubics: int,
    limits: tuple[float, float],
    J: Floats,
) -> Floats:
    """Run freely. `modules` is (modules, 1 + rules, size): a premise, then the deviations.

    Unless J has no rows, it is filled with the derivatives of the state and then of each output.
    """
    lags, size, rules = len(state), len(shared), modules.shape[1] - 1
    inputs = (size - 1 - lags) // max(len(delays), 1)
    y = np.empty(lags + len(u))
    x, by_x = np.ones(size), np.empty(size)
    level, by_z = np.empty(RULES), np.empty(RULES)
    for i in range(lags):
        y[i] = state[i]
    for k in range(lags, len(y)):
        for i in range(lags):
            x[i] = y[k - 1 - i]
        for j in range(len(delays)):
            for i in range(inputs):
                x[lags + j * inputs + i] = u[max(k - lags - delays[j] - i, 0), j]
        output = 0.0
        for i in range(size):
            output += shared[i] * x[i]
            by_x[i] = shared[i]
        for m in range(len(modules)):
            z = 0.0
            for i in range(size):
                z += modules[m, 0, i] * x[i]
            if m < cubics:
                level[0], level[1], level[2] = z, z * z, 0.0
                by_z[0], by_z[1], by_z[2] = 1.0, 2 * z, 0.0
            else:
                total = centre = 0.0
                for r in range(rules):  # relative to the outer set on z's side, against overflow
                    c = CENTRES[r]
                    level[r] = math.exp((c * z - abs(z) - c * c / 2) / WIDTH**2)
                    total += level[r]
                    centre += level[r] * c
                for r in range(rules):
                    level[r] /= total
                    by_z[r] = level[r] * (CENTRES[r] - centre / total) / WIDTH**2
            slope, first = 0.0, lags + size + m * (1 + rules) * size
            for r in range(rules):
                local = 0.0
                for i in range(size):
                    local += modules[m, 1 + r, i] * x[i]
                output += level[r] * local
                slope += by_z[r] * local
            if len(J):
                for r in range(1 + rules):
                    factor, own = level[r - 1] if r else slope, J[k, first + r * size :]
                    for i in range(size):
                        own[i] = factor * x[i]
                    for i in range(lags):
                        by_x[i] += factor * modules[m, r, i]
        y[k] = limits[0] if output < limits[0] else limits[1] if output > limits[1] else output
        if len(J) and y[k] != output:
            for p in range(J.shape[1]):
                J[k, p] = 0
        elif len(J):
            row = J[k]
            for i in range(lags):
                row[i] = 0
            for i in range(size):
                row[lags + i] = x[i]
            for i in range(lags):
                before, factor = J[k - 1 - i], by_x[i]
                for p in range(len(row)):
                    row[p] += factor * before[p]
    return y[lags:]


@dataclass(frozen=True)
class Sugeno(Differentiable):
    """Its parameters are the outputs before the record, the shared model, and the modules."""

    lags: Lags
    premises: Floats  # (modules, size + 1): where each began, which is its prior mean
    polynomial: bool = False
    limits: tuple[float, float] = (-np.inf, np.inf)  # at which the output saturates
    cubics: int = 0  # the first modules of a fuzzy model that are polynomial, with a rule unused

    @property
    def states(self) -> int:
        return self.lags.outputs

    @property
    def memory(self) -> int:
        return self.lags.memory

    @property
    def shared(self) -> Floats:
        return self.parameters[self.states : self.states + self.lags.size + 1]

    @property
    def modules(self) -> Floats:
        shape = -1, 1 + (POWERS if self.polynomial else RULES), self.lags.size + 1
        return self.parameters[self.states + self.lags.size + 1 :].reshape(shape)

    @property
    def _cubics(self) -> int:
        return len(self.premises) if self.polynomial else self.cubics

    def run(self, u: Floats, jacobian: bool = False) -> tuple[Floats, Floats]:
        n = self.states
        J = np.empty((n + len(u) if jacobian else 0, len(self.parameters)))
        if jacobian:
            J[:n] = np.eye(n, J.shape[1])
        state, delays = self.parameters[:n], np.array(self.lags.delays, np.int64)
        y = _run(state, self.shared, self.modules, u, delays, self._cubics, self.limits, J)
        return y, J[n:]

    def simulate(self, u: Floats, y_start: Floats) -> Floats:
        if self.lags.delays:
            return super().simulate(u, y_start)
        # A series goes on from its last values, as it was trained to.
        state = np.pad(y_start, (self.states, 0), "edge")[len(y_start) :]
        model = replace(self, parameters=np.r_[state, self.parameters[self.states :]])
        return np.r_[y_start, model.run(u[len(y_start) :])[0]]

    def closed(self) -> "Sugeno":
        parameters = np.r_[np.zeros(self.lags.inputs), self.parameters]
        return replace(self, parameters=parameters, lags=self.lags.closed())

    def steady_state(self, output: float) -> Floats:
        return np.full(self.states, output)

    def prior(self) -> Prior:
        mean, std = np.zeros_like(self.modules), np.full_like(self.modules, np.nan)
        mean[:, 0], std[:, 0] = self.premises, PREMISE_STD
        fixed = np.r_[np.full(self.states, STATE_STD), np.full(len(self.shared), np.inf)]
        return Prior(np.r_[self.parameters[: len(fixed)], mean.ravel()], np.r_[fixed, std.ravel()])

    def with_module(self, premise: Floats) -> "Sugeno":
        """Add a module whose rules do not yet deviate, which keeps the function."""
        deviations = np.zeros((self.modules.shape[1] - 1) * len(premise))
        parameters = np.r_[self.parameters, premise, deviations]
        return replace(self, parameters=parameters, premises=np.vstack([self.premises, premise]))

    def rules(self, signals: Signals) -> list[str]:
        """Return lines of text, in the signals' own units."""
        names = self.lags.names(signals.names[1:], signals.names[0])
        repeats = [self.lags.outputs, *[self.lags.inputs] * len(self.lags.delays)]
        means, stds = np.repeat(signals.means, repeats), np.repeat(signals.stds, repeats)

        def linear(weights: Floats, gain: float = 1, offset: float = 0) -> str:
            slopes = gain * weights[:-1] / stds
            terms = "".join(f" {k:+.8g} {name}" for k, name in zip(slopes, names, strict=True))
            return f"{gain * weights[-1] - slopes @ means + offset:.8g}{terms}"

        lines = [f"always: y = {linear(self.shared, stds[0], means[0])}"]
        for i, (premise, *deviations) in enumerate(self.modules, 1):
            lines.append(f"z{i} = {linear(premise)}")
            for r, deviation in enumerate(deviations):
                term = linear(deviation, stds[0])
                if i > self._cubics:
                    lines.append(f"if z{i} is gauss({CENTRES[r]:g}, {WIDTH:g}) then add {term}")
                elif r < POWERS:
                    lines.append(f"add z{i}^{r + 1} × ({term})")
        if np.isfinite(self.limits).any():
            low, high = np.multiply(self.limits, stds[0]) + means[0]
            lines.append(f"keep y from {low:.8g} to {high:.8g}")
        return lines
