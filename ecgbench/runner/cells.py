"""A cell: one piece of work, named by a hash of everything that its result depends on."""

import hashlib
import json
import platform
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from ecgbench.home import source_hash

# Tables by name. "samples" is the one that metrics come from; the rest serve figures. Each is
# a DataFrame, a list of rows or a mapping of columns.
Tables = Mapping[str, Any]

_NUMERICAL_PACKAGES = ("numpy", "scipy", "numba", "pandas", "scikit-learn", "pywavelets", "wfdb")


class Cell(NamedTuple):
    """`function(**arguments)`, whose rows all get `labels`.

    Labels are no part of the key, so configs that need the same work share it. An argument is
    plain data, a config section, or has an `identity()` that returns such.
    """

    function: Callable[..., Tables]
    arguments: dict[str, Any]
    labels: dict[str, Any]
    details: bool = True  # whether the run folder keeps its tables other than "samples"


@cache
def package_versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {p: version(p) for p in _NUMERICAL_PACKAGES}


def identify(
    cell: Cell, data_hashes: dict[str, str], plugins: dict[str, str], files: dict[str, Path]
) -> str:
    """The cell's key. The hashes of its data and its plugins are added to the two mappings."""

    def plain(value: Any) -> Any:
        if hasattr(value, "digest"):
            data_hashes[value.title] = value.digest
        if plugin := getattr(value, "plugin", None):
            plugins[plugin.name] = plugin.digest
            files.update({each.spelling: each.path for each in value.attachments})
        return dict(value) if isinstance(value, BaseModel) else value.identity()

    function = f"{cell.function.__module__}:{cell.function.__qualname__}"
    parts = [source_hash(), package_versions(), function, cell.arguments]
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=plain).encode()).hexdigest()


def stream(seed: int, *names: str | int | float) -> np.random.Generator:
    """A random stream that depends on the seed and the names of the data, and nothing else."""
    digest = hashlib.sha256(json.dumps([seed, *map(str, names)]).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
