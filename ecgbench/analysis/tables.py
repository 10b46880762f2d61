"""The one cell of `ecgbench analyze`: a recording in, the tables of its run folder out."""

from typing import Any

import numpy as np
import pandas as pd

from ecgbench.analysis.findings import with_strips
from ecgbench.analysis.steps import as_denoiser, as_detector
from ecgbench.datasets.records import Record
from ecgbench.ecg.classification import CLASSES
from ecgbench.ecg.pipeline import MAX_MEDIAN_BEATS, MAX_QRS_HEIGHT, Analysis, UnitError, analyze
from ecgbench.ecg.preprocessing import check_rate, windows
from ecgbench.ecg.waves import WAVE_POINTS
from ecgbench.errors import InputError
from ecgbench.runner.cells import Tables
from ecgbench.runner.methods import Method
from ecgbench.types import Floats

STRIP_SECONDS = 4
FINDING_SECONDS = 8
LEAD_IN = 2  # s shown before a finding
RATE_POINTS = 720  # in the plot of heart rate, at most
RATE_STEP = 10  # s that each of them averages, where the recording's length allows
MEDIAN_BEAT = (-0.36, 0.64)  # s around the main peak


def _strip(
    name: str, signal: Floats, fs: float, span: tuple[float, float], beats: pd.DataFrame
) -> pd.DataFrame:
    """`span` is the start and the length in s. It moves to lie inside the recording."""
    width = round(span[1] * fs)
    first = max(0, min(round(span[0] * fs), len(signal) - width))
    shown = np.arange(first, min(first + width, len(signal)))
    mv = pd.Series(signal[shown])
    mv = (mv - mv.median()).clip(-MAX_QRS_HEIGHT, MAX_QRS_HEIGHT).round(4)
    marks = beats.set_index("r")["class"].reindex(shown).fillna("").to_numpy()
    return pd.DataFrame({"example": name, "time": (shown / fs).round(4), "mv": mv, "mark": marks})


def _strips(raw: Floats, fs: float, result: Analysis) -> pd.DataFrame:
    """The onset of each finding and the first unreadable stretch as they were recorded, and the
    middle beat of each class."""
    beats, episodes = result.beats, result.episodes
    strips = [
        _strip(f"finding-{number}", raw, fs, (start - LEAD_IN, FINDING_SECONDS), beats)
        for number, start in enumerate(with_strips(episodes)["start"], 1)
    ]
    for name in CLASSES:
        if len(times := beats["time"][beats["class"] == name]):
            start = times.iloc[len(times) // 2] - STRIP_SECONDS / 2
            strips.append(_strip(name, result.denoised, fs, (start, STRIP_SECONDS), beats))
    for start in episodes["start"][episodes["kind"] == "unreadable"][:1]:
        strips.append(_strip("unreadable", raw, fs, (start, STRIP_SECONDS), beats))
    return pd.concat(strips)


def _median_beat(denoised: Floats, fs: float, normal: pd.DataFrame) -> dict[str, Any]:
    offsets = np.arange(*(round(seconds * fs) for seconds in MEDIAN_BEAT))
    places = normal[list(WAVE_POINTS)].astype(float).sub(normal["r"].astype(float), axis=0)
    usual = places.median()[places.count() >= len(normal) / 2].round()
    marks = np.select([offsets == usual.get(name) for name in WAVE_POINTS], WAVE_POINTS, "")
    peaks = normal["r"].to_numpy(int)[:: 1 + len(normal) // MAX_MEDIAN_BEATS]
    mv = np.median(np.nan_to_num(windows(denoised, peaks, offsets)), axis=0)
    return {"time": (offsets / fs).round(4), "mv": mv.round(4), "mark": marks}


def _rates(result: Analysis, seconds: float) -> dict[str, Floats]:
    """The mean rate in steps of time, NaN where nothing could be read."""
    step = max(seconds / RATE_POINTS, min(RATE_STEP, seconds / 10))
    means = pd.Series(result.rr).groupby((result.beats["time"] // step).astype(int)).mean()
    means = means.reindex(range(int(seconds // step) + 1))
    return {
        "time": ((means.index + 0.5) * step).to_numpy().round(2),
        "bpm": (60 / means).to_numpy().round(1),
    }


def tabulate(leads: list[Record], denoiser: Method, detector: Method) -> Tables:
    recording = leads[0]
    raw, fs = recording.read()
    others = [
        signal.values for lead in leads[1:] if len((signal := lead.read()).values) == len(raw)
    ]
    try:
        check_rate(fs)
    except InputError as error:
        raise InputError(f"{recording.title}: {error}") from None
    try:
        result = analyze(
            np.array([raw, *others]).T, fs, as_denoiser(denoiser), as_detector(detector)
        )
    except UnitError as error:
        remedy = "give the unit of its values with --units (mV, uV or V)"
        raise InputError(f"{recording.title}: {error}; {remedy}") from None
    beats = result.beats
    reading = ", with ".join(lead.reading() for lead in leads[: 1 + len(others)])
    tables: dict[str, Any] = {
        "samples": [result.summary],
        "strips": _strips(raw, fs, result),
        "reading": [{"lead": reading, "fs": fs, "is_ecg": result.is_ecg}],
        "episodes": result.episodes,
        "beats": beats.astype(dict.fromkeys(beats.columns.drop(["time", "class"]), float)),
    }
    if len(unreadable := result.episodes[result.episodes["kind"] == "unreadable"]):
        tables["unreadable"] = unreadable[["start", "end"]].round(2)
    if len(beats):
        tables["rates"] = _rates(result, len(raw) / fs)
    if len(normal := beats[beats["class"] == "N"]):
        tables["median_beat"] = _median_beat(result.denoised, fs, normal)
    return tables
