"""The work of `ecgbench analyze`: a recording in, the files and tables of its run folder out."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ecgbench.analysis.annotation_file import annotation_bytes
from ecgbench.analysis.correction_file import CORRECTIONS, Corrections
from ecgbench.analysis.elapsed import format_elapsed
from ecgbench.analysis.reference import Reference, score_tables
from ecgbench.analysis.rhythm_tables import rhythm_tables
from ecgbench.analysis.series import BeatSeries
from ecgbench.analysis.severity import with_strips
from ecgbench.analysis.twelve_lead import with_twelve_leads
from ecgbench.datasets.lead_names import StandardLeads
from ecgbench.datasets.records import Record
from ecgbench.ecg.beats.classification import CLASSES
from ecgbench.ecg.delineation.waves import WAVE_POINTS
from ecgbench.ecg.pipeline.analysis import (
    MAX_QRS_HEIGHT,
    Analysis,
    analyze_source,
    check_millivolts,
)
from ecgbench.ecg.pipeline.chunks import SignalReader, Work
from ecgbench.ecg.pipeline.intervals import analyze_times
from ecgbench.ecg.pipeline.review import Review
from ecgbench.ecg.pipeline.steps import Steps
from ecgbench.ecg.pipeline.summary import extremes, median_if_most
from ecgbench.ecg.scoring import Labels, score
from ecgbench.ecg.scoring.marks import wfdb_marks
from ecgbench.ecg.signal.gaps import mark_gaps
from ecgbench.errors import InputError
from ecgbench.runner.execution import progress
from ecgbench.runner.execution.cells import Tables
from ecgbench.runner.plugins.methods import Method
from ecgbench.steps import as_denoiser, as_detector
from ecgbench.types import Floats

ANNOTATION_FILE = "marks.ann"  # until it gets the run's name, which no result depends on
STRIP_SECONDS = 4
FINDING_SECONDS = 8
LEAD_IN = 2  # s shown before a finding
STRIP_RATE = 500  # Hz at most; a faster recording is thinned
MIN_EXTREMES_MINUTES = 5  # a shorter recording gets no strips of its slowest and fastest


def _source(leads: list[Record]) -> SignalReader:
    fs, length = leads[0].fs, leads[0].length

    def read(first: int, stop: int) -> Floats:
        return np.array([lead.read(first / fs, stop / fs).values for lead in leads], float).T

    return SignalReader(read, length, fs)


def _drawn_millivolt(source: SignalReader, result: Analysis) -> float:
    """Return the counts to draw as 1 mV: the median QRS is then two large squares high."""
    if result.qrs_height > 0:
        return result.qrs_height
    opening = source.read(0, min(source.length, round(60 * source.fs)))[:, 0]
    spread = pd.Series(mark_gaps(opening, source.fs)).std()
    return spread if spread > 0 else 1


def _examples(result: Analysis) -> Iterator[tuple[str, float, float]]:
    """Yield the name, start and length of each strip.

    They show each finding's onset, the extremes of rate, the middle beat of each class, and the
    first unreadable stretch.
    """
    beats, episodes = result.beats, result.episodes
    for number, start in enumerate(with_strips(episodes)["start"], 1):
        yield f"finding-{number}", start - LEAD_IN, FINDING_SECONDS
    if result.summary["duration_min"] >= MIN_EXTREMES_MINUTES:
        for name, (_, time) in extremes(beats["time"].to_numpy(), result.rr).items():
            yield name, time - FINDING_SECONDS / 2, FINDING_SECONDS
    for name in CLASSES:
        if len(times := beats["time"].to_numpy()[beats["class"].to_numpy() == name]):
            yield name, times[len(times) // 2] - STRIP_SECONDS / 2, STRIP_SECONDS
    for start in episodes["start"][episodes["kind"] == "unreadable"][:1]:
        yield "unreadable", start, STRIP_SECONDS


def _strips(
    leads: list[Record], source: SignalReader, result: Analysis, scale: float
) -> pd.DataFrame:
    fs, step, strips = source.fs, int(np.ceil(source.fs / STRIP_RATE)), []
    peaks, classes = result.beats["r"].to_numpy(int), result.beats["class"].to_numpy()
    for name, start, seconds in _examples(result):
        first = max(0, min(round(start * fs), source.length - round(seconds * fs)))
        following = np.searchsorted(peaks, first)
        lead = leads[result.lead.take(following, mode="clip") if len(peaks) else 0]
        values = mark_gaps(lead.read(first / fs, first / fs + seconds).values, fs, holds=False)
        mv = pd.Series(values[::step] / scale)
        mv = (mv - mv.median()).clip(-MAX_QRS_HEIGHT, MAX_QRS_HEIGHT).round(4)
        inside = (peaks >= first) & (peaks < first + step * len(mv))
        marks = np.full(len(mv), "", object)
        marks[(peaks[inside] - first) // step] = classes[inside]
        time = ((first + step * np.arange(len(mv))) / fs).round(4)
        strips.append(pd.DataFrame({"example": name, "time": time, "mv": mv, "mark": marks}))
    return pd.concat(strips) if strips else pd.DataFrame(columns=["example", "time", "mv", "mark"])


def _median_beat(result: Analysis, fs: float, scale: float) -> dict[str, Any]:
    normal, time = result.beats[result.beats["class"] == "N"], result.median_beat.index.to_numpy()
    marks, peaks = np.full(len(time), "", object), normal["r"].to_numpy(float)
    for name in WAVE_POINTS:
        offsets = normal[name].to_numpy(float, na_value=np.nan) - peaks
        if (offset := median_if_most(offsets)) is not None:
            marks[np.abs(time - offset / fs).argmin()] = name
    return {
        "time": time.round(4),
        "mv": (result.median_beat.to_numpy() / scale).round(4),
        "mark": marks,
    }


def _corrected(review: Review, beats: pd.DataFrame) -> str:
    """Say what a reviewer has corrected, and where, if some of the beats are the detector's."""
    parts, samples = [], review.samples
    if len(samples) and beats["r"].isin(samples).all():
        parts.append("corrected beats")
    elif len(samples) > 1 and np.any(np.diff(review.cleared) >= np.ptp(samples)):
        first, last = map(format_elapsed, samples[[0, -1]] / review.fs)
        parts.append(f"corrected beats from {first} to {last} and detected ones elsewhere")
    elif len(samples) or len(review.cleared):
        parts.append("some beats corrected")
    if review.episodes:
        parts.append("corrected episodes")
    return ", and ".join(parts) or "detected beats, as the corrections hold none"


