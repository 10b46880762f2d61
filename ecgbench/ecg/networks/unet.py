"""A small one-dimensional U-Net, run by a compiled convolution. `training/` makes the weights.

Its input is folded so that `stride` samples become the channels of one frame, and its output
is unfolded again. Every level has the same width, and every block is h + relu(conv(h)).
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ecgbench import simd
from ecgbench.jit import compiled
from ecgbench.simd import FLOAT32_LANES as LANES
from ecgbench.types import Floats

TAPS = 5  # the kernel size
PAD = TAPS // 2  # frames of zeros at each end, so that a convolution keeps the length
PADDING = 2 * PAD + LANES
CHUNK = 6144  # frames at a time; fewer would overlap more, and more would leave the cache
WEIGHTS = Path(__file__).parent / "weights"


class Network(NamedTuple):
    """The float32 weights of a U-Net (Ronneberger, Fischer and Brox, 2015)."""

    first: Floats  # (width, inputs × stride, TAPS)
    first_bias: Floats
    blocks: Floats  # (2 levels − 1, depth, width, width, TAPS): down, the bottom, then up
    block_biases: Floats
    last: Floats  # (outputs, width, TAPS)
    last_bias: Floats

    @property
    def multiple(self) -> int:
        """The count of frames must be a multiple of this."""
        return 2 ** (len(self.blocks) // 2)


@cache
def load(name: str) -> Network:
    """Load `weights/<name>.npz`. Read without pickle, the file cannot run code."""
    with np.load(WEIGHTS / f"{name}.npz", allow_pickle=False) as file:
        return Network(*(file[field].astype(np.float32) for field in Network._fields))


@compiled
def _convolve(x: Floats, weights: Floats, biases: Floats, residual: bool, y: Floats) -> None:
    """Fill y with conv(x), or with x + relu(conv(x)). Both are padded as by `_empty`."""
    length, last = x.shape[1], len(weights) - 1
    for t in range(0, length - PADDING, LANES):
        # Four outputs at once, so that each load of x serves four sums.
        for first in range(0, len(weights), 4):
            a, b, c, d = first, min(first + 1, last), min(first + 2, last), min(first + 3, last)
            sum_a, sum_b = simd.full(biases[a]), simd.full(biases[b])
            sum_c, sum_d = simd.full(biases[c]), simd.full(biases[d])
            for i in range(len(x)):
                for k in range(TAPS):
                    values = simd.load(x, i * length + t + k)
                    sum_a = simd.add_product(sum_a, simd.full(weights[a, i, k]), values)
                    sum_b = simd.add_product(sum_b, simd.full(weights[b, i, k]), values)
                    sum_c = simd.add_product(sum_c, simd.full(weights[c, i, k]), values)
                    sum_d = simd.add_product(sum_d, simd.full(weights[d, i, k]), values)
            for output, total in ((a, sum_a), (b, sum_b), (c, sum_c), (d, sum_d)):
                at = output * length + PAD + t
                simd.store(y, at, simd.add_positive(simd.load(x, at), total) if residual else total)
    for row in range(len(y)):
        for k in range(PAD):
            y[row, k] = y[row, length - PADDING + PAD + k] = 0


def _empty(channels: int, frames: int) -> Floats:
    """Allocate rows for PAD zeros, the frames, PAD zeros, and the overrun of a last vector."""
    return np.empty((channels, frames + PADDING), np.float32)


@compiled
def _fold(x: Floats, start: int, folded: Floats) -> None:
    """Fill `folded` with the frames of x from `start` on, with zeros past its end."""
    stride = len(folded) // len(x)
    for row in range(len(folded)):
        source, target = x[row // stride], folded[row]
        first = start * stride + row % stride
        frames = min(len(target) - PADDING, -((first - len(source)) // stride))
        for t in range(len(target)):
            target[t] = 0
        for t in range(frames):
            target[PAD + t] = source[np.uint64(first + t * stride)]


@compiled
def _downsample(h: Floats, coarse: Floats) -> None:
    frames = coarse.shape[1] - PADDING
    for c in range(len(h)):
        for t in range(frames):
            coarse[c, PAD + t] = np.float32(0.5) * (h[c, PAD + 2 * t] + h[c, PAD + 2 * t + 1])
        for k in range(PAD):
            coarse[c, k] = coarse[c, PAD + frames + k] = 0


@compiled
def _add_upsampled(coarse: Floats, h: Floats) -> None:
    for c in range(len(h)):
        for t in range(coarse.shape[1] - PADDING):
            value = coarse[c, PAD + t]
            h[c, PAD + 2 * t] += value
            h[c, PAD + 2 * t + 1] += value


def _refine(h: Floats, network: Network, stage: int) -> Floats:
    for block in range(network.blocks.shape[1]):
        h, before = np.empty_like(h), h
        _convolve(before, network.blocks[stage, block], network.block_biases[stage, block], True, h)
    return h


def _level(h: Floats, network: Network, level: int) -> Floats:
    """Run the U from this level down, and up again."""
    h, way_up = _refine(h, network, level), len(network.blocks) - 1 - level
    if way_up == level:
        return h
    _downsample(h, coarse := _empty(len(h), (h.shape[1] - PADDING) // 2))
    _add_upsampled(_level(coarse, network, level + 1), h)
    return _refine(h, network, way_up)


def _forward(network: Network, x: Floats, start: int, frames: int) -> Floats:
    """Return the padded output for `frames` frames of x from frame `start`."""
    width, inputs, _ = network.first.shape
    folded, h, y = (_empty(channels, frames) for channels in (inputs, width, len(network.last)))
    _fold(x, start, folded)
    _convolve(folded, network.first, network.first_bias, False, h)
    _convolve(_level(h, network, 0), network.last, network.last_bias, False, y)
    return y


def encode(network: Network, x: Floats) -> Floats:
    """Run a network's stages on the way down only, each at half the last one's resolution.

    It maps a short float32 (inputs, samples) to (outputs, frames at the last resolution).
    """
    width, inputs, _ = network.first.shape
    folded, h = (_empty(channels, x.size // inputs) for channels in (inputs, width))
    _fold(x, 0, folded)
    _convolve(folded, network.first, network.first_bias, False, h)
    for stage in range(len(network.blocks) - 1):
        fine = _refine(h, network, stage)
        _downsample(fine, h := _empty(width, (h.shape[1] - PADDING) // 2))
    y = _empty(len(network.last), h.shape[1] - PADDING)
    _convolve(_refine(h, network, -1), network.last, network.last_bias, False, y)
    return y[:, PAD : PAD - PADDING]


def apply(network: Network, x: Floats) -> Floats:
    """Run a network over a sequence of any length, in chunks that overlap by its receptive field.

    Parameters
    ----------
    network : Network
    x : float32 ndarray of shape (inputs, samples)

    Returns
    -------
    float32 ndarray of shape (outputs, frames)
        One frame for each `stride` samples, rounded up.
    """
    total = -(-x.shape[1] // (network.first.shape[1] // len(x)))
    margin = network.multiple * (3 * PAD * network.blocks.shape[1] + 1)  # the receptive field
    y = np.empty((len(network.last), total), np.float32)
    for start in range(0, total, CHUNK):
        first, stop = max(0, start - margin), min(start + CHUNK, total)
        frames = min(stop + margin, total) - first
        chunk = _forward(network, x, first, frames + -frames % network.multiple)
        y[:, start:stop] = chunk[:, PAD + start - first : PAD + stop - first]
    return y
