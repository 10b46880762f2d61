"""What the ECG kinds share: the `dataset` key, and their methods' names and colours."""

import math
import re
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from ecgbench.datasets.records import Record, open_record, record_names
from ecgbench.datasets.registry import DATASETS
from ecgbench.datasets.subjects import Subject, from_folders, from_table
from ecgbench.ecg import delineation, denoising, detection
from ecgbench.ecg.network import training_records
from ecgbench.ecg.signals import MAX_RATE, MIN_RATE, check_beats, check_rate
from ecgbench.errors import InputError, suggest
from ecgbench.report.figures import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY
from ecgbench.runner.experiment import Experiment, Location
from ecgbench.runner.methods import Method, Role
from ecgbench.schema import Name, Section, Several
from ecgbench.types import Floats, Ints

COLOURS = {
    "best": RED,
    "wavelet": BLUE,
    "wt-ukf": BLUE,
    "heursure": ORANGE,
    "rigrsure": PINK,
    "ukf": SKY,
    "notch": GREEN,
    "band-pass": GREEN,
    "thresholds": ORANGE,
    "ekf": PINK,
    "oiukf": "#332288",
    "none": GREY,
}


def role(name: str, functions: dict[str, Callable[..., Any]]) -> Role:
    return Role(name, {key: f"{f.__module__}:{f.__name__}" for key, f in functions.items()})


DENOISERS = role("denoiser", denoising.METHODS)
DETECTORS = role("detector", detection.METHODS)
DELINEATORS = role("delineator", delineation.METHODS)


class Recordings(Section):
    """WFDB records. A bare word stands for `name`, or for `path` if no dataset has that name."""

    name: str | None = None
    """A dataset from `ecgbench data list`."""
    path: Location | None = None
    """A folder of your own, in place of `name`."""
    people: Location | None = None
    """For identity: a CSV table with the columns `file` and `person`, and `day` if it matters."""
    fs: float | None = Field(None, ge=MIN_RATE, le=MAX_RATE)
    """The sampling rate of its CSV recordings, if they have no time column."""
    encoding: str = "utf-8"
    """Their encoding, and the table's."""
    records: Several[Name] | None = None
    """The records to use; all by default."""
    without: list[Name] = []
    """Records to leave out."""
    lead: Several[Name] = ["0"]
    """Lead names, or positions from 0. The first that a record has is used."""
    annotator: str | None = None
    """The suffix of the annotation files, where it is not the usual one."""

    @model_validator(mode="before")
    @classmethod
    def _from_word(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"name" if value in DATASETS else "path": value}
        if isinstance(value, dict) and (value.get("path") or value.get("people")):
            return value | {"name": None}
        return value

    @model_validator(mode="after")
    def _exists(self) -> Self:
        if self.path and not self.path.is_dir():
            hint = suggest(self.path.name, DATASETS)
            raise ValueError(f"{self.path} is not a folder; for a named dataset, {hint}")
        if not self.path and not self.people and self.name not in DATASETS:
            raise ValueError(
                f"give a `path` or a dataset's `name`; {suggest(str(self.name), DATASETS)}"
            )
        return self

    def open(self, annotator: str | None = None) -> list[Record]:
        """The checked records, with annotations if their usual suffix is given."""
        if self.people:
            raise InputError(
                "`people` serves the identity tables; this one needs a `path` or a `name`"
            )
        source = str(self.path or self.name)
        names = self.records or record_names(source)
        for name in self.without:
            if name not in names and name not in (known := record_names(source)):
                raise InputError(f"`without` names no record '{name}'; {suggest(name, known)}")
        records = [
            open_record(source, name, self.lead, annotator and (self.annotator or annotator))
            for name in names
            if name not in self.without
        ]
        if not records:
            raise InputError("`without` leaves no records")
        for record in records:
            try:
                check_rate(record.fs)
            except InputError as error:
                raise InputError(f"record {record.title}: {error}") from None
        return records

    def subjects(self, by_folder: bool = False) -> list[Subject]:
        """The people of the table, or else one for each record or for each folder."""
        if self.people:
            return from_table(self.people, self.lead, self.fs, self.encoding)
        records = self.open()
        return from_folders(records) if by_folder else [Subject(r.name, [r], [""]) for r in records]


class OnRecordings(Experiment):
    """An experiment on ECG records."""

    dataset: Recordings
    """The records."""

    def unit(self) -> str:
        return "record"

    def datasets(self) -> list[str]:
        named = (value.name for _, value in self if isinstance(value, Recordings))
        return list(dict.fromkeys(filter(None, named)))


def apply_denoiser(method: Method, signal: Floats, fs: float) -> Floats:
    clean = method.build()
    return denoising.denoise(
        signal, fs, lambda x, fs: method.finite(method.expect(clean(x.copy(), fs), x.shape))
    )


def apply_detector(method: Method, signal: Floats, fs: float) -> Ints:
    found = detection.detect_beats(signal, fs, lambda x, fs: _positions(method, x, fs))
    return np.unique(found)


def _positions(method: Method, x: Floats, fs: float) -> Ints:
    found = method.build()(x.copy(), fs)
    try:
        return check_beats(found, len(x) + math.ceil(fs / MIN_RATE))  # rounding may pass the end
    except (TypeError, ValueError):
        raise InputError(f"'{method.name}' must return a 1-D array of sample indices") from None


def _patient(title: str) -> str:
    """The QT Database's records sel100 and so on are cut from those of other databases."""
    return re.sub(r"^(qtdb/sel|mitdb/|nsrdb/|svdb/)(?=\d{3})", "", title)


def has_seen(model: str, record: Record) -> bool:
    """Whether a packaged model was trained on this patient, or on a copy of this record."""
    trained = training_records(model)
    return (
        _patient(record.title) in map(_patient, trained) or record.fingerprint in trained.values()
    )


def refuse_seen(method: Method, model: str, records: list[Record]) -> None:
    """A score on training records would flatter a packaged model."""
    if method.name == "best" and (seen := [r.name for r in records if has_seen(model, r)]):
        raise InputError(
            f"the {model} 'best' was trained on {len(seen)} of these records, so its score would"
            f" flatter it; leave them out with dataset.without=[{','.join(seen)}]"
        )


def halves(records: list[Record], model: str) -> list[list[str]]:
    """The rows that each record counts in, if a packaged model was trained on some like them."""
    seen = [has_seen(model, record) for record in records]
    datasets = {title.partition("/")[0] for title in training_records(model)}
    if not any(seen) and records[0].dataset not in datasets:
        return [["all"]] * len(records)
    return [["all", "tuning" if trained else "other"] for trained in seen]


def snr_db(clean: Floats, estimate: Floats) -> float:
    return float(10 * np.log10(np.sum(clean**2) / (np.sum((estimate - clean) ** 2) + 1e-30)))
