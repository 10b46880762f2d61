"""A handle on one lead of a recording, which a worker can find again and check."""

import glob
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ecgbench.datasets.fetching import SIGNALS, fetch_records, folder_of, published_records
from ecgbench.datasets.registry import DATASETS
from ecgbench.errors import InputError, suggest
from ecgbench.io.choosing import ecg_channel
from ecgbench.io.formats import ANNOTATIONS, FORMATS_THAT_WORK, WFDB, format_of, recordings_in, stem
from ecgbench.io.hashing import check_unchanged, digest_of
from ecgbench.io.leads import COUNTS, Lead, Signal, choose_lead, second_ecg_lead, voltage_unit
from ecgbench.io.recording import Annotation, DamagedFileError, Options, Recording, read_recording
from ecgbench.types import Ints

FINGERPRINT_DIGITS = 16  # as the packaged models store them for their training records


@dataclass(frozen=True)
class Record:
    """One lead of a checked recording in any format, small enough to send to a worker.

    `open_record` and `open_file` make one.

    Attributes
    ----------
    dataset : str
        A dataset's name, or a folder.
    name : str
        The recording's path in there, without a suffix.
    title : str
        What messages and manifests call it.
    channel : int
        The lead's position in the recording, from 0.
    lead : Lead
        What the header says of that lead.
    options : Options
        The rate, unit and encoding that the user gave.
    annotator : str or None
        The suffix of its annotation file.
    files : tuple of str
        The header's file, then any signal files and annotations beside it.
    digest : str
        The SHA-256 of those files.
    by_looks : bool
        Whether the lead was chosen by its waveform, as the names did not tell.
    max_fs : float or None
        A rate in Hz, above which the lead and its marks are decimated by a whole factor.
    """

    dataset: str
    name: str
    title: str
    channel: int
    lead: Lead
    options: Options
    annotator: str | None
    files: tuple[str, ...]
    digest: str
    by_looks: bool = False
    max_fs: float | None = None

    @property
    def fs(self) -> float:
        """The sampling rate in Hz. The samples are read if the header does not tell."""
        fs = self.lead.fs or self._recording().extent(self.channel)[1]
        return fs / self._decimation(fs)

    @property
    def length(self) -> int:
        """The number of samples. They are read if the header does not tell."""
        length, fs = self.lead.length, self.lead.fs
        if length is None or fs is None:
            length, fs = self._recording().extent(self.channel)
        return math.ceil(length / self._decimation(fs))

    @property
    def fingerprint(self) -> str:
        """A hash of the first file that holds samples, which a copy under another name shares."""
        header, *others = self._paths()
        return digest_of([others[0] if format_of(header.name) is WFDB else header])[
            :FINGERPRINT_DIGITS
        ]

    def identity(self) -> Any:
        """What a cell's key holds of it: all that decides its samples, and not where it is."""
        reading = self.lead.fs, self.lead.unit, self.options.encoding, self.max_fs
        return self.name, self.channel, *reading, self.digest

    def read(self, start: float = 0, stop: float | None = None) -> Signal:
        """The lead between two times in seconds, or to its end.

        Returns
        -------
        Signal
            The values in mV, of shape (samples,), and their rate in Hz.
        """
        values, fs = self._recording().read(self.channel, start, stop)
        if (factor := self._decimation(fs)) > 1:
            from scipy.signal import resample_poly

            values = resample_poly(values, 1, factor, padtype="edge")
        return Signal(values, fs / factor)

    def reading(self) -> str:
        """The lead and its unit in words, such as "lead MLII in mV"."""
        unit = voltage_unit(self.lead.unit) or "mV"
        if self.lead.unit == COUNTS:
            unit = "converter counts (scale unknown)"
        choice = ", chosen by its looks as the most like an ECG" if self.by_looks else ""
        return f"{self.lead.description} in {unit}{choice}"

    def notes(self) -> list[str]:
        """Sentences on what was repaired, lost or left out in reading the lead."""
        return self._recording().notes(self.channel)

    def every_lead(self) -> list["Record"]:
        """Return each signal of the same recording, in any unit, in the file's order."""
        return [
            replace(self, channel=channel, lead=lead, by_looks=False)
            for channel, lead in enumerate(self._recording().leads)
        ]

    def second_lead(self) -> "Record | None":
        """Another ECG lead of the same recording, at the same rate, if it has one."""
        channel = second_ecg_lead(self._recording().leads, self.channel)
        return None if channel is None else self.every_lead()[channel]

    def lead_named(self, name: str) -> "Record | None":
        """Return the recording's signal of this name, in any case and any unit, if it has one."""
        named = (own for own in self.every_lead() if own.lead.name.lower() == name.lower())
        return next(named, None)

    def marks(self) -> tuple[Ints, np.ndarray]:
        """The sample and the symbol of each annotation, both of shape (annotations,).

        Marks that lie outside the recording are left out.
        """
        from ecgbench.io.wfdb_reader import read_marks

        if not self.annotator:
            raise InputError(f"record {self.title} was opened without annotations")
        file = self._checked_header().with_name(self.files[-1])
        own_fs = self._recording().extent(self.channel)[1]
        samples, symbols, _ = read_marks(file, self.fs, own_fs)
        is_inside = (samples >= 0) & (samples < self.length)
        return samples[is_inside], symbols[is_inside]

    def comments(self) -> list[str]:
        """The header's lines of free text."""
        return list(self._recording().contents.comments)

    def clock(self) -> float | None:
        """The time of day at the first sample, in seconds from midnight, if the file has it."""
        return self._recording().contents.clock

    def annotations(self) -> list[Annotation]:
        """The timed notes that an EDF+ or BDF+ file holds."""
        return self._recording().annotations()

    def _decimation(self, fs: float) -> int:
        return math.ceil(fs / self.max_fs) if self.max_fs else 1

    def _paths(self) -> list[Path]:
        files = [(Path(self.name).parent / file).as_posix() for file in self.files]
        folder = folder_of(self.dataset, files)
        return [folder / file for file in files]

    def _checked_header(self) -> Path:
        paths = self._paths()
        check_unchanged(paths, self.digest, self.title)
        return paths[0]

    def _recording(self) -> Recording:
        header = self._checked_header()
        if not (opened := _opened(header, self.options, self.digest)):
            opened.append(read_recording(header, *self.options))
        return replace(opened[0], path=header, title=self.title)


