"""A small one-dimensional U-Net, run by a compiled convolution. `training/` makes the weights.

Its input is folded so that `stride` samples become the channels of one frame, and its output
is unfolded again. Every level has the same width, and every block is h + relu(conv(h)).
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ecgbench.jit import compiled, vectorised
from ecgbench.types import Floats

TAPS = 5  # the kernel size, which `_convolve` unrolls
PAD = TAPS // 2  # frames of zeros at each end, so that a convolution keeps the length
CHUNK = 4096  # frames at a time, which keeps the layers in the processor's cache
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
def stored(name: str) -> dict[str, Floats]:
    """Packaged arrays. An .npz file read without pickle cannot run code."""
    with np.load(WEIGHTS / f"{name}.npz", allow_pickle=False) as file:
        return {key: file[key].astype(np.float32) for key in Network._fields}


@cache
def load(name: str) -> Network:
    """The packaged network in `weights/<name>.npz`."""
    return Network(*(stored(name)[field] for field in Network._fields))


@vectorised
def _convolve(x: Floats, weights: Floats, biases: Floats) -> Floats:
    """Both x and the result have PAD zeros at each end of every row."""
    frames, outputs = x.shape[1] - 2 * PAD, len(weights)
    y = np.empty((outputs + -outputs % 4, x.shape[1]), np.float32)
    for o in range(len(y)):
        y[o] = biases[min(o, outputs - 1)]
        y[o, :PAD] = y[o, -PAD:] = 0
    # Four outputs and five taps at once: twenty multiply-adds for each five values loaded.
    for o in range(0, outputs, 4):
        ya, yb, yc, yd = y[o, PAD:], y[o + 1, PAD:], y[o + 2, PAD:], y[o + 3, PAD:]
        for i in range(len(x)):
            a, b = _taps(weights, o, i), _taps(weights, o + 1, i)
            c, d = _taps(weights, o + 2, i), _taps(weights, o + 3, i)
            row = x[i]
            for t in range(frames):
                v = row[t], row[t + 1], row[t + 2], row[t + 3], row[t + 4]
                ya[t] = _multiply_add(ya[t], a, v)
                yb[t] = _multiply_add(yb[t], b, v)
                yc[t] = _multiply_add(yc[t], c, v)
                yd[t] = _multiply_add(yd[t], d, v)
    return y[:outputs]


@vectorised
def _taps(weights: Floats, output: int, i: int) -> tuple[float, ...]:
    o = min(output, len(weights) - 1)
    return weights[o, i, 0], weights[o, i, 1], weights[o, i, 2], weights[o, i, 3], weights[o, i, 4]


@vectorised
def _multiply_add(total: float, w: tuple[float, ...], v: tuple[float, ...]) -> float:
    return total + w[0] * v[0] + w[1] * v[1] + w[2] * v[2] + w[3] * v[3] + w[4] * v[4]


@vectorised
def _residual_blocks(h: Floats, network: Network, stage: int) -> None:
    flat = h.reshape(-1)
    for block in range(network.blocks.shape[1]):
        change = _convolve(h, network.blocks[stage, block], network.block_biases[stage, block])
        for i, value in enumerate(change.reshape(-1)):
            flat[i] += value if value > 0 else np.float32(0)


@vectorised
def _downsample(h: Floats) -> Floats:
    frames = h.shape[1] // 2 - PAD
    coarse = np.zeros((len(h), frames + 2 * PAD), np.float32)
    for c in range(len(h)):
        source, target = h[c, PAD:], coarse[c, PAD:]
        for t in range(frames):
            target[t] = np.float32(0.5) * (source[2 * t] + source[2 * t + 1])
    return coarse


@vectorised
def _add_upsampled(h: Floats, coarse: Floats) -> None:
    for c in range(len(h)):
        source, target = coarse[c, PAD:], h[c, PAD:]
        for t in range(coarse.shape[1] - 2 * PAD):
            target[2 * t] += source[t]
            target[2 * t + 1] += source[t]


@compiled
def _forward(network: Network, x: Floats, start: int, frames: int) -> Floats:
    """The padded output for `frames` frames of x from frame `start`, with zeros past its end."""
    stride = network.first.shape[1] // len(x)
    folded = np.zeros((len(x) * stride, frames + 2 * PAD), np.float32)
    for row in range(len(folded)):
        source = x[row // stride, start * stride + row % stride :: stride]
        target = folded[row, PAD:]
        for t in range(min(frames, len(source))):
            target[t] = source[t]
    levels = [_convolve(folded, network.first, network.first_bias)]
    bottom = len(network.blocks) // 2
    for stage in range(len(network.blocks)):
        if stage > bottom:
            coarse = levels.pop()
            _add_upsampled(levels[-1], coarse)
        elif stage > 0:
            levels.append(_downsample(levels[-1]))
        _residual_blocks(levels[-1], network, stage)
    return _convolve(levels[0], network.last, network.last_bias)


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
