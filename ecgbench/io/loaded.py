"""The formats that can only be read whole: each is loaded once, and then sliced."""

import threading
import warnings
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from ecgbench.io.formats import format_of, sidecar_names
from ecgbench.io.hashing import Stamp, stamp_of
from ecgbench.io.leads import Signal, evident_unit, named_lead
from ecgbench.io.recording import OPENING_SAMPLES, Contents, Options, Recording, given_rate
from ecgbench.types import Floats

_LOCK = threading.Lock()


class Channel(NamedTuple):
    """A channel as a format's `load` gives it, with None for what the file does not state."""

    label: str
    fs: float | None
    unit: str | None
    values: Floats


@lru_cache(maxsize=1)
def _load(path: Path, stamps: tuple[tuple[Path, Stamp], ...]) -> list[Channel]:
    """`stamps` is here so that a file that has changed is read again."""
    with warnings.catch_warnings(action="ignore"):  # a library's warnings may quote the header
        return resolve_name(format_of(path.name).load)(path)


def _files(path: Path) -> list[Path]:
    sidecars = map(path.with_name, sidecar_names(path.name))
    return [path, *filter(Path.is_file, sidecars)]


def _channels(path: Path) -> list[Channel]:
    with _LOCK:
        return _load(path, tuple((file.resolve(), stamp_of(file)) for file in _files(path)))


def describe(path: Path, options: Options) -> Contents:
    """Each channel as a lead."""
    leads = tuple(
        named_lead(
            label or str(channel),
            fs or given_rate(path, options),
            unit or evident_unit(values[:OPENING_SAMPLES]),
            len(values),
        )
        for channel, (label, fs, unit, values) in enumerate(_channels(path))
    )
    return Contents(leads, tuple(file.name for file in _files(path)))


def read(recording: Recording, channel: int, samples: slice) -> Signal:
    """A stretch of one lead, in its own unit."""
    values = _channels(recording.path)[channel].values
    return Signal(values[samples], recording.leads[channel].fs or 0)
