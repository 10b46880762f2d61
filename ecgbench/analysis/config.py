"""The settings of `ecgbench analyze` for one recording, and what its run folder holds."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ecgbench.analysis import aliases
from ecgbench.analysis.correction_file import CORRECTIONS, Corrections, read_corrections
from ecgbench.analysis.corrections import TIME, clock_seconds, read_beats, read_episodes
from ecgbench.analysis.leads import open_leads
from ecgbench.analysis.methods import DENOISERS, DETECTORS
from ecgbench.analysis.metrics import TITLES, result_tables
from ecgbench.analysis.reference import Reference
from ecgbench.analysis.report.figures import figures
from ecgbench.analysis.report.notes import notes_on
from ecgbench.analysis.report.score_pages import show_scores
from ecgbench.analysis.report.statements import show_statements
from ecgbench.analysis.report.summary_tables import show_summaries
from ecgbench.analysis.series import BeatSeries, open_list, open_series
from ecgbench.analysis.tables import ANNOTATION_FILE, tabulate, tabulate_series
from ecgbench.datasets.fetching import folder_of
from ecgbench.datasets.lead_names import standard_leads
from ecgbench.datasets.records import Record, open_record
from ecgbench.ecg.pipeline.analysis import MAX_RECORDED_RATE
from ecgbench.ecg.pipeline.review import Review
from ecgbench.ecg.scoring.scores import LEARNING_PERIOD
from ecgbench.ecg.signal.preprocessing import MIN_RATE
from ecgbench.errors import InputError, redact
from ecgbench.io import formats, remote
from ecgbench.io.hashing import digest_of
from ecgbench.io.intervals.recognition import IntervalsError
from ecgbench.io.recording import Options
from ecgbench.report.plots.figures import Plot
from ecgbench.report.spec import Layout
from ecgbench.runner.config.base import Config
from ecgbench.runner.config.document import Document
from ecgbench.runner.config.names import check_name
from ecgbench.runner.config.validation import validate
from ecgbench.runner.execution import planning
from ecgbench.runner.execution.cells import Cell
from ecgbench.runner.execution.keys import Inputs
from ecgbench.runner.plugins.roles import Methods
from ecgbench.runs.draft import Draft
from ecgbench.runs.run import Run, record_name
from ecgbench.schema import Location, Name

# The other tables are details.
MAIN_TABLES = ("episodes", "statements", "hours", "windows", "scores", "confusion")
MIN_WINDOW = 10  # s
# A config or a run folder of release 0.2.0 has these. They have no effect on an analysis.
IGNORED_KEYS = ("seed", "paper", "printed", "claims")


def _unit(spelling: object) -> object:
    return re.sub("[µμ]", "u", spelling.lower()) if isinstance(spelling, str) else spelling


def _seconds(written: object) -> object:
    """Read a time that is a number, h:mm:ss or m:ss."""
    if not isinstance(written, str):
        return written
    if not re.fullmatch(TIME, written.strip()):
        raise ValueError(f"expected seconds or h:mm:ss from the recording's start, not '{written}'")
    return clock_seconds(written)


def _annotator(suffix: str) -> str:
    if not re.fullmatch(r"\.?[\w-]+", suffix):
        raise ValueError("expected the suffix of the annotation file beside it, such as atr")
    return suffix.removeprefix(".")


Time = Annotated[float, BeforeValidator(_seconds), Field(ge=0)]


class AnalysisConfig(Config):
    """Finds the beats, waves and rhythms of one recording. It is no experiment, and has no seed."""

    uses_matplotlib = False

    methods: Methods = Field({"best": None}, max_length=1)
    """The denoiser."""
    detector: Name = "best"
    """The beat detector."""
    tables: list[Layout] = Field([Layout(rows=["metric"], columns=["method"])], min_length=1)
    """The tables to show."""
    recording: Location | None = None
    """A file in any known format. With neither this nor `url`, a synthetic recording is used."""
    url: Annotated[str, AfterValidator(remote.escape_secrets)] | None = None
    """The same, at an fsspec address."""
    fs: float | None = Field(None, ge=MIN_RATE, le=MAX_RECORDED_RATE)
    """The sampling rate in Hz, where the file does not give it."""
    lead: Name | None = None
    """A lead's name, or its position from 0. By default II, or else the first ECG lead, helped by
    a second one."""
    units: Annotated[
        Literal["mv", "uv", "v", "counts", "ms", "s"] | None, BeforeValidator(_unit)
    ] = None
    """The unit of the values, in place of what the file says. `ms` or `s` means RR intervals."""
    encoding: str = "utf-8"
    """The encoding of a CSV file."""
    start: Time = 0.0
    """Where the stretch to report on begins, in seconds or as h:mm:ss."""
    end: Time | None = None
    """Where it ends."""
    beats: Location | None = None
    """An edited beats.csv or a WFDB annotation file, in place of the beats that would be found."""
    episodes: Location | None = None
    """An edited episodes.csv, in place of the episodes that would be found."""
    corrections: Location | None = None
    """A run's corrections.csv. `beats` and `episodes` apply on top of it, and the new run keeps
    all three in its own."""
    reference: Annotated[Name, AfterValidator(_annotator)] | None = None
    """The suffix of the recording's own WFDB annotation file, such as `atr`, to score against."""
    learning_period: Time = LEARNING_PERIOD
    """The time at the start of the recording that is not scored, if a minute comes after it."""
    window: Annotated[Time, Field(ge=MIN_WINDOW)] = 300.0
    """The length of the windows in which variability is measured, for windows.csv."""
    anonymous: bool = False
    """Keep the recording's name, place, time of day and own notes out of the run folder, as
    `--name` does."""
    _has_read_corrections: bool = False

    @model_validator(mode="before")
    @classmethod
    def _drop_ignored_keys(cls, keys: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in keys.items() if key not in IGNORED_KEYS}

    @model_validator(mode="after")
    def _ends_after_its_start(self) -> Self:
        if self.end is not None and self.end <= self.start:
            raise ValueError("`end` must come after `start`")
        return self

    def unit(self) -> str:
        return "recording"

    def describe_metrics(self) -> dict[str, Any]:
        return {"metrics": TITLES}

    def named(self, name: str) -> None:
        place = remote.file_name(self.url) if self.url else self.recording and self.recording.name
        self.anonymous |= bool(place) and formats.stem(str(place)) != name

    def origin(self) -> str | None:
        place = redact(str(self.url or self.recording))
        place = formats.stem(place) if formats.format_of(place).header_suffix else place
        return None if self.anonymous else hashlib.sha256(place.encode()).hexdigest()

    def resolved(self, folder: Path, files: dict[str, Path]) -> dict[str, Any]:
        config = super().resolved(folder, files)
        if self.anonymous and (path := self._path if self.url else self.recording):
            config |= {"recording": aliases.alias_of(path), "url": None}
        # An older run that is only redrawn has no corrections.csv, and goes on naming its `beats`.
        if self.corrections or self._has_read_corrections:
            config |= {"beats": None, "episodes": None, "corrections": CORRECTIONS}
        return config

    @cached_property
    def _path(self) -> Path | None:
        if self.url and not self.recording:
            return remote.fetch_recording(self.url)
        return self.recording and aliases.resolve(self.recording, "recording")

    def _leads(self) -> list[Record]:
        if self._path is None:
            return [open_record("synthetic", "synthetic1")]
        leads = open_leads(self._path, self.lead, self.fs, self.units, self.encoding)
        return [replace(lead, title="the recording") for lead in leads] if self.anonymous else leads

    def _reference(self, lead: Record) -> Reference | None:
        if self.reference is None:
            return None
        if self.url and not self.recording:
            remote.fetch_annotations(self.url, self.reference)
        header = folder_of(lead.dataset, lead.files) / lead.files[0]
        return Reference.beside(header, self.reference, self.learning_period)

    def read_corrections(self, lead: Record) -> Corrections | None:
        """Return all that the files of `corrections`, `beats` and `episodes` say, if any."""
        if not (self.corrections or self.beats or self.episodes):
            return None
        fs, length = lead.fs, lead.length
        span = self.start, min(self.end or math.inf, length / fs)
        reviews = [read_corrections(self.corrections, fs)] if self.corrections else []
        if beats := self.beats and aliases.resolve(self.beats, "beats"):
            reviews.append(read_beats(beats, fs, length, span))
        if self.episodes:
            reviews.append(read_episodes(self.episodes, fs, length, span))
        self._has_read_corrections = True
        return Corrections(reduce(Review.then, reviews), digest_of([beats]) if beats else None)

    def _opened(self) -> list[Record] | BeatSeries:
        """Open the recording's leads, or its beats if it has no signal."""
        path, options = self._path, Options(self.fs, self.units, self.encoding)
        if path is None:
            return self._leads()
        try:
            series = open_series(path, options, self.lead)
            if series is None:
                return self._leads()
        except IntervalsError as found:
            series = open_list(path, options, self.lead, found)
        for key in ("beats", "episodes", "corrections", "reference"):
            if getattr(self, key):
                raise InputError(f"{path} holds beats and no signal, which `{key}` needs")
        return replace(series, title="the recording", clock=None) if self.anonymous else series

    def cells(self) -> Iterator[Cell]:
        ((label, denoiser),) = DENOISERS.choose(self.methods).items()
        labels = {"method": label, "recording": 1}
        arguments: dict[str, Any] = {"span": (self.start, self.end), "window": self.window}
        if isinstance(leads := self._opened(), BeatSeries):
            self.title = re.sub("^ECG report: ", "RR interval report: ", self.title)
            self.labels = {label: "Value"} | self.labels  # no denoiser has a part in it
            yield Cell(tabulate_series, arguments | {"series": leads}, labels)
            return
        # A file with nothing to withhold has one result under any name.
        has_notes = bool(formats.format_of(leads[0].files[0]).annotations)
        arguments |= {
            "leads": leads,
            "is_dated": not self.anonymous and (has_notes or leads[0].clock() is not None),
            "denoiser": denoiser,
            "detector": DETECTORS.choose({self.detector: None}, "detector")[self.detector],
            "corrections": self.read_corrections(leads[0]),
            "reference": self._reference(leads[0]),
            "standard": standard_leads(leads[0]),
            "is_lead_chosen": self.lead is not None,
        }
        yield Cell(tabulate, arguments, labels)

    def store(self, draft: Draft, tables: dict[str, pd.DataFrame]) -> None:
        if draft.manifest.failures:
            draft.store("samples.csv", pd.DataFrame(columns=["method", "recording"]))
            return
        draft.store("samples.csv", tables.pop("samples"))
        for name, table in tables.items():
            if name in MAIN_TABLES:
                draft.store(f"{name}.csv", table.drop(columns=["method", "recording"]))
            else:
                draft.store(f"details/{name}.csv", table)
        draft.record(text_columns=draft.manifest.text_columns | {"beats.csv": ["class"]})
        annotations = draft.folder / f"{record_name(draft.manifest.name)}.ann"
        (draft.folder / ANNOTATION_FILE).replace(annotations)
        show_statements(draft)
        show_summaries(draft)
        if self.reference:
            show_scores(draft, self.reference)

    def judge(self, run: Run) -> dict[str, pd.DataFrame]:
        samples = run.samples
        measured = [name for name in TITLES if name in samples]
        return result_tables(samples.melt("method", measured, "metric").astype({"value": float}))

    def remarks(self, run: Run) -> list[str]:
        return [] if run.info.failures else notes_on(run)

    def figures(self, run: Run) -> Iterator[Plot]:
        return figures(run)


def check_options(keys: dict[str, Any], settings: Sequence[str], source: str) -> Config:
    """Return the config for the command's options. Keys that are None keep their defaults."""
    data = {"kind": "analysis"} | {key: value for key, value in keys.items() if value is not None}
    return validate(Document.of(data, source), Path.cwd(), {"analysis": AnalysisConfig}, settings)


def plan_analysis(
    recording: str,
    keys: dict[str, Any],
    name: str | None,
    settings: Sequence[str],
    inputs: Inputs | None = None,
) -> planning.Plan:
    """Plan the analysis of one file or URL, or of `demo`."""
    if is_url := remote.is_url(recording):
        recording = remote.escape_secrets(recording)
    stem = formats.stem(remote.file_name(recording) if is_url else Path(recording).name)
    folder = check_name(stem if name is None else name)
    own = {"title": "ECG report: a synthetic recording"}
    if recording != "demo" or Path("demo.hea").exists():
        own = {"title": f"ECG report: {folder}", "url" if is_url else "recording": recording}
    config = check_options(own | keys, settings, recording)
    config.named(folder)
    return replace(planning.plan(folder, config, inputs), named=name is not None)
