"""Denoisers on records with sines added (identity paper, Table 2)."""

from collections.abc import Iterator

import numpy as np
from pydantic import Field

from ecgbench.datasets.records import Record
from ecgbench.ecg.signals import band_pass, bridged
from ecgbench.errors import InputError
from ecgbench.experiments._recordings import (
    COLOURS,
    DENOISERS,
    OnRecordings,
    apply_denoiser,
    refuse_seen,
    snr_db,
)
from ecgbench.report import text
from ecgbench.report.figures import GREY, INK, Plot, colour, legend_above, panels, scores
from ecgbench.report.statistics import mean
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell, Tables, stream
from ecgbench.runner.methods import Method
from ecgbench.schema import Section
from ecgbench.types import Floats, Positive

STRIP_SECONDS = 4
CLEAN_BAND = (1, 40)  # Hz; the paper counts everything under 1 Hz as wander


class Sine(Section):
    hz: Positive
    """Its frequency."""
    mv: Positive
    """Its amplitude."""


SINES = [Sine(hz=0.3, mv=0.2), Sine(hz=50, mv=0.05)]


def reference(signal: Floats, record: Record, band: tuple[float, float] = CLEAN_BAND) -> Floats:
    """The signal band-passed, to stand for a clean one."""
    values, _ = bridged(signal, record.fs)
    if not np.ptp(values):
        raise InputError(f"record {record.title} is flat, so it has no SNR; leave it out")
    return band_pass(values, record.fs, *band)


def with_sines(signal: Floats, record: Record, sines: list[Sine], seed: int) -> Floats:
    turns, rng = np.arange(len(signal)) / record.fs, stream(seed, record.name)
    return signal + sum(s.mv * np.sin(2 * np.pi * (s.hz * turns + rng.random())) for s in sines)


def score(
    record: Record, method: Method, sines: list[Sine], seconds: float | None, seed: int
) -> Tables:
    clean = reference(record.read(0, seconds).values, record)
    time, noisy = np.arange(len(clean)) / record.fs, with_sines(clean, record, sines, seed)
    denoised = apply_denoiser(method, noisy, record.fs)
    rmse = np.sqrt(np.mean((denoised - clean) ** 2))
    shown = np.flatnonzero(np.abs(time - time.mean()) < STRIP_SECONDS / 2)
    strip = {"time": time, "clean": clean, "noisy": noisy, "denoised": denoised}
    return {
        "samples": [{"snr_db": snr_db(clean, denoised), "rmse": rmse}],
        "strips": {name: values[shown].round(4) for name, values in strip.items()},
    }


def strips_plot(run: Run, condition: str = "") -> Plot:
    strips = run.detail("strips").groupby("method", sort=False)
    figure, rows = panels(len(strips) + 1, 1, 1.1 * len(strips) + 1.6, sharex=True, sharey=True)
    for axes, (method, strip) in zip(rows[1:], strips, strict=True):
        axes.plot(strip["time"], strip["clean"], color=GREY, lw=0.8, label="clean reference")
        axes.plot(strip["time"], strip["denoised"], color=colour(method, COLOURS), lw=0.9)
        axes.set_title(f"after {text.plot(method)}", loc="left")
    rows[0].plot(strip["time"], strip["noisy"], color=INK, lw=0.7)
    rows[0].set_title("before", loc="left")
    rows[-1].set_xlabel("Time (s)")
    figure.supylabel("mV", size=9)
    legend_above(figure)
    return Plot(
        "strips",
        f"Record {strip['record'].iloc[0]} before and after each method{condition}.",
        figure,
    )


class Config(OnRecordings):
    """Denoisers on band-passed records (1 to 40 Hz) with sines of random phase added."""

    metrics = [mean("snr_db", "SNR (dB)", "higher"), mean("rmse", "RMSE (mV)", "lower")]

    sines: list[Sine] = SINES
    """The interference."""
    seconds: float | None = Field(None, ge=1, le=1e7)
    """How much of each record to use; all of it by default."""

    def axes(self) -> list[str]:
        return ["method"]

    def cells(self) -> Iterator[Cell]:
        methods = DENOISERS.choose(self.methods)
        records = self.dataset.open()
        for method in methods.values():
            refuse_seen(method, "denoiser", records)
        shared = {"sines": self.sines, "seconds": self.seconds, "seed": self.seed}
        for i, record in enumerate(records):
            for label, method in methods.items():
                arguments = {"record": record, "method": method, **shared}
                labels = {"method": label, "record": record.name}
                yield Cell(score, arguments, labels, details=i == 0)

    def figures(self, run: Run) -> Iterator[Plot]:
        yield strips_plot(run)
        yield scores(run, ["snr_db", "rmse"], COLOURS)
