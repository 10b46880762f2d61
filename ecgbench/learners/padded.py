"""Products of matrices so small that a call to BLAS costs as much as the work.

They are padded to whole vectors. A matrix of units has a row for each sample. Every unit of the
padding is always on, and the first of them feeds the biases.
"""

import numpy as np

from ecgbench import simd
from ecgbench.jit import inner
from ecgbench.learners.exponential import quick_exp
from ecgbench.simd import FLOAT64_LANES as LANES
from ecgbench.types import Floats

ROWS = 4  # of a product that are summed at once
ALWAYS_ON = 1e9  # a bias at which the sigmoid is exactly 1, and its slope 0


def whole(count: int, step: int = LANES) -> int:
    """Round a count up to a multiple of `step`."""
    return -(-count // step) * step


def units(samples: int, size: int, value: float = 1) -> Floats:
    """Return a matrix for `size` units and the one that feeds the biases."""
    return np.full((whole(samples, ROWS), whole(size + 1)), float(value))


def pad(layer: Floats) -> Floats:
    """Pad a layer, which is (inputs + 1, outputs) with its biases last."""
    rows, size = layer.shape
    padded = np.zeros((whole(rows), whole(size + 1)))
    padded[:rows, :size] = layer
    padded[rows - 1, size:] = ALWAYS_ON
    return padded


@inner
def multiply(C: Floats, A: Floats, B: Floats, terms: int, add: bool) -> None:
    """Write A[:, :terms] B[:terms] into C, or add it. B and C are contiguous, and as wide."""
    width, zero = C.shape[1], simd.full(0.0)
    for r in range(0, len(C), ROWS):
        for j in range(0, width, LANES):
            at = r * width + j
            a = simd.load(C, at) if add else zero
            b = simd.load(C, at + width) if add else zero
            c = simd.load(C, at + 2 * width) if add else zero
            d = simd.load(C, at + 3 * width) if add else zero
            row = np.uintp(r)  # unsigned, which spares the test for a negative index
            for k in range(np.uintp(terms)):
                values = simd.load(B, k * np.uintp(width) + np.uintp(j))
                a = simd.add_product(a, simd.full(A[row, k]), values)
                b = simd.add_product(b, simd.full(A[row + np.uintp(1), k]), values)
                c = simd.add_product(c, simd.full(A[row + np.uintp(2), k]), values)
                d = simd.add_product(d, simd.full(A[row + np.uintp(3), k]), values)
            simd.store(C, at, a)
            simd.store(C, at + width, b)
            simd.store(C, at + 2 * width, c)
            simd.store(C, at + 3 * width, d)


@inner
def sigmoid_layer(outputs: Floats, inputs: Floats, layer: Floats, terms: int, samples: int) -> None:
    """Write the outputs of a sigmoid layer that has `terms` inputs, its bias included."""
    multiply(outputs, inputs, layer, terms, False)
    flat = outputs.reshape(-1)
    for i in range(samples * outputs.shape[1]):
        flat[i] = 1 / (1 + quick_exp(-flat[i]))
