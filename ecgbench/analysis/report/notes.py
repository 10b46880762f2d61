"""The sentences of a recording's report. The first is its answer."""

import pandas as pd

from ecgbench.analysis.elapsed import format_elapsed
from ecgbench.analysis.report import statements
from ecgbench.analysis.report.findings import (
    DESCRIPTIONS,
    LONG_INTERVALS,
    clock_of,
    headline,
    length,
    long_intervals,
    lower,
    time_of_day,
)
from ecgbench.analysis.severity import SERIOUS
from ecgbench.ecg.rhythm.kinds import KINDS
from ecgbench.runs.run import Run

# What `ecg/beat-classes-svdb` measures at our own detections. A test holds them to its run.
MEASURED = {"accuracy": 95.8, "f1_v": 0.93, "f1_s": 0.71}
LISTED_STRETCHES = 5
SLOWEST, FASTEST = 20, 300  # beats a minute
CAUTION = (
    "For research, not diagnosis: it can miss things and see things that are not there, so if"
    " you feel unwell, seek care whatever it says."
)
ACCURACY = (
    "On 26 Holter records that it was not trained on, it classes {accuracy}% of beats rightly,"
    " with an F1 of {f1_v:.2f} for V and {f1_s:.2f} for S."
)
NEEDS_TWELVE_LEADS = "infarction, ischaemia, hypertrophy, atrial flutter"
NEVER_SOUGHT = "whether an infarction is acute, pericarditis, Brugada's pattern"


def _found(run: Run, episodes: pd.DataFrame) -> str:
    """List the episodes, and the intervals that are findings."""
    long = long_intervals(run.samples.iloc[0].to_dict())
    measured = [f"{lower(own.title)} ({ms:.0f} ms)" for own, ms in long]
    return "; ".join(filter(None, [headline(episodes, clock_of(run) is not None), *measured]))


def _ectopic(summary: pd.Series) -> str:
    early = int(sum(summary.get(f"beats_{name}", 0) for name in ("s", "v", "ectopic")))
    return f"{early:,} ectopic beat{'s' if early > 1 else ''}" if early else ""


def _rhythm_answer(run: Run) -> str:
    """Sum up what one or two leads show."""
    reading, summary = run.detail("reading").iloc[0], run.samples.iloc[0]
    unreadable = 60 * summary["unreadable_min"]
    readable = 60 * summary["duration_min"] - unreadable
    if not reading.get("is_ecg", True):
        return "This is no ECG. It may be a pulse wave or another signal, so no beats were counted."
    if found := _found(run, run.table("episodes.csv")):
        return f"Found: {found}."
    if not summary["beats"]:
        return (
            "This recording is unreadable: no stretch of it shows a heart rhythm of"
            f" {SLOWEST} to {FASTEST} a minute. Noise or a wrong sampling rate can be the cause."
        )
    apart = f", apart from {_ectopic(summary)}" * bool(_ectopic(summary))
    where = (
        f"the {length(readable)} that could be read" if unreadable else f"these {length(readable)}"
    )
    other = f" The other {length(unreadable)} could not be judged." * bool(unreadable)
    return (
        f"None of the rhythms that were looked for showed in {where}{apart}.{other}"
        " That does not rule out heart disease. An infarction, for one, was not looked for."
    )


def _answer(run: Run) -> str:
    """Join what twelve leads and the rhythm show. A grave episode goes before all else."""
    episodes, summary = run.table("episodes.csv"), run.samples.iloc[0]
    if run.has("faults"):
        found = "; ".join(filter(None, [_found(run, episodes), _ectopic(summary)]))
        if not found and not summary["beats"]:
            return f"{statements.refusal(run)} {_rhythm_answer(run)}"
        parts = [statements.refusal(run), f"Found: {found}." * bool(found)]
    elif statements.is_diagnosed(run):
        counted = [_found(run, statements.without_repeats(run)), _ectopic(summary)]
        found = "; ".join(filter(None, counted))
        parts = [statements.headline(run), f"Found: {found}." * bool(found)]
    else:
        return _rhythm_answer(run)
    if episodes["kind"].isin(SERIOUS).any():
        parts.reverse()
    if statements.is_diagnosed(run):
        parts.append(statements.conclusion(run, has_findings=any(parts)))
    return " ".join(filter(None, parts))