@lru_cache(maxsize=256)
def _opened(header: Path, options: Options, digest: str) -> list[Recording]:
    """A place for a recording, so that its header is parsed again only if it has changed."""
    return []


def _remedy(dataset: str) -> str:
    if dataset not in DATASETS:
        return "check the folder"
    return f"restore it, or unset ECGBENCH_DATA and run `ecgbench data fetch {dataset}`"


@contextmanager
def _suggesting_remedy(dataset: str) -> Iterator[None]:
    try:
        yield
    except DamagedFileError as error:
        if dataset not in DATASETS:
            raise
        if not DATASETS[dataset].has_signals:
            raise InputError(f"this needs signals, and {dataset} has only beat times") from None
        cause = str(error).removesuffix(f"; {FORMATS_THAT_WORK}")
        raise InputError(f"{cause}; {_remedy(dataset)}") from None


def record_names(dataset: str) -> list[str]:
    """The records of a dataset or folder, by their paths in there.

    They are those in its RECORDS file, or else its WFDB records, or else its recordings in any
    format. A name keeps its suffix only where two files share the rest.
    """
    if published := published_records(dataset):
        return published
    folder = folder_of(dataset)
    if (folder / "RECORDS").is_file():
        names = list(dict.fromkeys((folder / "RECORDS").read_text("utf-8-sig").split()))
    else:
        found = [path.relative_to(folder).as_posix() for path in recordings_in(folder)]
        found = [name for name in found if name.endswith(WFDB.header_suffix)] or found
        stems = Counter(map(stem, found))
        names = [stem(name) if stems[stem(name)] == 1 else name for name in found]
    if not names:
        raise InputError(f"{folder} holds no WFDB records or other recordings; {_remedy(dataset)}")
    return names


