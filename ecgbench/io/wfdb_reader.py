"""WFDB records of one segment or several, and their annotation files.

`wfdb.rdrecord` parses the header again on every call, fails on dates in other spellings and reads
µV as V. So the header is tidied here, and given to the package's parsers and decoders.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from wfdb.io import _header, _signal, annotation
from wfdb.io.header import parse_header_content

from ecgbench.io.formats import WFDB, stem
from ecgbench.io.leads import MILLIVOLTS, Lead, Signal, stated_unit
from ecgbench.io.recording import Contents, DamagedFileError, Options, Recording
from ecgbench.types import Floats, Ints

# Of the signal formats that are not compressed, by their number in a header.
BYTES_PER_SAMPLE = {"8": 1, "80": 1, "16": 2, "61": 2, "160": 2, "24": 3, "32": 4, "212": 1.5}
BYTES_PER_SAMPLE |= dict.fromkeys(["310", "311"], 4 / 3)
DIFFERENCES = "8"  # the format that stores steps, and so must be read from its start
END_MARK = b"\0\0"  # an annotation file is 16-bit words, of which the last is zero
NOTHING = "~"  # the name of a segment that is a gap, and of a signal's file that does not exist
MAX_HEADER_BYTES = 10_000_000  # some hundred thousand segments
RECORD_FIELDS = 4  # name, signals, rate and length; the time and date that follow are not needed
_SYMBOLS = {label.label_store: label.symbol for label in annotation.ann_labels}
_STORAGE = ("file_name", "fmt", "byte_offset", "samps_per_frame", "skew", "init_value")


class _Header(NamedTuple):
    fs: float  # frames a second
    frames: int  # 0 if it does not say
    signals: dict[str, list[Any]]  # each field of the signal lines, if it has one segment
    segments: list[tuple[str, int]]  # each one's name and frames, if it has several
    comments: tuple[str, ...]


class _Segment(NamedTuple):
    start: int  # in frames
    frames: int
    signals: dict[str, list[Any]]
    channels: tuple[int | None, ...]  # where each of the record's leads is among its signals


def _read_header(path: Path) -> _Header:
    if not path.is_file():
        raise DamagedFileError(f"{path} is missing")
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        text = re.sub("/[µμ\ufffd]V", "/uV", stream.read(MAX_HEADER_BYTES))
    try:
        (first, *lines), comments = parse_header_content(text)
        record = _header._parse_record_line(" ".join(first.split()[:RECORD_FIELDS]))
        if not len(lines) == (record["n_seg"] or record["n_sig"]) > 0 < record["fs"]:
            raise ValueError
        signals, segments = {}, []
        if record["n_seg"]:
            segments = [(name, int(frames)) for name, frames, *_ in map(str.split, lines)]
        else:
            signals = _header._parse_signal_lines(lines)
    except (ValueError, IndexError, TypeError):
        raise DamagedFileError(f"{path} is not the header of a WFDB record") from None
    notes = tuple(comment.strip(" \t#") for comment in comments)
    return _Header(float(record["fs"]), record["sig_len"] or 0, signals, segments, notes)


def _checked_frames(signals: dict[str, list[Any]], frames: int, folder: Path) -> int:
    """A segment's frames, once its signal files are seen to hold that many."""
    for name in dict.fromkeys(signals["file_name"]):
        file = folder / name
        if not file.is_file():
            raise DamagedFileError(f"{file} is missing")
        channels = [i for i, other in enumerate(signals["file_name"]) if other == name]
        per_frame = sum(signals["samps_per_frame"][i] for i in channels)
        frame_bytes = BYTES_PER_SAMPLE.get(signals["fmt"][channels[0]], 0) * per_frame
        size = file.stat().st_size - (signals["byte_offset"][channels[0]] or 0)
        if not frames and frame_bytes:
            frames = int(size // frame_bytes)
        if not frames or size < int(frame_bytes * frames):
            raise DamagedFileError(f"{file} is truncated: too short for its header")
    return frames


def _segments(path: Path, header: _Header) -> tuple[dict[str, list[Any]], list[_Segment], int]:
    """The record's signal lines, its segments that hold samples, and its length in frames.

    A first segment of no frames lists the leads, and the others then have theirs in any order.
    """
    if not header.segments:
        frames = _checked_frames(header.signals, header.frames, path.parent)
        channels = tuple(range(len(header.signals["fmt"])))
        return header.signals, [_Segment(0, frames, header.signals, channels)], frames
    is_variable = header.segments[0][1] == 0
    listed: dict[str, list[Any]] = {}
    segments, start = [], 0
    for name, frames in header.segments:
        if name != NOTHING:
            signals = _read_header(path.with_name(name + WFDB.header_suffix)).signals
            listed = listed or signals
            names = signals["sig_name"]
            places = [names.index(lead) if lead in names else None for lead in listed["sig_name"]]
            if frames:
                _checked_frames(signals, frames, path.parent)
                own = tuple(places if is_variable else range(len(places)))
                segments.append(_Segment(start, frames, signals, own))
        start += frames
    return listed, segments, start


def describe(path: Path, options: Options) -> Contents:
    """The leads that a header lists, each at its own rate. An unnamed one goes by its position."""
    header = _read_header(path)
    signals, segments, frames = _segments(path, header)
    leads = []
    for channel, per_frame in enumerate(signals["samps_per_frame"]):
        name = signals["sig_name"][channel] or str(channel)
        unit = stated_unit(signals["units"][channel])
        fs, length = header.fs * per_frame, frames * per_frame
        leads.append(Lead(name, fs, unit, length, label=name, description=f"lead {name}"))
    stored = [name for segment in segments for name in segment.signals["file_name"]]
    files = dict.fromkeys([path.name, *stored, *_named_files(header)])
    return Contents(tuple(leads), tuple(files), header.comments, (signals, segments))


def _decode(folder: Path, segment: _Segment, channel: int, first: int, last: int) -> Floats:
    """One signal between two frames of a segment, in its own unit."""
    signals = segment.signals
    form, per_frame = signals["fmt"][channel], signals["samps_per_frame"][channel]
    origin = 0 if form == DIFFERENCES else first
    (stored,) = _signal._rd_segment(
        **{field: signals[field] for field in _STORAGE},
        dir_name=str(folder.absolute()),
        pn_dir=None,
        n_sig=len(signals["fmt"]),
        sig_len=segment.frames,
        sampfrom=origin,
        sampto=last,
        channels=[channel],
        ignore_skew=False,
    )
    stored = stored[(first - origin) * per_frame :]
    values = (stored.astype(float) - signals["baseline"][channel]) / signals["adc_gain"][channel]
    values[stored == _signal.INVALID_SAMPLE_VALUE[form]] = np.nan
    return values


def _millivolts(unit: str) -> float:
    return MILLIVOLTS.get(stated_unit(unit) or "", 1)


def read(recording: Recording, channel: int, samples: slice) -> Signal:
    """A stretch of one lead, in its own unit, with NaN where no segment holds it."""
    listed, segments = cast(tuple[dict[str, list[Any]], list[_Segment]], recording.contents.layout)
    per_frame = listed["samps_per_frame"][channel]
    first, last = samples.start // per_frame, -(-samples.stop // per_frame)
    values = np.full((last - first) * per_frame, np.nan)
    for segment in segments:
        start, stop = max(first, segment.start), min(last, segment.start + segment.frames)
        if start < stop and (own := segment.channels[channel]) is not None:
            frames = start - segment.start, stop - segment.start
            scale = _millivolts(segment.signals["units"][own])
            scale /= _millivolts(listed["units"][channel])
            part = values[(start - first) * per_frame : (stop - first) * per_frame]
            np.multiply(_decode(recording.path.parent, segment, own, *frames), scale, out=part)
    skipped = first * per_frame
    wanted = values[samples.start - skipped : samples.stop - skipped]
    return Signal(wanted, recording.leads[channel].fs or 0)


def _named_files(header: _Header) -> list[str]:
    names = [name + WFDB.header_suffix for name, _ in header.segments if name != NOTHING]
    return names or [name for name in header.signals.get("file_name", []) if name != NOTHING]


def signal_files(path: Path) -> list[str]:
    """The signal files or segment headers that a header names, which need not exist yet."""
    return list(dict.fromkeys(_named_files(_read_header(path))))


def _checked_marks(file: Path) -> Path:
    if file.stat().st_size % len(END_MARK) or not file.read_bytes().endswith(END_MARK):
        raise DamagedFileError(f"{file} is truncated: it has no end mark")
    return file


def annotation_file(path: Path, annotator: str) -> Path:
    """The annotation file beside a recording, such as a.atr or a.edf.atr, if it is whole."""
    files = [path.with_name(f"{name}.{annotator}") for name in (stem(path.name), path.name)]
    for file in filter(Path.is_file, files):
        return _checked_marks(file)
    raise DamagedFileError(f"{files[0]} is missing, and this experiment needs annotations")


def read_marks(
    path: Path, fs: float, file_fs: float | None = None
) -> tuple[Ints, np.ndarray, np.ndarray]:
    """Read a WFDB annotation file.

    Parameters
    ----------
    path : Path
        The file, such as 100.atr.
    fs : float
        The rate in Hz at which to count samples.
    file_fs : float, optional
        The rate of the file's own times, if neither it nor a header beside it states one. By
        default `fs`.

    Returns
    -------
    samples, symbols, notes : ndarray of shape (annotations,)
        Such as 18, "+" and "(AFIB".
    """
    if not path.is_file():
        raise DamagedFileError(f"{path} is missing")
    words = np.frombuffer(_checked_marks(path).read_bytes(), np.uint8).reshape(-1, 2)
    try:
        times, codes, *_, texts = annotation.proc_ann_bytes(words, None)
    except (IndexError, ValueError):
        raise DamagedFileError(f"{path} is not a WFDB annotation file") from None
    samples = np.array(times, np.int64)
    symbols = np.array([_SYMBOLS.get(code, "") for code in codes], str)
    notes = np.array(texts, str)
    is_definition = (samples == 0) & (symbols == '"')
    if stated := annotation.rx_fs.search(" ".join(notes[is_definition])):
        file_fs = float(stated[1])
    elif (header := path.with_suffix(WFDB.header_suffix)).is_file():
        file_fs = _read_header(header).fs
    kept = ~is_definition & (np.array(codes, int) != 0)
    samples = np.rint(samples[kept] * (fs / (file_fs or fs))).astype(np.int64)
    return samples, symbols[kept], notes[kept]
