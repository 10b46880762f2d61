"""Beats that come with no signal: a list of RR intervals, or annotations."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ecgbench.datasets.annotations import PACED, TimedMarks, beat_times
from ecgbench.datasets.beat_files import CLASS_OF, read_listed
from ecgbench.ecg.nn_intervals import MIN_INTERVAL
from ecgbench.ecg.rhythm.episodes import PAUSE_SECONDS
from ecgbench.errors import InputError
from ecgbench.io import formats, wfdb_reader
from ecgbench.io.hashing import digest_of
from ecgbench.io.intervals.lists import PER_SECOND, Intervals, from_values, read_hrm, read_list
from ecgbench.io.intervals.recognition import IntervalsError
from ecgbench.io.leads import is_ecg_name
from ecgbench.io.recording import Options, read_recording
from ecgbench.io.text.csv_headers import first_rows
from ecgbench.io.text.delimited import candidates, first_lines, fold, numbers
from ecgbench.types import Bools, Floats

LIST_RATE = 1000  # Hz, at which a list's beats are written as annotations
LOSS_SYMBOLS = ["~", "|", "[", "!"]  # noise, an artefact, and flutter: no pause holds one
SYMBOLS = CLASS_OF | dict.fromkeys("/f", PACED)  # each symbol's class, with paced apart from Q


@dataclass(frozen=True, eq=False)
class BeatSeries:
    """A file's beats. Unlike a signal, they are small enough to travel with their cell."""

    times: Floats  # s
    classes: np.ndarray  # all N in a list, and "/" for paced
    gaps: Bools  # whether the signal was lost before it
    description: str
    title: str
    digest: str
    clock: float | None = None  # the time of day at 0 s, in s from midnight
    notes: tuple[str, ...] = ()
    fs: float = LIST_RATE

    def identity(self) -> Any:
        beats = self.times.tobytes() + self.classes.tobytes() + self.gaps.tobytes()
        return hashlib.sha256(beats).hexdigest(), self.description, self.clock, self.notes, self.fs


def _listed(path: Path, intervals: Intervals) -> BeatSeries:
    seconds, lost, description, clock, notes = intervals
    times, gaps = np.r_[0, seconds.cumsum()], np.r_[True, lost]
    classes = np.full(len(times), "N")
    return BeatSeries(times, classes, gaps, description, path.name, digest_of([path]), clock, notes)


def _annotated(path: Path, fs: float | None) -> BeatSeries:
    samples, symbols, texts, stated, _ = wfdb_reader.read_annotations(path)
    if not (fs := stated or fs):
        raise InputError(f"{path} does not state its sampling rate; give it with --fs")
    marks = TimedMarks(samples / fs, symbols, texts)
    times, beats = beat_times(marks)
    if len(times) < 2:
        raise InputError(f"{path} marks no beats, so it has no intervals")
    losses = np.searchsorted(np.sort(marks.times[np.isin(symbols, LOSS_SYMBOLS)]), times)
    gaps = np.r_[True, (np.diff(losses) > 0) & (np.diff(times) >= PAUSE_SECONDS)]
    classes = pd.Series(beats).map(SYMBOLS).to_numpy("U1")
    headers = list(filter(Path.is_file, [path.with_suffix(formats.WFDB.header_suffix)]))
    clock = wfdb_reader.clock_of(headers[0]) if headers else None
    digest, description = digest_of([path, *headers]), f"beat annotations at {fs:.5g} Hz"
    return BeatSeries(times, classes, gaps, description, path.name, digest, clock, fs=fs)


def _annotations_alone(header: Path, fs: float | None) -> BeatSeries | None:
    """Open the annotations of a WFDB record, if its header names no signal file."""
    signals = wfdb_reader.signal_files(header)
    files = list(filter(Path.is_file, map(header.with_suffix, formats.ANNOTATORS)))
    if not files or any(header.with_name(name).exists() for name in signals):
        return None
    for name in signals:
        raise InputError(
            f"{header.with_name(name)} is missing; to analyse the annotated beats with no signal,"
            f" name {files[0].name}"
        )
    return _annotated(files[0], fs)


def _is_table_of_beats(path: Path, encoding: str) -> bool:
    """Tell whether a file has the `time` and `class` of beats.csv, and no lead."""
    if not any("class" in line.lower() for line in first_lines(path, encoding)):
        return False
    for header in candidates(path, encoding):
        if {"time", "class"} <= set(names := list(map(fold, header.names))):
            rows = pd.DataFrame(first_rows(path, header, encoding)).reindex(
                columns=range(len(names))
            )
            steps = numbers(rows[names.index("time")]).diff()
            is_classed = rows[names.index("class")].isin(list(CLASS_OF)).any()
            return bool(
                is_classed and steps.median() > MIN_INTERVAL and not any(map(is_ecg_name, names))
            )
    return False


def open_list(
    path: Path, options: Options, column: str | None, found: IntervalsError
) -> BeatSeries:
    """Open a file that `read_recording` has found to hold RR intervals."""
    unit = options.units if options.units in PER_SECOND else None
    if found.is_by_looks and options.fs and not unit:
        raise InputError(
            f"{path} looks like a list of RR intervals, but --fs is for a signal; give --units ms"
            " or s for a list, or the unit of an ECG, such as --units counts"
        )
    if found.values is None:
        intervals = read_list(path, unit, column, options.encoding)
    else:
        intervals = from_values(path, pd.Series(found.values).rename(lambda i: i + 1), unit)
    note = (
        "The file does not say what it holds, and was taken for RR intervals by its looks. If it is"
        " an ECG, this report is wrong: give --fs and --units."
    )
    notes = (note,) * (found.is_by_looks and not unit)
    return _listed(path, intervals._replace(notes=notes + intervals.notes))


def open_series(path: Path, options: Options, column: str | None) -> BeatSeries | None:
    """Open a file whose suffix, header or given unit shows that it holds beats and no signal."""
    kind, header = formats.format_of(path.name), formats.header_of(path)
    if kind is formats.WFDB and header.is_file():
        return _annotations_alone(header, options.fs)
    if not path.is_file():
        return None
    if kind is formats.HRM:
        return _listed(path, read_hrm(path))
    is_beside = kind is formats.WFDB and path.with_suffix(kind.header_suffix).is_file()
    if kind is formats.ANNOTATIONS or is_beside:
        return _annotated(path, options.fs)
    if kind is formats.TEXT and _is_table_of_beats(path, options.encoding):
        times, classes = read_listed(path, options.encoding)
        gaps, description = np.zeros(len(times), bool), "a table of beats"
        return BeatSeries(times, classes, gaps, description, path.name, digest_of([path]))
    if options.units not in PER_SECOND:
        return None
    try:  # this finds the list in a file of arrays, or in one line
        read_recording(path, encoding=options.encoding)
    except IntervalsError as found:
        return open_list(path, options, column, found)
    except InputError:
        if kind not in (formats.TEXT, formats.SHEET):
            raise
    if kind not in (formats.TEXT, formats.SHEET):
        raise InputError(f"{path} holds a signal, and no RR intervals in {options.units}")
    return _listed(path, read_list(path, options.units, column, options.encoding))
