"""Finished work on disk, one gzipped file each. Reading one runs no code.

Only a plugin's own fitted method is a pickle inside, which is opened beside that plugin alone.
"""

import gzip
import json
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ecgbench.datasets import registry
from ecgbench.home import cache_folder
from ecgbench.runner.cells import Tables

Columns = dict[str, list[Any]]
_SUFFIXES = {"cells": "json.gz", "reports": "zip.gz"}


def _plain(column: pd.Series) -> list[Any]:
    if column.dtype == "str":  # which `to_dict` would go through one by one
        return column.tolist()
    is_number = isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf"
    return column.tolist() if is_number else column.to_frame(0).to_dict("list")[0]


def encode(tables: Tables) -> bytes:
    columns = {
        name: {heading: _plain(column) for heading, column in pd.DataFrame(table).items()}
        for name, table in tables.items()
    }
    return gzip.compress(json.dumps(columns).encode(), compresslevel=1, mtime=0)


def decode(blob: bytes) -> dict[str, Columns]:
    return json.loads(gzip.decompress(blob))


def _path(key: str, part: str) -> Path:
    return cache_folder() / part / key[:2] / f"{key}.{_SUFFIXES[part]}"


def load(key: str, part: str = "cells") -> bytes | None:
    """The gzipped entry under a key, or None if it is missing or fails gzip's checksum."""
    try:
        blob = _path(key, part).read_bytes()
        return blob if gzip.decompress(blob) else None
    except (OSError, EOFError, zlib.error):
        return None


def store(key: str, blob: bytes, part: str = "cells") -> None:
    """Write in one step, so that other runs see the whole entry or none."""
    path = _path(key, part)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(blob)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


PARTS = {
    "cells": "results of cells",
    "reports": "statistics and figures",
    "numba": "compiled code",
    "recordings": "copies of remote recordings",
    "data": "datasets",
}


_HEX = "[0-9a-f]"


def _own_files(part: str) -> list[Path]:
    """The files that ecgbench wrote. The cache folder may hold the user's files too."""
    root = cache_folder() / part
    if part == "data":
        return registry.downloaded_files()
    patterns = {
        **{
            name: [f"{_HEX * 2}/{_HEX * 64}.{suffix}", f"{_HEX * 2}/{_HEX * 32}.part"]
            for name, suffix in _SUFFIXES.items()
        },
        "numba": [f"{_HEX * 16}/*/*.nb[ic]", f"sources/{_HEX * 64}.json"],
        "recordings": [f"ecgbench-{_HEX * 24}/*"],
    }
    return [file for pattern in patterns[part] for file in root.glob(pattern) if file.is_file()]


def usage() -> dict[str, tuple[int, int]]:
    """The files and bytes in each part of the cache."""
    sizes = {part: [file.stat().st_size for file in _own_files(part)] for part in PARTS}
    return {part: (len(own), sum(own)) for part, own in sizes.items()}


def clear(parts: list[str]) -> None:
    """Delete our own files, and the folders that this leaves empty. Links are not followed."""
    root = cache_folder().resolve()
    for file in [file for part in parts for file in _own_files(part)]:
        inner = file.relative_to(cache_folder())
        if file.resolve() == root / inner:
            file.unlink(missing_ok=True)
            with suppress(OSError):
                for folder in inner.parents[:-1]:
                    (root / folder).rmdir()
