"""WFDB records of one segment or several, and their annotations, read by the wfdb package."""

import re
import shutil
import tempfile
import uuid
import warnings
import weakref
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias, cast

import fsspec
import numpy as np
import wfdb
from wfdb import MultiSegmentHeader, SignalHeader, SingleSegmentHeader

from ecgbench.io.formats import WFDB, stem
from ecgbench.io.leads import COUNTS, MILLIVOLTS, Lead, Signal, stated_unit
from ecgbench.io.recording import Contents, DamagedFileError, Options, Recording
from ecgbench.types import Floats, Ints

# Of the signal formats that are not compressed, by their number in a header.
BYTES_PER_SAMPLE = {"8": 1, "80": 1, "16": 2, "61": 2, "160": 2, "24": 3, "32": 4, "212": 1.5}
BYTES_PER_SAMPLE |= dict.fromkeys(["310", "311"], 4 / 3)
END_MARK = b"\0\0"  # an annotation file is 16-bit words, of which the last is zero
NOTHING = "~"  # the name of a segment that is a gap, and of a signal's file that does not exist
MAX_PADDING_FRAMES = 1024  # with which a writer may fill a signal file's last block
SHORT_SAMPLES = 200_000  # over all signals; twelve leads of 10 s at 1,000 Hz are fewer
MAX_HEADER_BYTES = 10_000_000  # some hundred thousand segments
# A record line whose fourth field, the length, is 0. That means "not stated", as if it were absent.
_ZERO_LENGTH = re.compile(rb"\A((?:\s*#.*\n)*\s*(?:\S+[ \t]+){2}\S+)[ \t]+0(?!\S).*")
# Its fifth field, which wfdb does not see after such a length.
_BASE_TIME = re.compile(rb"(?:\s*#.*\n)*\s*(?:[^\s#]\S*[ \t]+){4}([01]?\d|2[0-3]):(\d\d?):(\d\d?)")

# Many headers spell these in their own way.
warnings.filterwarnings("ignore", "The base (time|date) ", UserWarning)

_Header: TypeAlias = SingleSegmentHeader | MultiSegmentHeader


class _Source:
    """Where wfdb reads a segment: in place, or else in a temporary copy that it accepts."""

    def __init__(self, path: Path, header: _Header) -> None:
        self.path = path.absolute()
        text = _header_text(path)
        is_address = "::" in str(self.path)  # as fsspec would take it
        if _mended(text) != text or path.suffix != WFDB.header_suffix or is_address:
            folder = Path(tempfile.mkdtemp())
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            for name in _named_files(header):
                shutil.copyfile(path.with_name(name), folder / name)
            self.path = folder / f"record{WFDB.header_suffix}"
            self.path.write_bytes(_mended(text))


class _Segment(NamedTuple):
    source: _Source
    start: int  # in frames
    frames: int
    signals: tuple[SignalHeader, ...]
    channels: tuple[int | None, ...]  # where each of the record's leads is among its signals


class _Layout(NamedTuple):
    signals: tuple[SignalHeader, ...]  # the record's leads
    segments: list[_Segment]  # those that hold samples
    frames: int


class Marks(NamedTuple):
    """The annotations of a file.

    Attributes
    ----------
    samples, symbols, notes : ndarray of shape (annotations,)
        Such as 18, "+" and "(AFIB".
    fs : float or None
        The rate of `samples` in Hz, if the file or a header beside it states one.
    subtypes : ndarray of shape (annotations,)
        Those of `~` tell which leads are noisy or unreadable.
    """

    samples: Ints
    symbols: np.ndarray
    notes: np.ndarray
    fs: float | None
    subtypes: Ints


