"""WFDB records of one segment, and their annotation files."""

from pathlib import Path

import numpy as np
import wfdb

from ecgbench.io.formats import WFDB
from ecgbench.io.leads import Lead, Signal
from ecgbench.io.recording import Contents, DamagedFileError, Options, Recording
from ecgbench.types import Ints

# Of the signal formats that are not compressed, by their number in a header.
BYTES_PER_SAMPLE = {"8": 1, "80": 1, "16": 2, "61": 2, "160": 2, "24": 3, "32": 4, "212": 1.5}
END_MARK = b"\0\0"  # an annotation file is 16-bit words, of which the last is zero


def _base(path: Path) -> str:
    """A header's path as the wfdb package takes it: without the suffix."""
    return str(path).removesuffix(WFDB.header_suffix)


def _read_header(path: Path) -> wfdb.Record:
    try:
        header = wfdb.rdheader(_base(path))
        valid = isinstance(header, wfdb.Record) and len(header.file_name) == header.n_sig > 0
    except (ValueError, IndexError, TypeError):
        valid = False
    if not valid:
        raise DamagedFileError(f"{path} is not the header of a one-segment WFDB record")
    return header


def _checked_length(header: wfdb.Record, folder: Path) -> int:
    """The samples in each lead, once the signal files are seen to hold that many."""
    length = header.sig_len
    for name in dict.fromkeys(header.file_name):
        file = folder / name
        if not file.is_file():
            raise DamagedFileError(f"{file} is missing")
        channels = [i for i, other in enumerate(header.file_name) if other == name]
        frame_bytes = sum(
            BYTES_PER_SAMPLE.get(header.fmt[i], 0) * header.samps_per_frame[i] for i in channels
        )
        size = file.stat().st_size - (header.byte_offset[channels[0]] or 0)
        if not length and frame_bytes:
            length = int(size // frame_bytes)
        if not length or size < int(frame_bytes * length):
            raise DamagedFileError(f"{file} is truncated: too short for its header")
    return length


def describe(path: Path, options: Options) -> Contents:
    """The leads that a header lists. An unnamed lead is called by its position."""
    header = _read_header(path)
    length = _checked_length(header, path.parent)
    names = [name or str(channel) for channel, name in enumerate(header.sig_name)]
    leads = tuple(
        Lead(name, float(header.fs), unit, length, label=name, description=f"lead {name}")
        for name, unit in zip(names, header.units, strict=True)
    )
    return Contents(leads, (path.name, *dict.fromkeys(header.file_name)), tuple(header.comments))


def read(recording: Recording, channel: int, samples: slice) -> Signal:
    """A stretch of one lead, in its own unit."""
    record = wfdb.rdrecord(_base(recording.path), samples.start, samples.stop, channels=[channel])
    return Signal(record.p_signal[:, 0], float(record.fs))


def signal_files(path: Path) -> list[str]:
    """The files that a header names, which need not exist yet."""
    return list(dict.fromkeys(_read_header(path).file_name))


def records_in(folder: Path) -> list[str]:
    """The records that a folder's RECORDS file lists, or else those below it with a header."""
    if (folder / "RECORDS").is_file():
        return list(dict.fromkeys((folder / "RECORDS").read_text("utf-8-sig").split()))
    headers = sorted(folder.rglob(f"*{WFDB.header_suffix}"))
    return [_base(header.relative_to(folder)) for header in headers]


def annotation_file(path: Path, annotator: str) -> Path:
    """The annotation file beside a header, once it is seen to be whole."""
    file = Path(f"{_base(path)}.{annotator}")
    if not file.is_file():
        raise DamagedFileError(f"{file} is missing, and this experiment needs annotations")
    if file.stat().st_size % len(END_MARK) or not file.read_bytes().endswith(END_MARK):
        raise DamagedFileError(f"{file} is truncated: it has no end mark")
    return file


def read_annotations(path: Path, annotator: str, fs: float) -> tuple[Ints, np.ndarray]:
    """The sample, at `fs` Hz, and symbol of each annotation. The file may have its own rate."""
    annotations = wfdb.rdann(_base(path), annotator)
    samples = np.rint(annotations.sample * (fs / (annotations.fs or fs)))
    return samples.astype(np.int64), np.array(annotations.symbol, str)


def read_marks(path: Path, fs: float) -> tuple[Ints, np.ndarray, np.ndarray]:
    """The sample at `fs` Hz, the symbol and the note of each annotation in a file."""
    marks = wfdb.rdann(str(path.with_suffix("")), path.suffix[1:])
    samples = np.rint(marks.sample * (fs / (marks.fs or fs))).astype(np.int64)
    return samples, np.array(marks.symbol, str), np.array(marks.aux_note, str)
