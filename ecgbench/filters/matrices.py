"""Linear algebra on matrices so small that a call to LAPACK would cost more than the work."""

import math

from ecgbench.jit import in_place
from ecgbench.types import Floats

MIN_PIVOT = 1e-15  # relative to the diagonal entry: about its rounding error
TINY = 1e-300  # keeps the pivot positive where that entry is zero


@in_place
def assign(target: Floats, source: Floats) -> None:
    """target ← source, with no temporary array."""
    for i in range(target.shape[0]):
        for j in range(target.shape[1]):
            target[i, j] = source[i, j]


@in_place
def add_sandwich(out: Floats, A: Floats, P: Floats) -> None:
    """out += A P Aᵀ, exactly symmetric."""
    for i in range(len(A)):
        for col in range(len(P)):
            AP = 0.0
            for k in range(len(P)):
                AP += A[i, k] * P[k, col]
            for j in range(i + 1):
                out[i, j] += AP * A[j, col]
        for j in range(i):
            out[j, i] = out[i, j]


@in_place
def cholesky(L: Floats, P: Floats) -> None:
    """Write the lower factor of P into L, which may be P itself."""
    for i in range(len(P)):
        for j in range(i + 1):
            remainder = P[i, j]
            for k in range(j):
                remainder -= L[i, k] * L[j, k]
            if j < i:
                L[i, j] = remainder / L[j, j]
            else:  # rounding can take the pivot of a nearly singular matrix below zero
                L[i, i] = math.sqrt(max(remainder, MIN_PIVOT * P[i, i], TINY))


@in_place
def solve_lower(L: Floats, b: Floats) -> float:
    """b ← L⁻¹ b. Returns its squared norm, which is bᵀ (L Lᵀ)⁻¹ b."""
    norm = 0.0
    for i in range(len(L)):
        for k in range(i):
            b[i] -= L[i, k] * b[k]
        b[i] /= L[i, i]
        norm += b[i] * b[i]
    return norm


@in_place
def solve_upper(L: Floats, b: Floats) -> None:
    """b ← L⁻ᵀ b."""
    for i in range(len(L) - 1, -1, -1):
        for k in range(i + 1, len(L)):
            b[i] -= L[k, i] * b[k]
        b[i] /= L[i, i]