def _header_text(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(MAX_HEADER_BYTES)


def _mended(text: bytes) -> bytes:
    """Remove from a header what wfdb refuses: a byte order mark, CR line ends, a length of 0."""
    text = re.sub(rb"\r(?!\n)", b"\n", text.removeprefix(BOM_UTF8))
    return _ZERO_LENGTH.sub(rb"\1", text)


@contextmanager
def _in_memory(content: bytes, suffix: str) -> Iterator[str]:
    """Yield an address at which wfdb finds this content, and no file beside it."""
    url, store = f"memory://{uuid.uuid4().hex}{suffix}", fsspec.filesystem("memory")
    store.pipe_file(url, content)
    try:
        yield url
    finally:
        store.rm_file(url)


def _read_header(path: Path) -> _Header:
    if not path.is_file():
        raise DamagedFileError(f"{path} is missing")
    damaged = DamagedFileError(f"{path} is not the header of a WFDB record")
    try:
        with _in_memory(_mended(_header_text(path)), WFDB.header_suffix) as url:
            header = wfdb.read_header(url)
    except (ValueError, IndexError, TypeError):
        raise damaged from None
    if isinstance(header, MultiSegmentHeader):
        lines, stated = len(header.segments), header.n_segments
    else:
        lines, stated = len(header.signals), header.n_signals
    if lines != stated or header.fs <= 0:
        raise damaged
    if any(Path(name).name != name for name in _named_files(header)):
        raise DamagedFileError(f"{path} names a file outside its folder")
    return header


def _named_files(header: _Header) -> list[str]:
    if isinstance(header, MultiSegmentHeader):
        return [part.name + WFDB.header_suffix for part in header.segments if part.name != NOTHING]
    return list(dict.fromkeys(s.file_name for s in header.signals if s.file_name != NOTHING))


def signal_files(path: Path) -> list[str]:
    """Return the signal files or segment headers that a header names, which need not exist yet."""
    return list(dict.fromkeys(_named_files(_read_header(path))))


def _stored_frames(signals: tuple[SignalHeader, ...], file: Path) -> int | None:
    """Count the frames in a signal file, unless it is compressed."""
    stored = [signal for signal in signals if signal.file_name == file.name]
    per_frame = sum(signal.samples_per_frame for signal in stored)
    frame_bytes = BYTES_PER_SAMPLE.get(stored[0].format, 0) * per_frame
    size = file.stat().st_size - (stored[0].byte_offset or 0)
    return int(size // frame_bytes) if frame_bytes else None


def _checked_frames(signals: tuple[SignalHeader, ...], frames: int, folder: Path) -> int:
    """Return a segment's frames, once its signal files are seen to hold that many."""
    for name in dict.fromkeys(signal.file_name for signal in signals):
        file = folder / name
        if not file.is_file():
            raise DamagedFileError(f"{file} is missing")
        stored = _stored_frames(signals, file)
        frames = frames or stored or 0
        if frames <= 0 or (stored is not None and stored < frames):
            raise DamagedFileError(f"{file} is truncated: too short for its header")
    return frames


def _layout(path: Path, header: _Header) -> _Layout:
    """Read the layout. A first segment of no frames lists the leads; others have any order."""
    if isinstance(header, SingleSegmentHeader):
        frames = _checked_frames(header.signals, header.n_frames or 0, path.parent)
        channels = tuple(range(header.n_signals))
        whole = _Segment(_Source(path, header), 0, frames, header.signals, channels)
        return _Layout(header.signals, [whole], frames)
    listed: tuple[SignalHeader, ...] = ()
    segments, start = [], 0
    for part in header.segments:
        if part.name != NOTHING:
            file = path.with_name(part.name + WFDB.header_suffix)
            own = _read_header(file)
            listed = listed or own.signals
            names = [signal.name for signal in own.signals]
            places = [names.index(lead.name) if lead.name in names else None for lead in listed]
            if part.n_frames:
                frames = _checked_frames(own.signals, part.n_frames, path.parent)
                order = tuple(places if header.layout == "variable" else range(len(places)))
                segments.append(_Segment(_Source(file, own), start, frames, own.signals, order))
        start += part.n_frames
    return _Layout(listed, segments, start)


def _unit(layout: _Layout, channel: int) -> str | None:
    """Return the unit. A gain of 0, or none, means uncalibrated, and wfdb then divides by 200."""
    unit = stated_unit(layout.signals[channel].units)
    is_calibrated = all(
        segment.signals[own].adc_gain
        for segment in layout.segments
        if (own := segment.channels[channel]) is not None
    )
    return COUNTS if not is_calibrated and unit in (None, *MILLIVOLTS) else unit


def _surplus_notes(layout: _Layout, folder: Path, fs: float) -> tuple[str, ...]:
    """Say if the signal files go on after the stated length, which a header may do on purpose."""
    surplus = 0
    for segment in layout.segments:
        stored = _stored_frames(segment.signals, folder / segment.signals[0].file_name)
        if stored and stored - segment.frames > max(fs, MAX_PADDING_FRAMES):
            surplus += stored - segment.frames
    note = (
        f"The signal file holds {surplus / fs:,.0f} s more than its header counts. They were not"
        " read; to read them, correct the length in the header's first line."
    )
    return (note,) if surplus else ()


def clock_of(path: Path) -> float | None:
    """Return a header's base time in s from midnight. 0:0:0 is what it has when that is unknown."""
    found = _BASE_TIME.match(_header_text(path).removeprefix(BOM_UTF8))
    return (3600 * int(found[1]) + 60 * int(found[2]) + int(found[3]) or None) if found else None


def describe(path: Path, options: Options) -> Contents:
    """Return a header's leads, each at its own rate. An unnamed one goes by its position."""
    header = _read_header(path)
    layout = _layout(path, header)
    leads = []
    for channel, signal in enumerate(layout.signals):
        name, unit = signal.name or str(channel), _unit(layout, channel)
        fs = float(header.fs * signal.samples_per_frame)
        length = layout.frames * signal.samples_per_frame
        leads.append(Lead(name, fs, unit, length, label=name, description=f"lead {name}"))
    stored = [signal.file_name for segment in layout.segments for signal in segment.signals]
    files = dict.fromkeys([path.name, *stored, *_named_files(header)])
    comments = tuple(comment.strip(" \t#") for comment in header.comments)
    notes = _surplus_notes(layout, path.parent, header.fs)
    return Contents(tuple(leads), tuple(files), comments, layout, notes, clock_of(path))


@lru_cache(maxsize=1)
def _decode_all(source: _Source, start: int, stop: int) -> Sequence[Floats]:
    return wfdb.read_record(source.path, layout="expanded", start=start, stop=stop).signals.values


def _decode(segment: _Segment, channel: int, start: int, stop: int) -> Floats:
    """Return one signal between two frames of the record, in its own unit."""
    stretch = {"start": start - segment.start, "stop": stop - segment.start}
    # For a short record, parsing the header costs more than decoding every lead.
    if segment.frames * len(segment.signals) <= SHORT_SAMPLES:
        return _decode_all(segment.source, **stretch)[channel]
    data = wfdb.read_record(segment.source.path, layout="expanded", channels=[channel], **stretch)
    return data.signals.values[0]


def _millivolts(signal: SignalHeader) -> float:
    return MILLIVOLTS.get(stated_unit(signal.units) or "", 1)


def read(recording: Recording, channel: int, samples: slice) -> Signal:
    """Read a stretch of one lead, in its own unit, with NaN where no segment holds it."""
    layout = cast(_Layout, recording.contents.layout)
    lead = layout.signals[channel]
    per_frame = lead.samples_per_frame
    first, last = samples.start // per_frame, -(-samples.stop // per_frame)
    values = np.full((last - first) * per_frame, np.nan)
    for segment in layout.segments:
        start, stop = max(first, segment.start), min(last, segment.start + segment.frames)
        if start < stop and (own := segment.channels[channel]) is not None:
            scale = _millivolts(segment.signals[own]) / _millivolts(lead)
            part = values[(start - first) * per_frame : (stop - first) * per_frame]
            np.multiply(_decode(segment, own, start, stop), scale, out=part)
    skipped = first * per_frame
    wanted = values[samples.start - skipped : samples.stop - skipped]
    return Signal(wanted, recording.leads[channel].fs or 0)


def _checked_marks(file: Path) -> Path:
    if file.stat().st_size % len(END_MARK) or not file.read_bytes().endswith(END_MARK):
        raise DamagedFileError(f"{file} is truncated: it has no end mark")
    return file


def annotation_file(path: Path, annotator: str) -> Path:
    """Return the annotation file beside a recording, such as a.atr or a.edf.atr, if it is whole."""
    files = [path.with_name(f"{name}.{annotator}") for name in (stem(path.name), path.name)]
    for file in filter(Path.is_file, files):
        return _checked_marks(file)
    raise DamagedFileError(f"{files[0]} is missing, and scoring needs annotations")


def read_annotations(path: Path) -> Marks:
    """Read the annotations of a WFDB file such as 100.atr, at the file's own rate."""
    if not path.is_file():
        raise DamagedFileError(f"{path} is missing")
    content = _checked_marks(path).read_bytes()
    try:
        with _in_memory(content, ".atr") as url:
            marks = wfdb.read_annotations(url)
    except (IndexError, ValueError):
        raise DamagedFileError(f"{path} is not a WFDB annotation file") from None
    fs, header = marks.fs, path.with_suffix(WFDB.header_suffix)
    if not fs and header.is_file():
        fs = _read_header(header).fs
    symbols = np.array([symbol if isinstance(symbol, str) else "" for symbol in marks.symbol], str)
    kept = (marks.sample != 0) | (symbols != '"')  # a comment there is about the file itself
    notes, subtypes = np.array(marks.aux_note, str), np.array(marks.subtype, int)
    return Marks(marks.sample[kept], symbols[kept], notes[kept], fs, subtypes[kept])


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
    samples, symbols, notes, stated, _ = read_annotations(path)
    return np.rint(samples * (fs / (stated or file_fs or fs))).astype(np.int64), symbols, notes
