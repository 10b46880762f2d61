"""EDF, EDF+ and BDF. edfio is given the header and only the data records that are wanted."""

from pathlib import Path
from typing import Any, NamedTuple, cast

import edfio
import numpy as np

from ecgbench.io.leads import COUNTS, MAX_SAMPLES, Signal, named_lead
from ecgbench.io.recording import Contents, DamagedFileError, Options, Recording
from ecgbench.types import Floats

BLOCK_BYTES = 4_000_000  # of data records, decoded at once
# The places in the header that say where the data records lie.
FIXED_BYTES = 256  # of the header, and as many again for each signal
VARIANT = slice(192, 197)
RECORD_COUNT = slice(236, 244)
SIGNAL_COUNT = slice(252, 256)
LABEL_BYTES = 16
BYTES_BEFORE_SIZES = 216  # for each signal, before the numbers of samples in a data record
NUMBER_BYTES = 8
BDF_MARK = b"\xff"


class _Layout(NamedTuple):
    header: bytes
    record_bytes: int
    records: int
    onsets: Floats | None  # s, of each data record, if the recording was interrupted


def _signals(header: bytes, data: bytes, records: int) -> tuple[Any, ...]:
    count = f"{records:<{NUMBER_BYTES}}".encode()
    content = header[: RECORD_COUNT.start] + count + header[RECORD_COUNT.stop :] + data
    decode = edfio.read_bdf if header.startswith(BDF_MARK) else edfio.read_edf
    return decode(content, header_encoding="latin-1").signals


def _onsets(path: Path, header: bytes, sizes: list[int], records: int) -> Floats:
    """The first annotation of each data record is its time."""
    notes = (header.index(b"DF Annotations", FIXED_BYTES) - FIXED_BYTES) // LABEL_BYTES
    first, step = len(header) + sum(sizes[:notes]), sum(sizes)
    onsets = np.empty(records)
    with path.open("rb") as stream:
        for record in range(records):
            stream.seek(first + record * step)
            onsets[record] = float(stream.read(sizes[notes]).partition(b"\x14")[0])
    if not (np.diff(onsets) > 0).all():
        raise DamagedFileError(f"{path}: its data records are out of order")
    return onsets - onsets[0]


def _layout(path: Path) -> _Layout:
    with path.open("rb") as stream:
        header = stream.read(FIXED_BYTES)
        count = abs(int(header[SIGNAL_COUNT]))
        header += stream.read(FIXED_BYTES * count)
    width = 3 if header.startswith(BDF_MARK) else 2
    places = FIXED_BYTES + BYTES_BEFORE_SIZES * count + NUMBER_BYTES * np.arange(count)
    sizes = [width * int(header[place : place + NUMBER_BYTES]) for place in places]
    stored = (path.stat().st_size - len(header)) // sum(sizes)
    stated = int(header[RECORD_COUNT])  # -1 or 0 if the recorder was not stopped
    if stored < max(stated, 1):
        raise DamagedFileError(f"{path} is truncated: too short for its header")
    records = stated if stated > 0 else stored
    is_interrupted = header[VARIANT].endswith(b"+D")
    onsets = _onsets(path, header, sizes, records) if is_interrupted else None
    return _Layout(header, sum(sizes), records, onsets)


def _is_calibrated(signal: Any) -> bool:
    return signal.physical_min != signal.physical_max and signal.digital_min != signal.digital_max


def describe(path: Path, options: Options) -> Contents:
    """The signals that the header lists, without the annotations."""
    layout = _layout(path)
    leads = []
    for channel, signal in enumerate(_signals(layout.header, bytes(layout.record_bytes), 1)):
        fs, size = float(signal.sampling_frequency), signal.samples_per_data_record
        length = layout.records * size
        if layout.onsets is not None:
            length = round(layout.onsets[-1] * fs) + size
            if length > max(MAX_SAMPLES, 2 * layout.records * size):
                raise DamagedFileError(f"{path} is nearly all gaps; split it")
        unit = signal.physical_dimension.replace("Âµ", "u").replace("Î¼", "u")  # µ in UTF-8
        unit = unit if unit and _is_calibrated(signal) else COUNTS
        leads.append(named_lead(signal.label or str(channel), fs, unit, length))
    return Contents(tuple(leads), (path.name,), layout=layout)


def _read_records(path: Path, layout: _Layout, channel: int, first: int, last: int) -> Floats:
    """One signal's samples in these data records, of shape (records, samples in each)."""
    step = BLOCK_BYTES // layout.record_bytes + 1
    blocks = []
    with path.open("rb") as stream:
        stream.seek(len(layout.header) + first * layout.record_bytes)
        for start in range(first, last, step):
            count = min(step, last - start)
            data = stream.read(count * layout.record_bytes)
            signal = _signals(layout.header, data, count)[channel]
            values = signal.data if _is_calibrated(signal) else signal.digital
            blocks.append(values.reshape(count, -1))
    return np.concatenate(blocks, dtype=float)


def read(recording: Recording, channel: int, samples: slice) -> Signal:
    """A stretch of one lead, in its own unit, with NaN where the recording was interrupted."""
    layout = cast(_Layout, recording.contents.layout)
    lead = recording.leads[channel]
    fs, length = cast(float, lead.fs), cast(int, lead.length)
    if layout.onsets is None:
        starts = np.arange(0, length, length // layout.records)
    else:
        starts = np.rint(layout.onsets * fs).astype(int)
    first = int(np.searchsorted(starts, samples.start, "right")) - 1
    last = int(np.searchsorted(starts, samples.stop))
    records = _read_records(recording.path, layout, channel, first, last)
    places = starts[first:last, None] - samples.start + np.arange(records.shape[1])
    values = np.full(samples.stop - samples.start, np.nan)
    is_wanted = (places >= 0) & (places < len(values))
    values[places[is_wanted]] = records[is_wanted]
    return Signal(values, fs)