def _file_of(dataset: str, name: str, annotator: str | None) -> Path:
    """The file that a record's name stands for: its WFDB header, if it has one."""
    base = fetch_records(dataset, [name], [*SIGNALS, annotator]) / name
    header = base.with_name(base.name + WFDB.header_suffix)
    if header.is_file():
        return header
    for file in sorted(base.parent.glob(f"{glob.escape(base.name)}*")):
        is_signal = format_of(file.name) not in (WFDB, ANNOTATIONS)
        if is_signal and base.name in (file.name, stem(file.name)):
            return file
    known = record_names(dataset)
    advice = _remedy(dataset) if name in known else suggest(name, known)
    raise InputError(f"{header} is missing; {advice}")


def _record(
    recording: Recording,
    dataset: str,
    name: str,
    leads: Sequence[str | int] | None,
    annotator: str | None = None,
    prefer: Sequence[str] = (),
) -> Record:
    """Choose a lead, and hash the files."""
    path = recording.path
    files = recording.contents.files
    if format_of(path.name) is WFDB:  # a record of several files goes by its folder and name
        title = f"{Path(dataset).name}/{name}"
        where = f"record {stem(str(path))}"
    else:
        title = path.name
        where = str(path)
    if leads is None:
        channel, by_looks = ecg_channel(recording, prefer)
    else:
        channel, by_looks = choose_lead(recording.leads, leads, where), False
    lead = recording.leads[channel]
    if lead.unit not in (None, COUNTS) and not voltage_unit(lead.unit):
        raise InputError(f"{path}: lead {lead.name} is in {lead.unit}, not mV, uV or V")
    if annotator:
        from ecgbench.io.wfdb_reader import annotation_file

        files += (annotation_file(path, annotator).name,)
    digest = digest_of([path.parent / file for file in files])
    options = recording.options
    _opened(path.parent.resolve() / path.name, options, digest)[:] = [recording]
    return Record(dataset, name, title, channel, lead, options, annotator, files, digest, by_looks)


def open_record(
    dataset: str,
    name: str,
    leads: Sequence[str | int] | None = (0,),
    annotator: str | None = None,
    units: str | None = None,
    fs: float | None = None,
    encoding: str = "utf-8",
) -> Record:
    """Check that a record is whole and has the lead and annotations wanted, and hash it.

    Parameters
    ----------
    dataset : str
        A dataset's name, or a folder. The record is downloaded if need be.
    name : str
        The record's path in there, without a suffix.
    leads : sequence of str or int, or None
        Names, or positions from 0. The first that the record has is taken. None takes a WFDB
        record's first lead, and otherwise the channel that is the ECG.
    annotator : str, optional
        The suffix of the annotation file that `Record.marks` reads, such as "atr".
    units, fs, encoding
        As in `ecgbench.io.read_recording`.
    """
    file = _file_of(dataset, name, annotator)
    if format_of(file.name) is WFDB:
        leads, fs = leads or [0], None
    with _suggesting_remedy(dataset):
        recording = read_recording(file, fs, units, encoding)
        return _record(recording, dataset, name, leads, annotator)


def open_file(
    path: Path,
    leads: Sequence[str | int] | None = (0,),
    fs: float | None = None,
    units: str | None = None,
    encoding: str = "utf-8",
    prefer: Sequence[str] = (),
    annotator: str | None = None,
) -> Record:
    """Check the header of a recording in any format, and hash it.

    Parameters
    ----------
    path, fs, units, encoding
        As in `ecgbench.io.read_recording`.
    leads : sequence of str or int, or None
        Names, or positions from 0. The first that the recording has is taken. None takes the
        channel that is the ECG, by its name or else by its looks.
    prefer : sequence of str
        The names that then go before the others.
    annotator : str, optional
        As in `open_record`.
    """
    recording = read_recording(path, fs, units, encoding)
    folder, name = str(path.parent.resolve()), stem(recording.path.name)
    return _record(recording, folder, name, leads, annotator, prefer)
