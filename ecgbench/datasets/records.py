"""WFDB records: finding and checking them, and reading a lead in mV."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import wfdb

from ecgbench.datasets.registry import DATASETS, obtain
from ecgbench.errors import InputError, suggest
from ecgbench.types import Floats

MILLIVOLTS = {"mv": 1.0, "uv": 1e-3, "µv": 1e-3, "μv": 1e-3, "v": 1e3}
ECG_LEAD = r"e[ck]g|(?<![a-z])((ml)?i{1,3}|av[rlf]|(v|cm|mcl?)\d)(?![a-z\d])"
# Bytes per sample of the formats that are not compressed.
_WIDTHS = {"8": 1, "80": 1, "16": 2, "61": 2, "160": 2, "24": 3, "32": 4, "212": 1.5}


class Signal(NamedTuple):
    values: Floats  # mV
    fs: float  # Hz


def folder_of(dataset: str) -> Path:
    """The folder of a named dataset on this machine, or a user's own."""
    return obtain(dataset) if dataset in DATASETS else Path(dataset)


def digest_of(files: Sequence[Path]) -> str:
    """One SHA-256 over the contents of several files."""
    stats = [file.stat() for file in files]
    return _digest(tuple(files), tuple((s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in stats))


@lru_cache(maxsize=4096)
def _digest(files: tuple[Path, ...], stamps: Any) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def check_unchanged(files: Sequence[Path], digest: str, title: str) -> None:
    if not all(file.exists() for file in files) or digest_of(files) != digest:
        raise InputError(f"{title}: a worker sees other data than the run was planned on")


def span_of(
    title: str, length: int, fs: float, start: float, stop: float | None
) -> tuple[int, int]:
    """The samples between two times in seconds, or to the end."""
    first, last = round(start * fs), length if stop is None else min(round(stop * fs), length)
    if first >= last:
        raise InputError(f"record {title} lasts {length / fs:g} s; {start:g} s is past its end")
    return first, last


@dataclass(frozen=True)
class Record:
    """One lead of a checked record, small enough to send to a worker."""

    dataset: str  # a dataset's name, or a folder
    name: str
    channel: int
    units: str
    annotator: str | None
    fs: float
    length: int  # samples
    files: tuple[str, ...]
    digest: str

    @property
    def title(self) -> str:
        return f"{Path(self.dataset).name}/{self.name}"

    @property
    def fingerprint(self) -> str:
        """A hash of the first signal file, which a copy under another name shares."""
        return digest_of([(folder_of(self.dataset) / self.name).parent / self.files[1]])[:16]

    def identity(self) -> Any:
        return self.name, self.channel, self.units, self.digest

    def path(self) -> str:
        """The record's path without a suffix, once its files are seen to be those planned."""
        base = folder_of(self.dataset) / self.name
        check_unchanged([base.parent / file for file in self.files], self.digest, self.title)
        return str(base)

    def read(self, start: float = 0, stop: float | None = None) -> Signal:
        """The lead between two times in seconds, or to its end."""
        first, last = span_of(self.title, self.length, self.fs, start, stop)
        record = wfdb.rdrecord(self.path(), first, last, channels=[self.channel])
        return Signal(record.p_signal[:, 0] * MILLIVOLTS[self.units], self.fs)

    def reading(self) -> str:
        """The lead and its unit, in words."""
        name = wfdb.rdheader(self.path()).sig_name[self.channel] or self.channel
        return f"lead {name} in {self.units[:-1]}V"

    def marks(self) -> tuple[np.ndarray, np.ndarray]:
        """The sample and symbol of each annotation. The file may keep time at its own rate."""
        annotations = wfdb.rdann(self.path(), self.annotator)
        samples = np.rint(annotations.sample * (self.fs / (annotations.fs or self.fs)))
        return samples.astype(np.int64), np.array(annotations.symbol, str)

    def comments(self) -> list[str]:
        return wfdb.rdheader(self.path()).comments


def record_names(dataset: str) -> list[str]:
    """The records that RECORDS lists, or else those with a header."""
    folder = folder_of(dataset)
    if (folder / "RECORDS").is_file():
        names = (folder / "RECORDS").read_text("utf-8-sig").split()
    else:
        names = [str(p.relative_to(folder).with_suffix("")) for p in sorted(folder.rglob("*.hea"))]
    if not names:
        raise InputError(f"{folder} holds no WFDB records (.hea files); {_remedy(dataset)}")
    return list(dict.fromkeys(names))


def _remedy(dataset: str) -> str:
    if dataset not in DATASETS:
        return "check the folder"
    return f"restore it, or unset ECGBENCH_DATA and run `ecgbench data fetch {dataset}`"


def choose_lead(leads: Sequence[str], wanted: Sequence[str | int], where: str) -> int:
    """The index of the first wanted lead that exists.

    A number counts from 0, and "ECG" is any lead that is named like one.
    """
    names = [lead.strip().lower() for lead in leads]
    for lead in wanted:
        if str(lead).lower() in names:
            return names.index(str(lead).lower())
        if str(lead).lower() == "ecg" and (found := [n for n in names if re.search(ECG_LEAD, n)]):
            return names.index(found[0])
        if re.fullmatch(r"\d+", str(lead)) and int(lead) < len(leads):
            return int(lead)
    raise InputError(f"{where} has no lead {wanted[0]}; its leads are {', '.join(leads)}")


def _read_header(base: Path, remedy: str) -> wfdb.Record:
    try:
        header = wfdb.rdheader(str(base))
        whole = isinstance(header, wfdb.Record) and len(header.file_name) == header.n_sig > 0
    except (ValueError, IndexError, TypeError):
        whole = False
    if not whole:
        raise InputError(f"{base}.hea is not the header of a one-segment WFDB record; {remedy}")
    return header


def signal_files(base: Path) -> list[str]:
    return list(dict.fromkeys(_read_header(base, "check it").file_name))


def _header(base: Path, remedy: str) -> wfdb.Record:
    """The header, once the signal files are seen to be whole."""
    header = _read_header(base, remedy)
    for name in dict.fromkeys(header.file_name):
        file = base.parent / name
        if not file.is_file():
            raise InputError(f"{file} is missing; {remedy}")
        held = [i for i, other in enumerate(header.file_name) if other == name]
        frame = sum(_WIDTHS.get(header.fmt[i], 0) * header.samps_per_frame[i] for i in held)
        size = file.stat().st_size - (header.byte_offset[held[0]] or 0)
        header.sig_len = header.sig_len or int(size // (frame or np.inf))
        if size < int(frame * header.sig_len) or not header.sig_len:
            raise InputError(f"{file} is truncated: too short for its header; {remedy}")
    return header


def open_record(
    dataset: str,
    name: str,
    leads: Sequence[str | int] = (0,),
    annotator: str | None = None,
    units: str | None = None,
) -> Record:
    """Check that a record is whole and has the lead and annotations wanted, and hash it."""
    base, remedy = folder_of(dataset) / name, _remedy(dataset)
    if not Path(f"{base}.hea").is_file():
        known = record_names(dataset)
        raise InputError(
            f"{base}.hea is missing; {remedy if name in known else suggest(name, known)}"
        )
    header = _header(base, remedy)
    names = [lead or str(i) for i, lead in enumerate(header.sig_name)]
    channel = choose_lead(names, leads, f"record {base}")
    units = (units or header.units[channel]).lower()
    if units not in MILLIVOLTS:
        raise InputError(
            f"{base}.hea: lead {names[channel]} is in {header.units[channel]}, not mV, uV or V"
        )
    files = [f"{base.name}.hea", *dict.fromkeys(header.file_name)]
    if annotator:
        marks = Path(f"{base}.{annotator}")
        if not marks.is_file():
            raise InputError(f"{marks} is missing, and this experiment needs annotations; {remedy}")
        if marks.stat().st_size % 2 or not marks.read_bytes().endswith(b"\0\0"):
            raise InputError(f"{marks} is truncated: it has no end mark; {remedy}")
        files.append(marks.name)
    digest = digest_of([base.parent / file for file in files])
    return Record(
        dataset,
        name,
        channel,
        units,
        annotator,
        float(header.fs),
        header.sig_len,
        tuple(files),
        digest,
    )
