"""People and their recordings."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ecgbench.datasets.delimited import find_header, fold, read_columns
from ecgbench.datasets.ecg_tables import EcgTable, open_table
from ecgbench.datasets.records import Record, open_record
from ecgbench.datasets.times import calendar_days
from ecgbench.errors import InputError

Recording = Record | EcgTable
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


class Subject(NamedTuple):
    name: str
    recordings: list[Recording]
    days: list[str]  # one for each recording, empty where it is not known


def open_recording(
    path: Path,
    leads: list[str],
    fs: float | None = None,
    units: str | None = None,
    encoding: str = "utf-8",
) -> Recording:
    """A CSV file, or a WFDB record with or without its suffix."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        return open_table(path, leads, fs, units, encoding)
    name = path.stem if path.suffix.lower() in (".hea", ".dat") else path.name
    if not (path.parent / f"{name}.hea").is_file():
        raise InputError(f"{path}: expected a WFDB record ({name}.hea is missing) or a .csv file")
    record = open_record(str(path.parent.resolve()), name, leads, units=units)
    if fs and abs(fs / record.fs - 1) > 0.01:
        raise InputError(
            f"{path}: a rate of {fs:g} Hz contradicts its header, which says {record.fs:g}"
        )
    return record


def from_table(table: Path, leads: list[str], fs: float | None, encoding: str) -> list[Subject]:
    """The people of a table with the columns `file` and `person`, and perhaps `day`."""
    header = find_header(table, ["file", "person"], encoding)
    wanted = ["file", "person", *["day"] * (header.position("day") is not None)]
    rows = read_columns(table, header, wanted, encoding).reindex(columns=["file", "person", "day"])
    people: dict[str, Subject] = {}
    seen: set[str] = set()
    rows = rows.astype("str").fillna("")
    try:
        rows["day"] = calendar_days(rows["day"])
    except InputError as error:
        raise InputError(f"{table}, {error}") from None
    for line, *cells in rows.itertuples():
        file, person, day = (cell.strip() for cell in cells)
        if not file or not person:
            raise InputError(f"{table}, line {line}: each row needs a file and a person")
        recording = open_recording(
            table.parent / file.replace("\\", "/"), leads, fs, None, encoding
        )
        if recording.digest in seen:
            raise InputError(f"{table}, line {line}: {file} repeats an earlier recording")
        seen.add(recording.digest)
        subject = people.setdefault(fold(person), Subject(person, [], []))
        subject.recordings.append(recording)
        subject.days.append(day)
    return list(people.values())


def from_folders(records: list[Record]) -> list[Subject]:
    """A folder is a person, as in ECG-ID, and a header's `ECG date: ...` is its day."""
    folders = defaultdict(list)
    for record in sorted(
        records, key=lambda record: [int(n) for n in re.findall(r"\d+", record.name)]
    ):
        folders[Path(record.name).parent.name].append(record)
    return [Subject(person, list(own), _header_days(own)) for person, own in folders.items()]


def _header_days(records: list[Record]) -> list[str]:
    dates = [re.search(r"(?i)date:(.*)", "\n".join(record.comments())) for record in records]
    return list(calendar_days(pd.Series([date[1] if date else "" for date in dates], dtype="str")))