def _scope(run: Run) -> str:
    """Say what was looked for, and what was not or could not be."""
    summary = run.samples.iloc[0]
    names = {f"episodes_{kind}": DESCRIPTIONS[kind].title for kind in KINDS if kind != "unreadable"}
    names |= {name: own.title for name, own in LONG_INTERVALS.items()}
    sought, others = (
        ", ".join(lower(title) for name, title in names.items() if (name in summary) == is_known)
        for is_known in (True, False)
    )
    unable = f" Could not be looked for here: {others}." * bool(others)
    if not summary["beats"] and not statements.is_diagnosed(run):
        return "With no readable beats, no heart disease could be looked for."
    if statements.is_diagnosed(run):
        sought = f"{NEEDS_TWELVE_LEADS}, conduction disturbances, ectopic beats, {sought}"
        unsought = f"{NEVER_SOUGHT}, or any disease that statements.csv does not list"
    else:
        sought = f"ectopic beats, {sought}"
        unsought = f"{NEEDS_TWELVE_LEADS} (these need twelve sound leads), or other heart disease"
    return f"Looked for: {sought}.{unable} Not looked for: {unsought}."


def _left_out(summary: pd.Series) -> str:
    """Say what was made of the faults in beats that came with no signal."""
    counts = {
        name: int(summary.get(f"beats_{name}", -1)) for name in ("ectopic", "missed", "extra")
    }
    found = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count >= 0)
    return (
        f"{summary['left_out']:.1f}% of the intervals were left out of the variability. Beats found"
        f" faulty by their timing: {found}. With no signal, a lost contact can look like a pause,"
        " and a blocked beat like a missed one."
    )


def notes_on(run: Run) -> list[str]:
    """Return the answer, any warnings, and what was read."""
    notes, reading, summary = [_answer(run)], run.detail("reading").iloc[0], run.samples.iloc[0]
    if run.has("file_notes"):
        notes += run.detail("file_notes")["note"].tolist()
    if "left_out" in summary:
        notes.append(_left_out(summary))
    if run.has("rates") and run.has("unreadable"):
        spans = [
            f"{format_elapsed(row.start)} to {format_elapsed(row.end)}"
            for row in run.detail("unreadable").itertuples()
        ]
        listed = ", ".join(spans[:LISTED_STRETCHES])
        if len(spans) > LISTED_STRETCHES:
            listed += f", and {len(spans) - LISTED_STRETCHES:,} more in episodes.csv"
        notes.append(f"Too noisy to judge or missing, and left out of the counts: {listed}.")
    if summary["beats"] and summary["unreadable_min"] > summary["duration_min"] / 2:
        notes.append(
            f"Most of it shows no heart rhythm of {SLOWEST} to {FASTEST} a minute. If noise is not"
            " the cause, check the sampling rate, and do not trust the rest."
        )
    if not SLOWEST <= summary.get("heart_rate", SLOWEST) <= FASTEST:
        notes.append(
            f"The mean rate is outside {SLOWEST} to {FASTEST} a minute, the range that classes and"
            " waves are built for. Trust only the beats' times, and check the sampling rate."
        )
    notes += [*statements.notes(run), _scope(run)]
    if (start := clock_of(run)) is not None:
        notes.append(
            "Times such as 0:01:30 are elapsed since the start of the file, which was at"
            f" {time_of_day(0, start)} by its clock."
        )
    if not reading.get("has_signal", True):
        return [*notes, f"Read from {reading['lead']}, with no ECG. {CAUTION}"]
    source = f"Read from {reading['lead']}, at {reading['fs']:.5g} Hz."
    return [*notes, f"{source} {CAUTION} {ACCURACY.format(**MEASURED)}"]
