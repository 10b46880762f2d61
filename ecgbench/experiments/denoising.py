"""Denoisers under recorded baseline wander, muscle noise and electrode motion."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import Field

from ecgbench.datasets.annotations import AAMI, beats_of
from ecgbench.datasets.records import Record
from ecgbench.ecg import detect_beats
from ecgbench.ecg.matching import match_beats
from ecgbench.experiments._noise import Noise, Source, noise_records, with_noise
from ecgbench.experiments._recordings import (
    COLOURS,
    DENOISERS,
    OnRecordings,
    apply_denoiser,
    refuse_seen,
    snr_db,
)
from ecgbench.experiments.sine_denoising import reference, strips_plot
from ecgbench.report.figures import Plot, curves, legend_above, panels
from ecgbench.report.statistics import mean, pooled
from ecgbench.report.stored import Run
from ecgbench.report.verdicts import select
from ecgbench.runner.cells import Cell, Tables, stream
from ecgbench.runner.methods import Method
from ecgbench.schema import Name, Several
from ecgbench.types import Seconds

CLEAN_BAND = (0.5, 40)  # Hz
ECTOPIC_WINDOW = (-0.2, 0.35)  # s around a beat
STRIP_SECONDS = 6


def score(
    record: Record,
    method: Method,
    sources: list[Record],
    conditions: list[tuple[str, float]],
    span: tuple[float, float],
    seed: int,
) -> Tables:
    fs, annotated = record.fs, beats_of(record)
    clean = reference(record.read(*span).values, record, CLEAN_BAND)
    places = annotated.samples - round(span[0] * fs)
    inside = (places >= 0) & (places < len(clean))
    beats, odd = (
        places[inside],
        places[inside & [AAMI.get(s, "N") != "N" for s in annotated.symbols]],
    )
    ectopic = np.unique(
        (odd[:, None] + np.arange(*np.multiply(ECTOPIC_WINDOW, fs).astype(int))).clip(
            0, len(clean) - 1
        )
    )

    rows = []
    for kind, level in [("none", np.inf), *conditions]:
        noisy = (
            clean
            if kind == "none"
            else with_noise(clean, fs, sources, kind, level, stream(seed, record.name, kind))
        )
        denoised = apply_denoiser(method, noisy, fs)
        found = detect_beats(denoised, fs)
        row = {"noise": kind, "input_snr_db": level, "marks": len(beats) + len(found)}
        row["agreeing"] = 2 * np.sum(match_beats(beats, found, fs) >= 0)
        if kind == "none":
            row["clean_snr_db"] = min(snr_db(clean, denoised), 100)
        else:
            row["gain_db"] = snr_db(clean, denoised) - snr_db(clean, noisy)
            if len(ectopic):
                row["ectopic_gain_db"] = snr_db(clean[ectopic], denoised[ectopic]) - snr_db(
                    clean[ectopic], noisy[ectopic]
                )
        rows.append(row)

    first = max(
        0, (odd[len(odd) // 2] if len(odd) else len(clean) // 2) - round(STRIP_SECONDS * fs / 2)
    )
    strip = {
        "time": span[0] + np.arange(len(clean)) / fs,
        "clean": clean,
        "noisy": noisy,
        "denoised": denoised,
    }
    shown = {
        name: values[first : first + round(STRIP_SECONDS * fs)].round(4)
        for name, values in strip.items()
    }
    return {"samples": rows, "strips": shown}


class Config(OnRecordings):
    """Noise is added to band-passed records (0.5 to 40 Hz). A clean signal is scored too."""

    metrics = [
        mean("gain_db", "SNR gained (dB)", "higher"),
        mean("ectopic_gain_db", "Gained on ectopic beats (dB)", "higher"),
        mean("clean_snr_db", "SNR left to a clean signal (dB)", "higher"),
        pooled("detection_f1", "Beat detection F1", "agreeing", "marks", scale=1),
    ]

    noises: Several[Noise] = ["bw", "ma", "em", "mixed"]
    """An axis, `noise`."""
    levels: Several[Annotated[float, Field(ge=-30, le=60)]] = [12, 6, 0]
    """An axis, `input_snr_db`. The strips show the last noise at the last level."""
    start: Seconds = 0
    """The second at which each record's stretch begins."""
    seconds: float = Field(120, ge=5, le=1e7)
    """Its length."""
    strip_record: Name | None = None
    """The record to draw; the first by default."""
    noise_source: Source = "nstdb"
    """Where the noise comes from."""

    def datasets(self) -> list[str]:
        return [*super().datasets(), self.noise_source]

    def axes(self) -> list[str]:
        return ["method", "noise", "input_snr_db"]

    def cells(self) -> Iterator[Cell]:
        methods, records = DENOISERS.choose(self.methods), self.dataset.open("atr")
        for method in methods.values():
            refuse_seen(method, "denoiser", records)
        shared = {
            "sources": noise_records(self.noise_source),
            "conditions": list(product(self.noises, self.levels)),
            "span": (self.start, self.start + self.seconds),
            "seed": self.seed,
        }
        drawn = next((record for record in records if record.name == self.strip_record), records[0])
        for record, (label, method) in product(records, methods.items()):
            labels = {"method": label, "record": record.name}
            yield Cell(
                score, shared | {"record": record, "method": method}, labels, record is drawn
            )

    def figures(self, run: Run) -> Iterator[Plot]:
        figure, grid = panels(2, len(self.noises), 5, sharex=True, sharey=True)
        for axes, (metric, noise) in zip(grid, product(self.metrics[:2], self.noises), strict=True):
            rows = select(run.metrics, {"metric": metric.name, "noise": noise})
            curves(axes, rows.drop(columns="ci_low"), "input_snr_db", COLOURS, marker="o")
            axes.set(title=noise, xlabel="SNR in (dB)", ylabel=metric.title, xticks=self.levels)
            axes.label_outer()
        legend_above(figure, columns=5)
        yield Plot("gains", "The mean SNR gained under each noise.", figure)
        yield strips_plot(run, f", under {self.noises[-1]} noise at {self.levels[-1]:g} dB")
