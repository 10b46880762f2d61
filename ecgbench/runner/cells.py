"""A cell: one piece of work, and the random streams that it may draw on."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

# Tables by name. "samples" is the one that metrics come from; the rest serve figures. Each is
# a DataFrame, a list of rows or a mapping of columns.
Tables = Mapping[str, Any]


class Cell(NamedTuple):
    """`function(**arguments)`, whose rows all get `labels`.

    Labels are no part of the key, so configs that need the same work share it. An argument is
    plain data, a config section, or has an `identity()` that returns such.
    """

    function: Callable[..., Tables]
    arguments: dict[str, Any]
    labels: dict[str, Any]
    details: bool = True  # whether the run folder keeps its tables other than "samples"


def stream(seed: int, *names: str | int | float) -> np.random.Generator:
    """A random stream that depends on the seed and the names of the data, and nothing else."""
    digest = hashlib.sha256(json.dumps([seed, *map(str, names)]).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
