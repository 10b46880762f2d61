"""The parts of the cache folder: how large each is, and emptying it."""

from contextlib import suppress
from pathlib import Path

from ecgbench.datasets import storage
from ecgbench.home import cache_folder
from ecgbench.runner.execution.cache import SUFFIXES

PARTS = {
    "cells": "results of cells",
    "reports": "statistics and figures",
    "traces": "lists of what plugins read",
    "numba": "compiled code",
    "recordings": "copies of remote recordings",
    "data": "datasets",
}


_HEX = "[0-9a-f]"


def _own_files(part: str) -> list[Path]:
    """Return the files that ecgbench wrote. The cache folder may hold the user's files too."""
    root = cache_folder() / part
    if part == "data":
        return storage.downloaded_files()
    patterns = {
        **{
            name: [f"{_HEX * 2}/{_HEX * 64}.{suffix}", f"{_HEX * 2}/{_HEX * 32}.part"]
            for name, suffix in SUFFIXES.items()
        },
        "numba": [f"{_HEX * 16}/*/*.nb[ic]", f"sources/{_HEX * 64}.json"],
        "recordings": [f"ecgbench-{_HEX * 24}/*"],
    }
    return [file for pattern in patterns[part] for file in root.glob(pattern) if file.is_file()]


def usage() -> dict[str, tuple[int, int]]:
    """Return the files and bytes in each part of the cache."""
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
