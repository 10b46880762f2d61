"""An ECG in a CSV file: which column is the time, which are leads, and in what unit."""

import re
from pathlib import Path

import pandas as pd

from ecgbench.errors import InputError
from ecgbench.io.clocks import seconds
from ecgbench.io.csv_headers import UNNAMED, first_rows, header_above_numbers
from ecgbench.io.delimited import fold
from ecgbench.io.leads import ECG_LEAD, Lead, evident_unit, voltage_unit
from ecgbench.io.recording import Contents, Options
from ecgbench.io.table import Table, voltages

MAX_ROWS_PER_TIME = 20  # an unnamed column that repeats each value more often is no time column

_TIME = r"(t|secs?|seconds?|ms|zeit|temps|tiempo|tempo|date)(?![a-z])|.*(time|elapsed)"
_COUNTER = (
    r"(|#|n|no\.?|nr\.?|id|idx|index|counter|row"
    r"|samples?( ?#| ?no\.?|[ _]?number|[ _]?index)?|unnamed: \d+)$"
)
_UNIT = r"(?<![a-zμ])(mv|uv|μv|v|ms|us|μs|s)(?![a-z0-9])\W*$"
_SPELLINGS = {
    "micro-?volts?": "uv",
    "milli-?volts?": "mv",
    "volts?": "v",
    "msecs?|millis\\w*": "ms",
}


def _name_and_unit(label: str) -> tuple[str, str | None]:
    """A column's name without "lead" and without its unit, and that unit's symbol."""
    name = re.sub(r"^lead[\s_]*(?=\D)", "", label, flags=re.IGNORECASE)
    for spelling, symbol in _SPELLINGS.items():
        name = re.sub(f"({spelling})(?![a-z])", symbol, name, flags=re.IGNORECASE)
    stated = re.search(_UNIT, name, re.IGNORECASE)
    if not stated or fold(name) == "v":  # V alone is a chest lead
        return name, None
    return name[: stated.start()].rstrip(" _([/") or name, fold(stated[1])


def _is_time(cells: pd.Series) -> bool:
    times = seconds(cells, []).dropna()
    return times.is_monotonic_increasing and times.nunique() > len(times) / MAX_ROWS_PER_TIME


def _lead(channel: int, label: str, cells: pd.Series, fs: float | None) -> Lead:
    # A title with a patient's name may have run into the label, so a report quotes little of it.
    description = f"column {channel}"
    if re.fullmatch(rf"{UNNAMED}\d+", label):
        label = description
    if standard_name := re.search(ECG_LEAD, label, re.IGNORECASE):
        description += f" ({standard_name[0]})"
    name, symbol = _name_and_unit(label)
    unit = voltage_unit(symbol) or evident_unit(voltages(cells))
    return Lead(name, fs, unit, None, label, description)


def describe(path: Path, options: Options) -> Contents:
    """Each column that is no time and no counter, as a lead. Only the first lines are read."""
    header = header_above_numbers(path, options.encoding)
    names = header.names
    rows = pd.DataFrame(first_rows(path, header, options.encoding))
    rows = rows.reindex(columns=range(len(names)))
    times = [i for i, name in enumerate(names) if re.match(_TIME, fold(name))]
    times.sort(key=lambda i: "date" not in fold(names[i]))  # the last is used, so a date goes first
    if not times and len(names) > 1 and names[0] and _is_time(rows[0]):
        times = [0]
    columns = tuple(
        i for i, name in enumerate(names) if i not in times and not re.match(_COUNTER, fold(name))
    )
    if not columns:
        raise InputError(f"{path} has no lead; its columns are {', '.join(names)}")
    if not times and not options.fs:
        raise InputError(f"{path} has no time column; give its sampling rate with --fs")
    leads = tuple(
        _lead(channel, names[i], rows[i], options.fs) for channel, i in enumerate(columns)
    )
    table = Table(header, columns, options.encoding)
    if times:
        table = table._replace(time=times[-1], time_unit=_name_and_unit(names[times[-1]])[1])
    return Contents(leads, (path.name,), layout=table)