def _clock(start_time: float | None) -> dict[str, float]:
    return {} if start_time is None else {"clock": start_time}


def tabulate(
    leads: list[Record],
    denoiser: Method,
    detector: Method,
    span: tuple[float, float | None],
    corrections: Corrections | None,
    reference: Reference | None,
    window: float,
    is_dated: bool,
    standard: StandardLeads | None,
    is_lead_chosen: bool,
) -> Tables:
    """Analyse a span of seconds, and return all that its run folder is made from.

    Unless it `is_dated`, they hold neither the file's time of day nor its own notes.
    """
    leads = [lead for lead in leads if lead.length == leads[0].length]
    recording, source = leads[0], _source(leads)
    fs, in_mv = source.fs, recording.lead.unit != "counts"
    start_time = recording.clock() if is_dated else None
    review = corrections.review if corrections else None
    truth = reference.read(fs) if reference else Labels()
    steps = Steps(as_denoiser(denoiser), as_detector(detector))
    work = Work(progress.JOBS.get(), progress.report)
    try:
        result = analyze_source(source, (span[0], span[1] or np.inf), steps, review, work)
        if in_mv:
            check_millivolts(
                result, "give the unit of its values with --units (mV, uV, V or counts)"
            )
    except InputError as error:
        raise InputError(f"{recording.title}: {error}") from None
    beats, scale = result.beats, 1 if in_mv else _drawn_millivolt(source, result)
    reading = ", with ".join(lead.reading() for lead in leads)
    if result.lead.any():
        reading += f" in its place for {result.lead.mean():.0%} of the beats"
    if review:
        reading += f", with {_corrected(review, beats)}"
    end = span[0] + 60 * result.summary["duration_min"]
    marks = wfdb_marks(beats, result.episodes, fs, (span[0], end))
    tables: dict[str, Any] = {
        "strips": _strips(leads, source, result, scale),
        "reading": [
            {"lead": reading, "fs": fs, "is_ecg": result.is_ecg, "in_mv": in_mv, "start": span[0]}
            | _clock(start_time)
        ],
        "beats.csv": beats.to_csv(index=False, lineterminator="\n").encode(),
        ANNOTATION_FILE: annotation_bytes(marks, fs),
    }
    if corrections:
        tables[CORRECTIONS] = corrections.content
    if reference:
        found = Labels.from_analysis(beats, result.episodes, fs)
        scores = score(truth, found, fs, (span[0], end), reference.learning_period)
        tables |= score_tables(scores, truth, fs)
    if file_notes := recording.notes():
        tables["file_notes"] = {"note": file_notes}
    notes = recording.annotations() if is_dated else []
    if notes := [
        note for note in notes if span[0] <= note.time + note.seconds and note.time <= end
    ]:
        tables["annotations"] = pd.DataFrame(notes)
    if len(result.median_beat) and (beats["class"] == "N").any():
        tables["median_beat"] = _median_beat(result, fs, scale)
    tables |= rhythm_tables(result, span[0], start_time, window)
    return (
        with_twelve_leads(tables, standard, (span[0], end), is_lead_chosen) if standard else tables
    )


def tabulate_series(series: BeatSeries, span: tuple[float, float | None], window: float) -> Tables:
    """Do as `tabulate` does, for beats that come with no signal."""
    try:
        result = analyze_times(
            series.times, series.classes, series.gaps, (span[0], span[1] or np.inf)
        )
    except InputError as error:
        raise InputError(f"{series.title}: {error}") from None
    beats, fs = result.beats, series.fs
    start, end = beats["time"].iloc[[0, -1]]
    marks = wfdb_marks(
        beats.assign(r=(beats["time"] * fs).round()), result.episodes, fs, (start, end)
    )
    reading = {"lead": series.description, "has_signal": False, "start": start}
    tables: dict[str, Any] = {
        "reading": [reading | _clock(series.clock)],
        "beats.csv": beats.to_csv(index=False, lineterminator="\n").encode(),
        ANNOTATION_FILE: annotation_bytes(marks, fs),
    }
    if series.notes:
        tables["file_notes"] = {"note": series.notes}
    return tables | rhythm_tables(result, start, series.clock, window)
