"""The recordings that a command means, and a run folder's name for each."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from ecgbench.errors import InputError, redact
from ecgbench.io import formats, remote

COHORT = "cohort"  # the name of a cohort's own runs, and their kind
_VERSION = re.compile(r"v\d{3,}|latest", re.IGNORECASE)


def is_folder(place: str) -> bool:
    """Tell whether a place is a folder, and neither `demo` nor a WFDB record of that name."""
    return place != "demo" and Path(place).is_dir() and not Path(f"{place}.hea").is_file()


def _found(place: str) -> dict[str, int]:
    """List the recordings at a place, each with how many parts of its path make its name."""
    if not is_folder(place):
        return {place: 1}
    paths = formats.recordings_in(Path(place))
    shown = {str(path): len(path.relative_to(place).parts) for path in paths}
    if not shown:
        raise InputError(f"{place}: holds no recordings in a known format")
    return shown


def _parts(place: str) -> tuple[str, ...]:
    """Return the folders and the header's file, without any secret of a URL."""
    if remote.is_url(place):
        url = remote.escape_secrets(place)
        *folders, _ = redact(url).partition("://")[2].rstrip("/").split("/")
        name = remote.file_name(url)
    else:
        path = Path(place).parent.resolve() / Path(place).name
        *folders, name = os.fsencode(path.as_posix()).decode(errors="replace").split("/")
    return (*filter(None, folders), formats.header_name(name))


def unreserved(name: str) -> str:
    """Put `_` after any part of a name that would stand for the cohort, or for a version."""
    first, *rest = name.split("/")
    first += "_" if first.lower() == COHORT else ""
    return "/".join([first, *(f"{part}_" if _VERSION.fullmatch(part) else part for part in rest)])


def _name(parts: tuple[str, ...], depth: int, alike: list[tuple[str, ...]]) -> str:
    """Name a recording, with the folders and the suffix that tell it from those `alike`."""
    if len(folders := {other[:-1] for other in alike}) > 1:
        levels = enumerate(zip_longest(*folders))
        depth = max(depth, len(parts) - next(i for i, level in levels if len(set(level)) > 1))
    has_twin = sum(other[:-1] == parts[:-1] for other in alike) > 1
    return "/".join([*parts[-depth:-1], parts[-1] if has_twin else formats.stem(parts[-1])])


def members(places: Sequence[str]) -> dict[str, str]:
    """Return each recording's place, by the name of its run folder.

    Parameters
    ----------
    places : sequence of str
        Files, URLs and folders. A recording that is named twice counts once.

    Returns
    -------
    dict
        A name is the file's stem, after its path inside the folder where a folder was given.
    """
    found: dict[object, tuple[str, tuple[str, ...], int]] = {}
    for given in places:
        for place, depth in _found(given).items():
            parts = _parts(place)
            found.setdefault(place if remote.is_url(place) else parts, (place, parts, depth))
    alike = defaultdict(list)
    for _, parts, depth in found.values():
        alike[_name(parts, depth, []).casefold()].append(parts)
    named, taken = {}, set()
    for place, parts, depth in found.values():
        name = first = unreserved(_name(parts, depth, alike[_name(parts, depth, []).casefold()]))
        number = 1
        while name.casefold() in taken:  # such as URLs that differ in their queries alone
            name = f"{first}-{(number := number + 1)}"
        taken.add(name.casefold())
        named[name] = place
    return named
