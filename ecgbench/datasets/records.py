"""A handle on one lead of a recording, which a worker can find again and check."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ecgbench.datasets.registry import DATASETS, folder_of
from ecgbench.errors import InputError, suggest
from ecgbench.io import wfdb_reader
from ecgbench.io.formats import WFDB, stem
from ecgbench.io.hashing import check_unchanged, digest_of
from ecgbench.io.leads import COUNTS, Lead, Signal, choose_lead, second_ecg_lead, voltage_unit
from ecgbench.io.recording import DamagedFileError, Options, Recording, read_recording
from ecgbench.types import Ints

__all__ = ["Record", "Signal", "folder_of", "open_file", "open_record", "record_names"]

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

    @property
    def fs(self) -> float:
        """The sampling rate in Hz. The samples are read if the header does not tell."""
        return self.read().fs if self.lead.fs is None else self.lead.fs

    @property
    def length(self) -> int:
        """The number of samples. They are read if the header does not tell."""
        return len(self.read().values) if self.lead.length is None else self.lead.length

    @property
    def fingerprint(self) -> str:
        """A hash of the first file that holds samples, which a copy under another name shares."""
        header, *others = self._paths()
        return digest_of([others[0] if others else header])[:FINGERPRINT_DIGITS]

    def identity(self) -> Any:
        """What a cell's key holds of it: all that decides its samples, and not where it is."""
        reading = self.lead.fs, self.lead.unit, self.options.encoding
        return self.name, self.channel, *reading, self.digest

    def read(self, start: float = 0, stop: float | None = None) -> Signal:
        """The lead between two times in seconds, or to its end.

        Returns
        -------
        Signal
            The values in mV, of shape (samples,), and their rate in Hz.
        """
        return self._recording().read(self.channel, start, stop)

    def reading(self) -> str:
        """The lead and its unit in words, such as "lead MLII in mV"."""
        unit = voltage_unit(self.lead.unit) or "mV"
        if self.lead.unit == COUNTS:
            unit = "converter counts (scale unknown)"
        choice = ", chosen by its looks as the most like an ECG" if self.by_looks else ""
        return f"{self.lead.description} in {unit}{choice}"

    def second_lead(self) -> "Record | None":
        """Another ECG lead of the same recording, at the same rate, if it has one."""
        leads = self._recording().leads
        if (channel := second_ecg_lead(leads, self.channel)) is None:
            return None
        return replace(self, channel=channel, lead=leads[channel], by_looks=False)

    def marks(self) -> tuple[Ints, np.ndarray]:
        """The sample and the symbol of each annotation, both of shape (annotations,)."""
        if not self.annotator:
            raise InputError(f"record {self.title} was opened without annotations")
        return wfdb_reader.read_annotations(self._checked_header(), self.annotator, self.fs)

    def comments(self) -> list[str]:
        """The header's lines of free text."""
        return list(self._recording().contents.comments)

    def _paths(self) -> list[Path]:
        folder = (folder_of(self.dataset) / self.name).parent
        return [folder / file for file in self.files]

    def _checked_header(self) -> Path:
        paths = self._paths()
        check_unchanged(paths, self.digest, self.title)
        return paths[0]

    def _recording(self) -> Recording:
        recording = _reopen(self._checked_header(), self.options, self.digest)
        return replace(recording, title=self.title)


@lru_cache(maxsize=256)
def _reopen(header: Path, options: Options, digest: str) -> Recording:
    """`digest` is here so that a header is parsed again only if its recording has changed."""
    return read_recording(header, *options)


def _remedy(dataset: str) -> str:
    if dataset not in DATASETS:
        return "check the folder"
    return f"restore it, or unset ECGBENCH_DATA and run `ecgbench data fetch {dataset}`"


@contextmanager
def _suggesting_remedy(dataset: str) -> Iterator[None]:
    try:
        yield
    except DamagedFileError as error:
        raise InputError(f"{error}; {_remedy(dataset)}") from None


def record_names(dataset: str) -> list[str]:
    """The WFDB records of a dataset or folder: those in RECORDS, or else those with a header."""
    folder = folder_of(dataset)
    if names := wfdb_reader.records_in(folder):
        return names
    raise InputError(f"{folder} holds no WFDB records (.hea files); {_remedy(dataset)}")


def _record(
    recording: Recording,
    dataset: str,
    name: str,
    leads: Sequence[str | int],
    annotator: str | None = None,
) -> Record:
    """Choose a lead, and hash the files."""
    path = recording.path
    files = recording.contents.files
    if len(files) > 1:  # a record of several files goes by its folder and name
        title = f"{Path(dataset).name}/{name}"
        where = f"record {stem(str(path))}"
    else:
        title = path.name
        where = str(path)
    channel = choose_lead(recording.leads, leads, where)
    lead = recording.leads[channel]
    if lead.unit not in (None, COUNTS) and not voltage_unit(lead.unit):
        raise InputError(f"{path}: lead {lead.name} is in {lead.unit}, not mV, uV or V")
    if annotator:
        files += (wfdb_reader.annotation_file(path, annotator).name,)
    digest = digest_of([path.parent / file for file in files])
    return Record(dataset, name, title, channel, lead, recording.options, annotator, files, digest)


def open_record(
    dataset: str,
    name: str,
    leads: Sequence[str | int] = (0,),
    annotator: str | None = None,
    units: str | None = None,
) -> Record:
    """Check that a WFDB record is whole and has the lead and annotations wanted, and hash it.

    Parameters
    ----------
    dataset : str
        A dataset's name, which is downloaded if need be, or a folder.
    name : str
        The record's path in there, without a suffix.
    leads : sequence of str or int
        Names, or positions from 0. The first that the record has is taken.
    annotator : str, optional
        The suffix of the annotation file that `Record.marks` reads, such as "atr".
    units : {"mV", "uV", "V"}, optional
        The unit of the stored values, in place of what the header says.
    """
    header = folder_of(dataset) / f"{name}{WFDB.header_suffix}"
    if not header.is_file():
        known = record_names(dataset)
        advice = _remedy(dataset) if name in known else suggest(name, known)
        raise InputError(f"{header} is missing; {advice}")
    with _suggesting_remedy(dataset):
        return _record(read_recording(header, units=units), dataset, name, leads, annotator)


def open_file(
    path: Path,
    leads: Sequence[str | int] = (0,),
    fs: float | None = None,
    units: str | None = None,
    encoding: str = "utf-8",
) -> Record:
    """Check the header of a recording in any format, and hash it. No sample is parsed yet.

    Parameters
    ----------
    path, fs, units, encoding
        As in `ecgbench.io.read_recording`.
    leads : sequence of str or int
        Names, or positions from 0. The first that the recording has is taken.
    """
    folder = str(path.parent.resolve())
    with _suggesting_remedy(folder):
        recording = read_recording(path, fs, units, encoding)
    return record_of(recording, leads)


def record_of(recording: Recording, leads: Sequence[str | int]) -> Record:
    """The first of these leads that an open recording has, with its files hashed."""
    path = recording.path
    return _record(recording, str(path.parent.resolve()), stem(path.name), leads)
