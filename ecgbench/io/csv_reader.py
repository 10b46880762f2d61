"""An ECG in a CSV file: which column is the time, which are leads, and in what unit."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from ecgbench.errors import InputError
from ecgbench.io.clocks import on_grid, seconds
from ecgbench.io.csv_headers import first_cells, header_above_numbers
from ecgbench.io.delimited import Header, fold, numbers, read_columns
from ecgbench.io.hashing import Stamp, stamp_of
from ecgbench.io.leads import ECG_LEAD, Lead, Signal, voltage_unit
from ecgbench.io.recording import Contents, Options, Recording
from ecgbench.types import Floats

MAX_BLANK_ROWS = 10  # with no time column, a longer run of empty rows is a gap and not layout
MAX_ROWS_PER_TIME = 20  # an unnamed column that repeats each value more often is no time column
SEPARATOR_JUMP = 10  # read as decimals, 2,160 and the like lie this many times below 310
MAX_OUTLIERS = 10  # distinct values that may lie so far above the rest by accident

_TIME = r"(t|secs?|seconds?|ms|zeit|temps|tiempo|tempo|date)(?![a-z])|.*(time|elapsed)"
_COUNTER = (
    r"(|#|n|no\.?|nr\.?|id|idx|index|counter|row"
    r"|samples?( ?#| ?no\.?|[ _]?number|[ _]?index)?|unnamed: \d+)$"
)
_UNIT = r"(?<![a-zμ])(mv|uv|μv|v|ms|s)(?![a-z0-9])\W*$"
_SPELLINGS = {
    "micro-?volts?": "uv",
    "milli-?volts?": "mv",
    "volts?": "v",
    "msecs?|millis\\w*": "ms",
}


class _Layout(NamedTuple):
    header: Header
    time_column: str | None


def _name_and_unit(label: str) -> tuple[str, str | None]:
    """A column's name without "lead" and without its unit, and that unit's symbol."""
    name = re.sub(r"^lead[\s_]*(?=\D)", "", label, flags=re.IGNORECASE)
    for spelling, symbol in _SPELLINGS.items():
        name = re.sub(f"({spelling})(?![a-z])", symbol, name, flags=re.IGNORECASE)
    stated = re.search(_UNIT, name, re.IGNORECASE)
    if not stated or fold(name) == "v":  # V alone is a chest lead
        return name, None
    return name[: stated.start()].rstrip(" _([/") or name, fold(stated[1])


def _first_column_is_time(path: Path, header: Header, encoding: str) -> bool:
    if len(header.names) < 2 or not header.names[0]:
        return False
    times = seconds(pd.Series(first_cells(path, header, encoding)), []).dropna()
    return times.is_monotonic_increasing and times.nunique() > len(times) / MAX_ROWS_PER_TIME


def _lead(label: str, header: Header, fs: float | None) -> Lead:
    name, unit = _name_and_unit(label)
    # A title with a patient's name may have run into the label, so a report quotes little of it.
    description = f"column {header.names.index(label) + 1}"
    if standard_name := re.search(ECG_LEAD, label, re.IGNORECASE):
        description += f" ({standard_name[0]})"
    return Lead(name, fs, voltage_unit(unit), None, label, description)


def describe(path: Path, options: Options) -> Contents:
    """Each column that is no time and no counter, as a lead. Only the first lines are read."""
    header = header_above_numbers(path, options.encoding)
    times = [name for name in header.names if re.match(_TIME, fold(name))]
    times.sort(key=lambda name: "date" not in fold(name))  # the last is used, so a date goes first
    if not times and _first_column_is_time(path, header, options.encoding):
        times = [header.names[0]]
    labels = [n for n in header.names if n not in times and not re.match(_COUNTER, fold(n))]
    if not labels:
        raise InputError(f"{path} has no lead; its columns are {', '.join(header.names)}")
    if not times and not options.fs:
        raise InputError(f"{path} has no time column; give its sampling rate with --fs")
    leads = tuple(_lead(label, header, options.fs) for label in labels)
    return Contents(leads, (path.name,), layout=_Layout(header, times[-1] if times else None))


def read(recording: Recording, channel: int, samples: slice) -> Signal:
    """A stretch of one lead, in its own unit. Text has no index, so the whole column is parsed."""
    values, fs = _read_column(
        recording.path,
        stamp_of(recording.path),
        recording.options,
        cast(_Layout, recording.contents.layout),
        recording.leads[channel].label,
    )
    return Signal(values[samples], fs)


def _voltages(cells: pd.Series) -> pd.Series:
    if not pd.api.types.is_any_real_numeric_dtype(cells):
        # Some spreadsheets write negative numbers in brackets.
        cells = cells.astype("str").str.replace(r"^\((.*)\)\s*$", r"-\1", regex=True)
    return numbers(cells)


def _has_thousands_separators(values: Floats) -> bool:
    """Whole numbers such as 310 and 2,160 read as hundreds beside fractions of 1 and over."""
    sizes = np.abs(values[np.isfinite(values)])
    fractional = sizes % 1 != 0
    if not fractional.any() or sizes[fractional].min() <= 1:
        return False
    return len(np.unique(sizes[sizes > SEPARATOR_JUMP * sizes[fractional].max()])) > MAX_OUTLIERS


def _with_blank_runs_as_gaps(cells: pd.DataFrame) -> pd.DataFrame:
    """Rows indexed by line, with a row of NaN for each line in a long run of empty ones."""
    steps = np.diff(cells.index)
    is_gap = steps > MAX_BLANK_ROWS
    if not is_gap.any():
        return cells
    positions = np.r_[0, np.cumsum(np.where(is_gap, steps, 1))]
    return cells.set_axis(positions).reindex(range(positions[-1] + 1))


@lru_cache(maxsize=1)
def _read_column(path: Path, stamp: Stamp, options: Options, layout: _Layout, label: str) -> Signal:
    """A whole lead. `stamp` is here so that a file that has changed is read again."""
    header, time = layout
    dates: list[str] = []

    def convert(piece: pd.DataFrame) -> pd.DataFrame:
        times = {time: seconds(piece[time], dates)} if time else {}
        return pd.DataFrame(times | {label: _voltages(piece[label])})

    wanted = [time, label] if time else [label]
    cells = read_columns(path, header, wanted, options.encoding, convert)
    if time:
        cells = cells.dropna(subset=time)
    else:
        cells = _with_blank_runs_as_gaps(cells.loc[: cells[label].last_valid_index()])
    values = cells[label].to_numpy()
    if _has_thousands_separators(values):
        raise InputError(
            f"{path}: the column '{label}' seems to have thousands separators;"
            " save its numbers without them"
        )
    if not time:
        return Signal(values, options.fs or 0)
    try:
        return on_grid(cells[time], values, _name_and_unit(time)[1] == "ms", options.fs)
    except InputError as error:
        raise InputError(f"{path}: the column '{time}' {error}") from None
