"""The kind `analysis`: one recording and its run folder. It compares nothing."""

import hashlib
import re
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
import wfdb
from pydantic import AfterValidator, BeforeValidator, Field

from ecgbench.analysis.figures import CLASS_NAMES, figures
from ecgbench.analysis.methods import DENOISERS, DETECTORS
from ecgbench.analysis.notes import notes_on
from ecgbench.analysis.tables import tabulate
from ecgbench.datasets.records import Record, open_file, open_record
from ecgbench.ecg.preprocessing import MAX_RATE, MIN_RATE
from ecgbench.errors import InputError, redact
from ecgbench.io import formats, remote
from ecgbench.report.claims import CLAIM_COLUMNS
from ecgbench.report.figures import Plot
from ecgbench.report.spec import Layout
from ecgbench.runner import planning
from ecgbench.runner.cells import Cell
from ecgbench.runner.config import Config
from ecgbench.runner.document import Document
from ecgbench.runner.names import check_name
from ecgbench.runner.roles import Methods
from ecgbench.runs.draft import Draft
from ecgbench.runs.run import Run, record_name
from ecgbench.schema import Location, Name

TITLES = {
    "duration_min": "Length (minutes)",
    "unreadable_min": "Unreadable (minutes)",
    "heart_rate": "Mean heart rate (a minute)",
    "beats": "Beats counted",
    **{f"beats_{name.lower()}": f"{title} ({name})" for name, title in CLASS_NAMES.items()},
    **{f"{name}_ms": f"Median {name.upper()} (ms)" for name in ("pr", "qrs", "qt")},
    "af_min": "Atrial fibrillation (minutes)",
    "longest_pause_s": "Longest pause (s)",
}
USUAL_LEADS = ["MLII", "II", "ECG", "0"]
ALIAS = "withheld-"  # opens the name that stands for an anonymous recording's


def _unit(spelling: object) -> object:
    return re.sub("[µμ]", "u", spelling.lower()) if isinstance(spelling, str) else spelling


class Analysis(Config):
    """Finds the beats, waves and rhythms of one recording."""

    methods: Methods = Field({"best": None}, max_length=1)
    """The denoiser."""
    detector: Name = "best"
    """The beat detector."""
    tables: list[Layout] = Field([Layout(rows=["metric"], columns=["method"])], min_length=1)
    """The tables to show."""
    recording: Location | None = None
    """A WFDB record or a CSV file. With neither this nor `url`, a synthetic recording is used."""
    url: Annotated[str, AfterValidator(remote.escape_secrets)] | None = None
    """The same, at an fsspec address."""
    fs: float | None = Field(None, ge=MIN_RATE, le=MAX_RATE)
    """The sampling rate in Hz, where the file does not give it."""
    lead: Name | None = None
    """A lead's name, or its position from 0. By default II, or else the first ECG lead, helped by
    a second one."""
    units: Annotated[Literal["mv", "uv", "v"] | None, BeforeValidator(_unit)] = None
    """The unit of the values, in place of what the file says."""
    encoding: str = "utf-8"
    """The encoding of a CSV file."""
    anonymous: bool = False
    """Keep the recording's name and place out of the run folder, as `--name` does."""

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
        is_withheld = self.recording and self.recording.name.startswith(ALIAS)
        if self.anonymous and not is_withheld and (path := self._path):
            # Only this user's cache knows which file the alias stands for.
            alias = f"{ALIAS}{uuid.uuid4().hex}"
            remote.private_folder(alias).mkdir(0o700, parents=True)
            (remote.private_folder(alias) / "path").write_text(str(path), "utf-8")
            config |= {"recording": alias, "url": None}
        return config

    @cached_property
    def _path(self) -> Path | None:
        if self.recording and self.recording.name.startswith(ALIAS):
            pointer = remote.private_folder(self.recording.name) / "path"
            if not pointer.exists():
                raise InputError("the recording's name was withheld; give --set recording=FILE")
            return Path(pointer.read_text("utf-8"))
        return remote.fetch_recording(self.url) if self.url else self.recording

    def _open(self) -> Record:
        if self._path is None:
            return open_record("synthetic", "synthetic1")
        leads = [self.lead] if self.lead else USUAL_LEADS
        record = open_file(self._path, leads, self.fs, self.units, self.encoding)
        return replace(record, title="the recording") if self.anonymous else record

    def cells(self) -> Iterator[Cell]:
        ((label, denoiser),) = DENOISERS.choose(self.methods).items()
        detector = DETECTORS.choose({self.detector: None}, "detector")[self.detector]
        first = self._open()
        leads = [first, second] if not self.lead and (second := first.second_lead()) else [first]
        arguments = {"leads": leads, "denoiser": denoiser, "detector": detector}
        yield Cell(tabulate, arguments, {"method": label, "recording": 1})

    def store(self, draft: Draft, tables: dict[str, pd.DataFrame]) -> None:
        draft.store(
            "samples.csv", tables.pop("samples", pd.DataFrame(columns=["method", "recording"]))
        )
        if not draft.manifest.failures:
            beats = tables.pop("beats").drop(columns=["method", "recording"])
            episodes = tables.pop("episodes").drop(columns=["method", "recording"])
            draft.store("episodes.csv", episodes)
            _store_beats(draft, beats, tables["reading"]["fs"].item())
        for name, table in tables.items():
            draft.store(f"details/{name}.csv", table)

    def judge(self, run: Run) -> dict[str, pd.DataFrame]:
        samples = run.samples
        measured = [name for name in TITLES if name in samples]
        metrics = samples.melt("method", measured, "metric").astype({"value": float})
        blanks = {"ci_low": np.nan, "ci_high": np.nan, "n": 1, "paper": np.nan}
        return {
            "metrics.csv": metrics.assign(**blanks, verdict=pd.Series(dtype="str")),
            "claims.csv": pd.DataFrame(columns=CLAIM_COLUMNS, dtype="str"),
        }

    def remarks(self, run: Run) -> list[str]:
        return [] if run.info.failures else notes_on(run)

    def figures(self, run: Run) -> Iterator[Plot]:
        return figures(run)


def _store_beats(draft: Draft, beats: pd.DataFrame, fs: float) -> None:
    points = beats.columns.drop(["time", "class"])
    draft.store("beats.csv", beats.astype(dict.fromkeys(points, "Int64")))
    # Only beats are marked. WFDB has no empty annotation file, so a noise mark stands in.
    samples, symbols = (beats["r"], beats["class"]) if len(beats) else ([0], ["~"])
    name, folder = record_name(draft.manifest.name), str(draft.folder)
    wfdb.wrann(name, "ann", np.array(samples, int), list(symbols), fs=fs, write_dir=folder)


def plan_analysis(
    recording: str, keys: dict[str, Any], name: str | None, settings: Sequence[str]
) -> planning.Plan:
    """The plan of `ecgbench analyze` for one recording. Keys that are None keep their defaults."""
    if is_url := remote.is_url(recording):
        recording = remote.escape_secrets(recording)
    stem = formats.stem(remote.file_name(recording) if is_url else Path(recording).name)
    folder = check_name(stem if name is None else name)
    data = {"kind": "analysis", "seed": 0, "title": "ECG report: a synthetic recording"}
    if recording != "demo" or Path("demo.hea").exists():
        data |= {"title": f"ECG report: {folder}"}
        data["url" if is_url else "recording"] = recording
    data |= {key: value for key, value in keys.items() if value is not None}
    document = Document.of(data, recording)
    config = planning.validate(document, Path.cwd(), {"analysis": Analysis}, settings)
    config.named(folder)
    return replace(planning.plan(folder, config), named=name is not None)
