"""Denoisers under recorded baseline wander, muscle noise and electrode motion."""

import numpy as np

from ecgbench.analysis.steps import apply_denoiser
from ecgbench.datasets.annotations import AAMI, beats_of
from ecgbench.datasets.records import Record
from ecgbench.ecg import detect_beats
from ecgbench.ecg.matching import match_beats
from ecgbench.papers.common.signals import reference, snr_db
from ecgbench.papers.ecg.noise import with_noise
from ecgbench.runner.cells import Tables, stream
from ecgbench.runner.methods import Method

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
    beats = places[inside]
    ectopic_beats = places[inside & [AAMI.get(s, "N") != "N" for s in annotated.symbols]]
    ectopic = np.unique(
        (ectopic_beats[:, None] + np.arange(*np.multiply(ECTOPIC_WINDOW, fs).astype(int))).clip(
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
        tp = np.sum(match_beats(beats, found, fs) >= 0)
        row = {
            "noise": kind,
            "input_snr_db": level,
            "tp": tp,
            "fp": len(found) - tp,
            "fn": len(beats) - tp,
        }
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
        0,
        (ectopic_beats[len(ectopic_beats) // 2] if len(ectopic_beats) else len(clean) // 2)
        - round(STRIP_SECONDS * fs / 2),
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
