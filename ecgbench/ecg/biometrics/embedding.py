"""A small residual network that maps a beat to what stays the same between a person's visits."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ecgbench.types import Floats

DISTANCE_FLOOR = 0.05  # of 1 − cosine; smaller distances are noise, and earn no higher score


class EmbeddingWeights(NamedTuple):
    """The float32 weights. The last row of each matrix is its bias."""

    first: Floats  # (len(TIMES) + 1, width)
    blocks: Floats  # (depth, 2, width + 1, width)
    last: Floats  # (width + 1, dimensions)


def _affine(x: Floats, matrix: Floats) -> Floats:
    return x @ matrix[:-1] + matrix[-1]


def embed(network: EmbeddingWeights, beats: Floats) -> Floats:
    """Map standardised beats, (beats, len(TIMES)), to unit vectors, (beats, dimensions)."""
    h = _affine(beats.astype(np.float32), network.first)
    for inner, outer in network.blocks:
        u = _affine(h, inner)
        h += _affine(u * expit(u), outer)
    vectors = _affine(h, network.last)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def likeness(cosines: Floats) -> Floats:
    """Return the −log distance between embeddings.

    It is the log of a heavy-tailed kernel, as most hearts change little and a few change much.
    """
    return -np.log(1 + DISTANCE_FLOOR - cosines)
