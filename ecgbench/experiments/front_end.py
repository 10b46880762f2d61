"""What a denoiser does for the spline-wavelet delineator (identity paper, Figures 7 to 9)."""

from collections.abc import Iterator

import numpy as np

from ecgbench.datasets.records import Record
from ecgbench.ecg import delineate
from ecgbench.ecg.matching import TOLERANCE
from ecgbench.experiments._recordings import (
    COLOURS,
    DENOISERS,
    OnRecordings,
    apply_denoiser,
    refuse_seen,
    snr_db,
)
from ecgbench.experiments.delineation import SCORED, annotated_part, point_errors
from ecgbench.experiments.sine_denoising import SINES, Sine, reference, with_sines
from ecgbench.report.figures import Plot, scores
from ecgbench.report.statistics import mean
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell, Tables
from ecgbench.runner.methods import Method

WAVES = ("qrs", "p", "t")


def score(record: Record, method: Method, sines: list[Sine], seed: int) -> Tables:
    signal, truth = annotated_part(record)
    clean = reference(signal, record)
    row = {
        "snr_db": snr_db(
            clean, apply_denoiser(method, with_sines(clean, record, sines, seed), record.fs)
        )
    }
    denoised = apply_denoiser(method, with_sines(signal, record, sines, seed), record.fs)
    found = delineate(denoised, record.fs, "wavelet")
    for wave in WAVES:
        points = [point for point in SCORED if point.startswith(wave)]
        errors = np.concatenate([point_errors(truth, found, p, record.fs) for p in points])
        if len(errors):
            row[f"{wave}_error_ms"] = np.nan_to_num(np.abs(errors), nan=1000 * TOLERANCE).mean()
    return {"samples": [row]}


class Config(OnRecordings):
    """Sines are added, a denoiser runs, and the paper's delineator is scored on what is left."""

    metrics = [
        mean("snr_db", "SNR (dB)", "higher"),
        *(mean(f"{wave}_error_ms", f"{wave.upper()} error (ms)", "lower") for wave in WAVES),
    ]

    sines: list[Sine] = SINES
    """The interference."""

    def axes(self) -> list[str]:
        return ["method"]

    def cells(self) -> Iterator[Cell]:
        methods = DENOISERS.choose(self.methods)
        records = self.dataset.open("q1c")
        for method in methods.values():
            refuse_seen(method, "denoiser", records)
        for record in records:
            for label, method in methods.items():
                arguments = {
                    "record": record,
                    "method": method,
                    "sines": self.sines,
                    "seed": self.seed,
                }
                yield Cell(score, arguments, {"method": label, "record": record.name})

    def figures(self, run: Run) -> Iterator[Plot]:
        yield scores(run, [metric.name for metric in self.metrics], COLOURS)
