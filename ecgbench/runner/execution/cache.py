"""Finished work on disk, one file each. Reading one runs no code.

Only a plugin's own fitted method is a pickle inside, which is opened beside that plugin alone.
"""

import gzip
import io
import json
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.home import cache_folder, is_writable
from ecgbench.runner.execution.cells import Tables

Columns = dict[str, list[Any]]
SUFFIXES = {"cells": "json.gz", "reports": "zip.gz", "traces": "json.gz"}
FORMAT = 3  # of an entry. It is part of each key, since releases may share a cache.
_CHECKSUM_BYTES = 4


class Entry(NamedTuple):
    blob: bytes  # gzipped
    traces: tuple[str, ...] = ()  # the keys of what a user's code had read by then


def _plain(column: pd.Series) -> list[Any]:
    if column.dtype == "str":  # which `to_dict` would go through one by one
        return column.tolist()
    is_number = isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf"
    return column.tolist() if is_number else column.to_frame(0).to_dict("list")[0]


def encode(tables: Tables) -> bytes:
    """Pack a cell's result: a line with its files' sizes, those files, and its tables as JSON."""
    files = {name: content for name, content in tables.items() if isinstance(content, bytes)}
    columns = {
        name: {heading: _plain(column) for heading, column in pd.DataFrame(table).items()}
        for name, table in tables.items()
        if name not in files
    }
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    parts = [f"{sizes}\n".encode(), *files.values(), json.dumps(columns).encode()]
    return gzip.compress(b"".join(parts), compresslevel=1, mtime=0)


def decode(blob: bytes) -> dict[str, Columns]:
    sizes, _, rest = gzip.decompress(blob).partition(b"\n")
    return json.loads(rest[sum(json.loads(sizes).values()) :])


def decode_files(blob: bytes) -> dict[str, bytes]:
    """Return the finished files of a cell's result, by name."""
    with gzip.open(io.BytesIO(blob)) as stream:
        return {name: stream.read(size) for name, size in json.loads(stream.readline()).items()}


def _path(key: str, part: str) -> Path:
    return cache_folder() / part / key[:2] / f"{key}.{SUFFIXES[part]}"


def has(key: str) -> bool:
    return _path(key, "cells").is_file()


def _checksum(blob: bytes) -> bytes:
    """Return the bytes that end a file. gzip's own check would cost a decompression."""
    return zlib.crc32(blob).to_bytes(_CHECKSUM_BYTES)


def load(key: str, part: str = "cells") -> Entry | None:
    """Return the entry under a key, or None if it is missing or damaged."""
    try:
        content = _path(key, part).read_bytes()
    except OSError:
        return None
    body = content[:-_CHECKSUM_BYTES]
    if not body or not content.endswith(_checksum(body)):
        return None
    traces, _, blob = body.partition(b"\n")
    return Entry(blob, tuple(traces.decode().split()))


def store(key: str, entry: Entry, part: str = "cells") -> None:
    """Write in one step, so that other runs see the whole entry or none.

    A read-only cache keeps nothing, and the run goes on.
    """
    if not is_writable(cache_folder() / part):
        return
    path = _path(key, part)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid.uuid4().hex}.part")
    body = " ".join(entry.traces).encode() + b"\n" + entry.blob
    try:
        draft.write_bytes(body + _checksum(body))
        with suppress(PermissionError):  # on Windows, while another run reads the same entry
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
