"""The `dataset` key of the kinds that read ECG records."""

from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from ecgbench import Experiment
from ecgbench.datasets.alarms import alarm_names
from ecgbench.datasets.annotations import DS1, DS2, SV_TEST, SV_TRAINING, VF_TEST, VF_TRAINING
from ecgbench.datasets.fetching import SIGNALS, fetch_records
from ecgbench.datasets.records import Record, open_record, record_names
from ecgbench.datasets.registry import DATASETS
from ecgbench.datasets.resting import ECG_TABLE, RESTING, resting_ecgs
from ecgbench.datasets.rhythms import Annotations, open_annotations
from ecgbench.datasets.subjects import Subject, from_folders, from_table
from ecgbench.ecg.pipeline.analysis import MAX_RECORDED_RATE
from ecgbench.ecg.signal.preprocessing import MAX_RATE, MIN_RATE, check_rate
from ecgbench.errors import InputError, suggest
from ecgbench.papers.common.training_records import people_in
from ecgbench.schema import Location, Name, Section, Several, needs_data

EACH_RECORD: dict[str, Any] = {
    "title": "Each record",
    "rows": "record",
    "columns": ["method", "metric"],
}
HALVES = {"mitdb": (DS1, DS2), "svdb": (SV_TRAINING, SV_TEST), "vfdb": (VF_TRAINING, VF_TEST)}


class Recordings(Section):
    """ECG records. A bare word stands for `name`, or for `path` if no dataset has that name."""

    name: str | None = None
    """A dataset from `ecgbench data list`."""
    path: Location | None = None
    """A folder of your own, in place of `name`."""
    people: Location | None = None
    """For identity: a CSV table with the columns `file` and `person`, and `day` if it matters."""
    fs: float | None = Field(None, ge=MIN_RATE, le=MAX_RECORDED_RATE)
    """The sampling rate of those recordings that do not state one."""
    encoding: str = "utf-8"
    """Their encoding, and the table's."""
    part: Literal["training", "validation", "test"] | None = None
    """A part of mitdb, svdb, vfdb, cinc2015, or data with PTB-XL's table of labels. Only the
    last have one for validation."""
    records: Several[Name] | None = None
    """The records to use; by default, all of the `part` or of the dataset."""
    between: tuple[Name, Name] | None = None
    """The first and the last name to use, in alphabetical order, in place of a long `records`."""
    without: list[Name] = []
    """Records to leave out."""
    lead: Several[Name] | None = ["0"]
    """Lead names, or positions from 0. The first that a record has is used. Null, the default for
    your own data, takes a WFDB record's first lead, and in other formats the first ECG lead."""
    annotator: str | None = None
    """The suffix of the annotation files, where it is not the usual one."""

    @model_validator(mode="before")
    @classmethod
    def _from_word(cls, value: Any) -> Any:
        if isinstance(value, str):
            value = {"name" if value in DATASETS else "path": value}
        if isinstance(value, dict) and (value.get("path") or value.get("people")):
            return {"lead": None} | value | {"name": None}
        return value

    @model_validator(mode="after")
    def _exists(self, info: ValidationInfo) -> Self:
        if needs_data(info) and self.path and not self.path.is_dir():
            hint = suggest(self.path.name, DATASETS)
            raise ValueError(f"{self.path} is not a folder; for a named dataset, {hint}")
        if not self.path and not self.people and self.name not in DATASETS:
            raise ValueError(
                f"give a `path` or a dataset's `name`; {suggest(str(self.name), DATASETS)}"
            )
        return self

    def _names_in_part(self, source: str) -> list[str]:
        if self.name in RESTING or (self.path and (self.path / ECG_TABLE).is_file()):
            if names := [ecg.name for ecg in resting_ecgs(self.part, source)]:
                return names
            raise InputError(
                f"{source}'s {ECG_TABLE} lists no ECG for `part: {self.part or 'null'}`"
            )
        if not self.part:
            return record_names(source)
        if self.name == "cinc2015" and self.part != "validation":
            return alarm_names(self.part)
        if self.name in HALVES and self.part != "validation":
            return HALVES[self.name][self.part == "test"]
        raise InputError(f"{source} has no {self.part} part; set `part` to another, or to null")

    def chosen(self) -> tuple[str, list[str]]:
        """Return the dataset or folder, and the names of the records to use."""
        if self.people:
            raise InputError(
                "`people` serves the identity tables; this one needs a `path` or a `name`"
            )
        source = str(self.path or self.name)
        names = self.records or self._names_in_part(source)
        if self.records and self.part and (others := {*names} - {*self._names_in_part(source)}):
            raise InputError(
                f"record {min(others)} is not in the {self.part} part; set `records` or `part` to"
                " null"
            )
        if self.between and not self.records:
            first, last = self.between
            if not (names := [name for name in names if first <= name <= last]):
                raise InputError(f"no record lies between {first} and {last}")
        for name in self.without:
            if name not in names and name not in (known := record_names(source)):
                raise InputError(f"`without` names no record '{name}'; {suggest(name, known)}")
        if not (kept := [name for name in names if name not in self.without]):
            raise InputError("`without` leaves no records")
        return source, kept

    def open(self, annotator: str | None = None) -> list[Record]:
        """Open and check the records, with annotations if their usual suffix is given."""
        source, names = self.chosen()
        suffix = annotator and (self.annotator or annotator)
        fetch_records(source, names, [*SIGNALS, suffix])
        records = [
            replace(
                open_record(source, name, self.lead, suffix, fs=self.fs, encoding=self.encoding),
                max_fs=MAX_RATE,
            )
            for name in names
        ]
        for record in records:
            try:
                check_rate(record.fs)
            except InputError as error:
                raise InputError(f"record {record.title}: {error}") from None
        return records

    def annotations(self, notes: str | None = None) -> list[Annotations]:
        """Open the records' beats and rhythms. `notes` is the rhythms' suffix, if it is another."""
        (source, names), beats = self.chosen(), self.annotator or "atr"
        fetch_records(source, names, [beats, notes])
        return [open_annotations(source, name, beats, notes or beats) for name in names]

    def identifiers(self) -> set[str]:
        """Return the patients and fingerprints of these records."""
        if not self.people:
            return people_in(self.open())
        subjects = self.subjects()
        copies = {record.fingerprint for _, records, _ in subjects for record in records}
        return copies | {f"subject {subject.name}" for subject in subjects}

    def subjects(self, by_folder: bool = False, annotator: str | None = None) -> list[Subject]:
        """Return the people of the table, or else one for each record or for each folder.

        Each has a `name`, and its `recordings` as `Record`s. `annotator` is as in `open`.
        """
        if self.people:
            suffix = annotator and (self.annotator or annotator)
            return from_table(self.people, self.lead, self.fs, self.encoding, suffix)
        records = self.open(annotator)
        return from_folders(records) if by_folder else [Subject(r.name, [r], [""]) for r in records]


class OnRecordings(Experiment):
    """An experiment on ECG records."""

    default_labels = {"tuning": "training", "other": "test", "input_snr_db": "SNR in (dB)"}

    dataset: Recordings
    """The records."""

    def unit(self) -> str:
        return "record"

    def test_data(self) -> set[Any]:
        return {
            identifier
            for key, value in self
            if isinstance(value, Recordings) and key not in ("training", "examples")
            for identifier in value.identifiers()
        }

    def datasets(self) -> list[str]:
        named = (value.name for _, value in self if isinstance(value, Recordings))
        return list(dict.fromkeys(filter(None, named)))
