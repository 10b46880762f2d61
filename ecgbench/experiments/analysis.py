"""One recording, analysed: the kind behind `ecgbench analyze`."""

import hashlib
import re
import uuid
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
import wfdb
from pydantic import BeforeValidator, Field

from ecgbench import storage
from ecgbench.datasets.records import open_record, signal_files
from ecgbench.datasets.subjects import TABLE_SUFFIXES, Recording, open_recording
from ecgbench.ecg.signals import MAX_RATE, MIN_RATE
from ecgbench.errors import InputError, redact
from ecgbench.experiments import _analysis_figures
from ecgbench.experiments._analysis_figures import CLASS_NAMES, clock
from ecgbench.experiments._analysis_pipeline import analyse
from ecgbench.experiments._recordings import DENOISERS, DETECTORS
from ecgbench.report.figures import Plot
from ecgbench.report.spec import Layout
from ecgbench.report.statistics import mean
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell
from ecgbench.runner.experiment import Experiment, Location
from ecgbench.runner.methods import Methods
from ecgbench.schema import Name

# What `ecg/beat-classes` measures at our own detections. A test holds them to its committed run.
MEASURED = {"accuracy": 97.4, "f1_v": 0.96, "f1_s": 0.81, "f1_f": 0.16}
USUAL_LEADS = ["MLII", "II", "ECG", "0"]
LISTED_STRETCHES = 10
ALIAS = "withheld-"


def _unit(spelling: object) -> object:
    return re.sub("[µμ]", "u", spelling.lower()) if isinstance(spelling, str) else spelling


class Config(Experiment):
    """Denoises one recording, and finds, delineates and classifies its beats."""

    template = "analysis.html"
    metrics = [
        mean("duration_min", "Length (minutes)", "higher"),
        mean("unreadable_min", "Unreadable (minutes)", "lower"),
        mean("heart_rate", "Mean heart rate (a minute)", "lower"),
        mean("beats", "Beats counted", "higher"),
        *(
            mean(f"beats_{name.lower()}", f"{title} ({name})", "higher")
            for name, title in CLASS_NAMES.items()
        ),
        *(
            mean(f"{name}_ms", f"Median {name.upper()} (ms)", "lower")
            for name in ("pr", "qrs", "qt")
        ),
    ]

    methods: Methods = Field({"best": None}, max_length=1)
    """The denoiser."""
    detector: Name = "best"
    """The beat detector."""
    tables: list[Layout] = Field([Layout(rows=["metric"], columns=["method"])], min_length=1)
    """The tables to show."""
    recording: Location | None = None
    """A WFDB record or a CSV file. With neither this nor `url`, a synthetic recording is used."""
    url: str | None = None
    """The same, at an fsspec address."""
    fs: float | None = Field(None, ge=MIN_RATE, le=MAX_RATE)
    """The sampling rate in Hz, where the file does not give it."""
    lead: Name | None = None
    """A lead's name, or its position from 0. By default II, or else the first ECG lead."""
    units: Annotated[Literal["mv", "uv", "v"] | None, BeforeValidator(_unit)] = None
    """The unit of the values, in place of what the file says."""
    encoding: str = "utf-8"
    """The encoding of a CSV file."""
    anonymous: bool = False
    """Keep the recording's name and place out of the run folder, as `--name` does."""

    def unit(self) -> str:
        return "recording"

    def axes(self) -> list[str]:
        return ["method"]

    def origin(self) -> str | None:
        place = re.sub(r"\.(hea|dat)$", "", redact(str(self.url or self.recording)))
        return None if self.anonymous else hashlib.sha256(place.encode()).hexdigest()

    def resolved(self, folder: Path, files: dict[str, Path]) -> dict[str, Any]:
        config = super().resolved(folder, files)
        if self.anonymous and (path := self._path):
            # Only this user's cache knows which file the alias stands for.
            alias = f"{ALIAS}{uuid.uuid4().hex}"
            storage.private_folder(alias).mkdir(0o700, parents=True)
            (storage.private_folder(alias) / "path").write_text(str(path), "utf-8")
            config |= {"recording": alias, "url": None}
        return config

    @cached_property
    def _path(self) -> Path | None:
        if self.recording and self.recording.name.startswith(ALIAS):
            pointer = storage.private_folder(self.recording.name) / "path"
            if not pointer.exists():
                raise InputError("the recording's name was withheld; give --set recording=FILE")
            return Path(pointer.read_text("utf-8"))
        if not self.url:
            return self.recording
        name = storage.file_name(self.url)
        if not name.lower().endswith(TABLE_SUFFIXES):
            name = re.sub(r"\.(hea|dat)$", "", name) + ".hea"
        path = storage.download(self.url, [name]) / name
        if path.suffix == ".hea":
            storage.download(self.url, signal_files(path.with_suffix("")))
        return path

    def _open(self) -> Recording:
        if (path := self._path) is None:
            return open_record("synthetic", "synthetic1")
        return open_recording(
            path, [self.lead] if self.lead else USUAL_LEADS, self.fs, self.units, self.encoding
        )

    def cells(self) -> Iterator[Cell]:
        ((label, denoiser),) = DENOISERS.choose(self.methods).items()
        detector = DETECTORS.choose({self.detector: None}, "detector")[self.detector]
        arguments = {"recording": self._open(), "denoiser": denoiser, "detector": detector}
        yield Cell(analyse, arguments, {"method": label, "recording": 1})

    def export(self, run: Run, tables: dict[str, pd.DataFrame]) -> None:
        beats = tables.pop("beats").drop(columns=["method", "recording"])
        run.store("beats.csv", beats.astype(dict.fromkeys(beats.columns[:-2], "Int64")))
        fs = tables["reading"]["fs"].item()
        name = re.sub(r"[^A-Za-z0-9_-]", "_", run.folder.parent.name)
        # Only beats are marked. WFDB has no empty annotation file, so a noise mark stands in.
        samples, symbols = (beats["r"], beats["class"]) if len(beats) else ([0], ["~"])
        wfdb.wrann(
            name, "ann", np.array(samples, int), list(symbols), fs=fs, write_dir=str(run.folder)
        )

    def remarks(self, run: Run) -> list[str]:
        if run.manifest["failures"]:
            return []
        notes, reading = [], run.detail("reading").iloc[0]
        if not run.has("rates"):
            notes.append("This recording is unreadable: no stretch of it shows a heart rhythm.")
        elif run.has("unreadable"):
            spans = [
                f"{clock(row.start)} to {clock(row.end)}"
                for row in run.detail("unreadable").itertuples()
            ]
            listed = ", ".join(spans[:LISTED_STRETCHES])
            if len(spans) > LISTED_STRETCHES:
                listed += f", and {len(spans) - LISTED_STRETCHES:,} more in details/unreadable.csv"
            notes.append(f"Too noisy to judge, and left out of the counts: {listed}.")
        accuracy = (
            "For research, not diagnosis. On 22 MIT-BIH records that it was not trained on, the"
            " classifier is right for {accuracy}% of beats, with an F1 score of {f1_v} for V,"
            " {f1_s} for S and {f1_f} for F. It was not trained on paced beats, and calls beats"
            " in atrial fibrillation or bundle branch block normal."
        )
        source = f"Read from {reading['lead']}, at {reading['fs']:.5g} Hz. "
        return [*notes, source + accuracy.format(**MEASURED)]

    def figures(self, run: Run) -> Iterator[Plot]:
        return _analysis_figures.figures(run)
