"""A grid of generalised bell membership functions: the premises of an ANFIS.

`premises` has the shape (inputs, sets, 3): each set's centre c, log half-width a and log
steepness b, in μ(x) = 1 / (1 + |(x − c) / a|^2b). `counts` says how many sets each input has;
the places beyond that are padding, which no rule uses.
"""

import math
from functools import cache

import numpy as np
from scipy.special import expit, log_expit

from ecgbench.jit import compiled
from ecgbench.types import Floats, Ints

CENTRE = 0  # places along the last axis of `premises`
LOG_WIDTH = 1
LOG_STEEPNESS = 2
TINY_OFFSET = 1e-100  # keeps log |x − c| finite at a centre


def even_grid(counts: tuple[int, ...], steepness: float = 1) -> Floats:
    """Spread sets with b = `steepness` over [−1, 1], crossing at a membership of one half."""
    premises = np.zeros((len(counts), max(counts), 3))
    for i, sets in enumerate(counts):
        premises[i, :sets, CENTRE] = np.linspace(-1, 1, sets)
        premises[i, :sets, LOG_WIDTH] = np.log(1 / max(sets - 1, 1))
        premises[i, :sets, LOG_STEEPNESS] = np.log(steepness)
    return premises


def rescale(premises: Floats, scale: Floats, shift: Floats) -> Floats:
    """Return the same sets for the inputs x · scale + shift. Both have the shape (inputs,)."""
    moved = premises.copy()
    moved[..., CENTRE] = premises[..., CENTRE] * scale[:, None] + shift[:, None]
    moved[..., LOG_WIDTH] += np.log(scale)[:, None]
    return moved


def _exponent(premises: Floats, X: Floats) -> tuple[Floats, Floats, Floats]:
    """Return log |(x − c) / a|^2b as (samples, inputs, sets), with x − c and 2b."""
    offset = X[:, :, None] - premises[..., CENTRE] + TINY_OFFSET
    power = 2 * np.exp(premises[..., LOG_STEEPNESS])
    return power * (np.log(np.abs(offset)) - premises[..., LOG_WIDTH]), offset, power


def log_memberships(premises: Floats, X: Floats) -> Floats:
    """Return log μ of X (samples, inputs) in every set, as (samples, inputs, sets)."""
    return log_expit(-_exponent(premises, X)[0])


def firing_strengths(premises: Floats, counts: tuple[int, ...], X: Floats) -> Floats:
    """Return the normalised strengths, (samples, rules). The last input's set varies fastest.

    On a grid, normalising each input's memberships normalises their products. Done in logs, it
    leaves some rule firing however far out the input is.
    """
    logs = log_memberships(premises, X)
    if min(counts) < max(counts):
        logs[:, np.arange(max(counts)) >= np.array(counts)[:, None]] = -np.inf
    normalised = np.exp(logs - logs.max(axis=2, keepdims=True))
    normalised /= normalised.sum(axis=2, keepdims=True)
    product = normalised[:, 0, : counts[0]]
    for i in range(1, X.shape[1]):
        product = (product[:, :, None] * normalised[:, i, None, : counts[i]]).reshape(len(X), -1)
    return product


@compiled
def output(premises: Floats, counts: Ints, consequents: Floats, X: Floats) -> Floats:
    """Return the rules' linear models, weighted by their firing strengths, as (samples, 1).

    Unlike `firing_strengths`, it takes a row at a time and never forms log μ. So it needs no
    memory, and is quick on the single rows of a free run.
    """
    inputs = len(counts)
    Y = np.zeros((len(X), 1))
    levels = np.empty(premises.shape[1])
    firing = np.empty(len(consequents))
    for row in range(len(X)):
        firing[0], rules = 1.0, 1
        for i in range(inputs):
            sets, lowest, total = counts[i], np.inf, 0.0
            for s in range(sets):
                own = premises[i, s]
                distance = math.log(abs(X[row, i] - own[CENTRE]) + TINY_OFFSET) - own[LOG_WIDTH]
                levels[s] = 2 * math.exp(own[LOG_STEEPNESS]) * distance
                lowest = min(lowest, max(levels[s], 0.0))
            for s in range(sets):  # μ times a common factor, so that not all underflow
                levels[s] = 1 / (math.exp(-lowest) + math.exp(levels[s] - lowest))
                total += levels[s]
            for r in range(rules - 1, -1, -1):
                share = firing[r] / total
                for s in range(sets):
                    firing[r * sets + s] = share * levels[s]
            rules *= sets
        for r in range(rules):
            local = consequents[r, inputs]
            for i in range(inputs):
                local += consequents[r, i] * X[row, i]
            Y[row, 0] += firing[r] * local
    return Y


@cache
def _in_rule(counts: tuple[int, ...]) -> Floats:
    """Return 1 where a rule uses a set, as (rules, inputs × sets)."""
    used = np.indices(counts).reshape(len(counts), 1, -1) == np.arange(max(counts))[:, None]
    return used.reshape(len(counts) * max(counts), -1).T.astype(float)


def jacobian(
    premises: Floats, counts: tuple[int, ...], X: Floats, firing: Floats, rule_outputs: Floats
) -> Floats:
    """Differentiate the output by the premises alone, as (samples, premises.size)."""
    inputs, sets, _ = premises.shape
    by_log_firing = firing * (rule_outputs - (firing * rule_outputs).sum(axis=1, keepdims=True))
    by_log_membership = (by_log_firing @ _in_rule(counts)).reshape(len(X), inputs, sets)
    exponent, offset, power = _exponent(premises, X)
    by_exponent = -by_log_membership * expit(exponent)
    parts = -by_exponent * power / offset, -by_exponent * power, by_exponent * exponent
    return np.stack(parts, axis=-1).reshape(len(X), -1)
