"""A reviewer's own files: an edited beats.csv or WFDB annotations, and an edited episodes.csv."""

import math
from pathlib import Path

import numpy as np
import pandas as pd

from ecgbench.analysis.series import SYMBOLS
from ecgbench.ecg.beats.classification import CLASSES
from ecgbench.ecg.pipeline.review import MIN_INTERVAL, EpisodeEdit, Review
from ecgbench.ecg.rhythm.episodes import PAUSE_SECONDS
from ecgbench.ecg.rhythm.kinds import KINDS
from ecgbench.errors import InputError
from ecgbench.io import wfdb_reader
from ecgbench.io.text.delimited import (
    NoRowsError,
    candidates,
    find_header,
    fold,
    numbers,
    read_columns,
)

TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
REFRACTORY_SECONDS = 0.2  # a detection so near a reviewer's first or last beat is that beat
TIME = r"(\d+:){0,2}\d+(\.\d*)?"  # seconds, m:ss or h:mm:ss

Span = tuple[float, float]  # the analysed seconds


def clock_seconds(written: str) -> float:
    """Return the seconds of a text that matches `TIME`."""
    return sum(float(part) * 60**power for power, part in enumerate(written.split(":")[::-1]))


def listed_beats(classes: pd.Series, fs: float, span: Span) -> Review:
    """Take beats for the only ones from the first to the last.

    They also cover an end of the span that is less than a pause away, so that a first or last
    beat can be deleted.
    """
    if classes.empty:
        return Review(fs)
    first, last = classes.index[[0, -1]] / fs
    start, stop = first - REFRACTORY_SECONDS, last + REFRACTORY_SECONDS
    if first < span[0] + PAUSE_SECONDS:
        start = min(span[0], start)
    if last > span[1] - PAUSE_SECONDS:
        stop = max(span[1], stop)
    return Review(fs, classes, np.array([[max(math.ceil(start * fs), 0), int(stop * fs)]]))


def read_beats(path: Path, fs: float, length: int, span: Span) -> Review:
    """Read a table of beats or an annotation file, for a recording of `length` samples."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        beats = _from_table(path, fs)
    else:
        samples, symbols, _ = wfdb_reader.read_marks(path, fs)
        beats = pd.Series(symbols, samples, "str").map(SYMBOLS).dropna()
    beats = beats.sort_index(kind="stable")
    # Annotators sometimes put a last mark just past the end.
    for sample in beats.index[(beats.index < 0) | (beats.index > length + fs)][:1]:
        raise InputError(
            f"{path}: a beat at {sample / fs:.6g} s is outside the recording, which lasts"
            f" {length / fs:.6g} s"
        )
    for sample in beats.index[1:][np.diff(beats.index) < MIN_INTERVAL * fs][:1]:
        raise InputError(f"{path}: the beat at {sample / fs:.6g} s is marked twice")
    return listed_beats(beats[beats.index < length], fs, span)


def _refuse(path: Path, problems: dict[str, pd.Series]) -> None:
    """Name the first line with a problem. Each is a flag for every line."""
    for problem, rows in problems.items():
        if rows.any():
            raise InputError(f"{path}, line {rows.idxmax()} {problem}")


def _from_table(path: Path, fs: float) -> pd.Series:
    has_samples = any("r" in map(fold, line.names) for line in candidates(path, "utf-8"))
    header = find_header(path, ["r" if has_samples else "time"], "utf-8")
    wanted = [name for name in ("r", "time", "class") if header.position(name) is not None]
    cells = read_columns(path, header, wanted, "utf-8").dropna(how="all")
    cells = cells.reindex(columns=["r", "time", "class"]).astype("str")
    by_sample, by_time = numbers(cells["r"]), numbers(cells["time"]) * fs
    samples, written = by_sample.fillna(by_time.round()), cells["class"].fillna("").str.strip()
    classes = written.where(~written.str.upper().isin(CLASSES), written.str.upper())
    classes = classes.map(SYMBOLS | {"": ""})
    problems = {
        "has no `r` or `time` that is a number": ~np.isfinite(samples),
        "has an `r` that is no whole sample": samples % 1 != 0,
        "has an `r` and a `time` that disagree; empty one of them": (by_sample - by_time).abs()
        > MIN_INTERVAL * fs / 5,
        f"has a class other than {', '.join(CLASSES)}": classes.isna(),
    }
    _refuse(path, problems)
    return classes.set_axis(samples.astype(np.int64))


def _times(cells: pd.Series) -> pd.Series:
    written = cells.str.strip().str.replace(",", ".")
    clocks = written[written.str.fullmatch(TIME) & written.str.contains(":")]
    return numbers(cells).fillna(clocks.map(clock_seconds).astype(float))


def read_episodes(path: Path, fs: float, length: int, span: Span) -> Review:
    """Read a table of all the episodes in a span. Columns other than these three are ignored."""
    wanted = ["kind", "start", "end"]
    try:
        cells = read_columns(path, find_header(path, wanted, "utf-8"), wanted, "utf-8")
    except NoRowsError:  # every episode was rejected
        cells = pd.DataFrame(columns=wanted)
    cells = cells.dropna(how="all").astype("str").fillna("")
    kinds, start, end = cells["kind"].map(fold), _times(cells["start"]), _times(cells["end"])
    problems = {
        f"has a kind other than {', '.join(KINDS)}": ~kinds.isin(KINDS),
        "has no `start` and `end` in seconds or h:mm:ss": ~np.isfinite(start + end),
        "has an `end` that is not after its `start`": end <= start,
        f"is outside the recording, which lasts {length / fs:.6g} s": (start < 0)
        | (start >= length / fs)
        | (end > length / fs + 1),
    }
    _refuse(path, problems)
    rejected = [EpisodeEdit(kind, *span, is_present=False) for kind in KINDS]
    added = [EpisodeEdit(*row, is_present=True) for row in zip(kinds, start, end, strict=True)]
    return Review(fs, episodes=(*rejected, *sorted(added)))
