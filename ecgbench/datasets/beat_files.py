"""The beats of a day, from an annotation file, a beats.csv, a recording, or made up."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import wfdb
from scipy import signal as dsp
from wfdb.io.annotation import ann_label_table

from ecgbench.datasets.annotations import AAMI, BEAT_SYMBOLS
from ecgbench.datasets.records import Record, open_file
from ecgbench.datasets.registry import folder_of
from ecgbench.ecg.pieces import Source, Work
from ecgbench.ecg.pipeline import analyze_source
from ecgbench.errors import InputError
from ecgbench.io.delimited import candidates, find_header, fold, numbers, read_columns
from ecgbench.io.formats import WFDB, format_of
from ecgbench.io.hashing import check_unchanged, digest_of
from ecgbench.io.wfdb_reader import annotation_file
from ecgbench.types import Floats

CLASS_OF = dict.fromkeys(BEAT_SYMBOLS, "Q") | AAMI
SKIP, AUX = 59, 63  # the codes of an annotation file from SKIP up are no annotations
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
MADE_UP_BEATS = 4000  # about an hour


class Beats(NamedTuple):
    """Each beat's time in s, increasing, and its class: N, S, V, F or Q."""

    times: Floats
    classes: np.ndarray


def _rate(path: Path, content: bytes) -> float:
    if own := re.search(rb"## time resolution: (\d+\.?\d*)", content):
        return float(own[1])
    try:
        return float(wfdb.rdheader(str(path.with_suffix(""))).fs)
    except (OSError, ValueError, IndexError):
        raise InputError(f"{path} needs a header (.hea) beside it for its sampling rate") from None


def read_annotated(path: Path) -> Beats:
    """The beats of a WFDB annotation file, for which `wfdb.rdann` takes 0.3 s a day."""
    content = path.read_bytes()
    words = np.frombuffer(content, "<u2").astype(np.int64)
    codes, steps = np.divmod(words, 1024)
    end = 0  # of the last word that is followed by data
    for i in np.flatnonzero(codes >= SKIP):
        if i >= end:
            end = i + 1 + {SKIP: 2, AUX: (steps[i] + 1) // 2}.get(codes[i], 0)
            if end >= len(words):
                raise InputError(f"{path} is no whole WFDB annotation file")
            jump = (words[i + 1] << 16 | words[i + 2]).astype(np.int32) if codes[i] == SKIP else 0
            codes[i:end], steps[i:end] = 0, 0
            steps[i] = jump
    class_of_code = np.full(SKIP, "")
    class_of_code[ann_label_table["label_store"]] = [
        CLASS_OF.get(symbol, "") for symbol in ann_label_table["symbol"]
    ]
    classes = class_of_code[codes]
    samples, first = np.unique(np.cumsum(steps)[classes != ""], return_index=True)
    return Beats(samples / _rate(path, content), classes[classes != ""][first])


def read_listed(path: Path, encoding: str) -> Beats:
    """The beats of a table with the columns `time` in s and `class`, as beats.csv has."""
    columns = ["time", "class"]
    cells = read_columns(path, find_header(path, columns, encoding), columns, encoding)
    times, classes = numbers(cells["time"]), cells["class"].str.strip().map(CLASS_OF)
    problems = {
        "has no `time` in seconds": ~np.isfinite(times),
        "is not later than the line before": times.diff() <= 0,
        "has a class other than N, S, V, F, Q": classes.isna(),
    }
    for problem, rows in problems.items():
        if rows.any():
            raise InputError(f"{path}, line {rows.idxmax()} {problem}")
    return Beats(times.to_numpy(), classes.to_numpy("U1"))


@dataclass(frozen=True)
class BeatFile:
    """A checked file of beats in a dataset or folder. With an `encoding` it is a table."""

    dataset: str
    name: str
    digest: str
    encoding: str | None = None

    @property
    def title(self) -> str:
        return f"{Path(self.dataset).name}/{self.name}"

    def identity(self) -> Any:
        return self.digest, self.encoding

    def read(self) -> Beats:
        path = _located(self.dataset, self.name)
        check_unchanged(_with_header(path), self.digest, self.title)
        return read_listed(path, self.encoding) if self.encoding else read_annotated(path)


@dataclass(frozen=True)
class Analysed:
    """A recording whose beats `analyze` finds."""

    record: Record

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def digest(self) -> str:
        return self.record.digest

    def identity(self) -> Any:
        return self.record.identity()

    def read(self) -> Beats:
        fs, length, second = self.record.fs, self.record.length, self.record.second_lead()
        leads = [self.record, second] if second and second.length == length else [self.record]

        def read(first: int, stop: int) -> Floats:
            return np.array([lead.read(first / fs, stop / fs).values for lead in leads], float).T

        beats = analyze_source(Source(read, length, fs), work=Work(jobs=1)).beats
        return Beats(beats["time"].to_numpy(float), beats["class"].to_numpy("U1"))


@dataclass(frozen=True)
class MadeUp:
    """An hour whose rate rises, and whose variability falls, with `severity` from 0 to 3."""

    person: int
    severity: int

    @property
    def title(self) -> str:
        return f"synthetic{self.person}"

    def identity(self) -> Any:
        return self.person, self.severity

    def read(self) -> Beats:
        rng = np.random.default_rng(self.person)
        severity = self.severity + rng.normal(0, 0.5)
        slow, fast = rng.standard_normal((2, MADE_UP_BEATS))
        wander = 0.02 * 0.7**severity * dsp.lfilter([1], [1, -0.95], slow)
        times = np.cumsum((0.9 - 0.06 * severity) * (1 + wander + 0.008 * fast))
        ventricular = rng.random(MADE_UP_BEATS) < 0.001 * 2.5**severity
        return Beats(times - 0.2 * ventricular, np.where(ventricular, "V", "N"))


def _located(dataset: str, name: str) -> Path:
    """A file of beats, which is downloaded with its header if need be."""
    header = Path(name).with_suffix(WFDB.header_suffix).as_posix()
    return folder_of(dataset, [name, header]) / name


def _with_header(path: Path) -> list[Path]:
    header = path.with_suffix(WFDB.header_suffix)
    return [path, header] if header.is_file() else [path]


def open_annotated(dataset: str, name: str) -> BeatFile:
    """Check that the annotation file `name` of a dataset or folder is whole, and hash it."""
    path = _located(dataset, name)
    annotation_file(path.with_suffix(WFDB.header_suffix), path.suffix[1:])
    _rate(path, path.read_bytes())
    return BeatFile(dataset, name, digest_of(_with_header(path)))


def open_beats(
    path: Path, leads: list[str], fs: float | None, encoding: str
) -> BeatFile | Analysed:
    """A user's file: beats if it has the columns `time` and `class` or an annotator's suffix.

    The other arguments are those of `open_file`, and serve recordings.
    """
    folder, suffix = str(path.parent.resolve()), path.suffix.lower()
    if path.is_file() and suffix in TABLE_SUFFIXES:
        lines = candidates(path, encoding)
        if any({"time", "class"} <= set(map(fold, line.names)) for line in lines):
            return BeatFile(folder, path.name, digest_of(_with_header(path)), encoding)
    elif path.is_file() and format_of(path.name) == WFDB and suffix not in ("", ".hea", ".dat"):
        return open_annotated(folder, path.name)
    return Analysed(open_file(path, leads, fs, None, encoding))
