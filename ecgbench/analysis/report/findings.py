"""Episodes in words that a person at home can follow."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from ecgbench.analysis.elapsed import format_elapsed
from ecgbench.analysis.severity import WIDE_QRS, by_severity
from ecgbench.runs.run import Run


class Description(NamedTuple):
    title: str
    meaning: str


class LongInterval(NamedTuple):
    title: str
    meaning: str
    least: int  # the whole ms from which it is a finding
    normal_percent: tuple[float, float]  # of normal ECGs that have it, in lead II and in all leads

    def holds(self, ms: float) -> bool:
        return ms >= self.least - 0.5

    def explained(self, is_over_all_leads: bool) -> str:
        share = self.normal_percent[is_over_all_leads]
        return f"{self.meaning} {share:g}% of normal ECGs get this finding too."


DESCRIPTIONS = {
    "vf": Description(
        "Ventricular flutter or fibrillation",
        "The main chambers quiver and pump no blood. In a person who has collapsed, that is an"
        " emergency. In one who felt well, it is almost surely movement or a loose electrode.",
    ),
    "pause": Description("Pause", "No heartbeat was seen. A loose electrode can look the same."),
    "vt": Description(
        "Ventricular tachycardia", "Three or more fast beats in a row from the main chambers."
    ),
    "av_block": Description(
        "Heart block",
        "Some beats of the upper chambers do not reach the main chambers: second- or third-degree"
        " atrioventricular (AV) block. A doctor should see it.",
    ),
    "af": Description(
        "Atrial fibrillation", "The upper chambers quiver, and the pulse is irregular."
    ),
    "svt": Description(
        "Supraventricular tachycardia",
        "Three or more fast, early beats in a row from the upper chambers.",
    ),
    "bradycardia": Description(
        "Slow heart rate", "Under 50 a minute, which is common in sleep and athletes."
    ),
    "tachycardia": Description(
        "Fast heart rate", "Over 100 a minute, which is normal during exercise."
    ),
    "bigeminy": Description(
        "Bigeminy", "Every second beat is an extra one from the main chambers."
    ),
    "trigeminy": Description(
        "Trigeminy", "Every third beat is an extra one from the main chambers."
    ),
    "paced": Description("Paced rhythm", "The beats look like those of a pacemaker."),
    "unreadable": Description("Unreadable", "Too noisy to judge, or missing."),
}
# QTc's limit lies between the usual ones for women and for a marked lengthening, as a file's sex is
# not read. `python -m benchmarks.twelve_lead` measures the shares of normal ECGs.
LONG_INTERVALS = {
    "pr_ms": LongInterval(
        "Long PR", "Beats may be slow to pass from the upper to the main chambers.", 201, (7, 5)
    ),
    "qrs_ms": LongInterval(
        "Wide QRS",
        "Beats are slow to spread through the main chambers, as in bundle branch block.",
        WIDE_QRS,
        (0.4, 0.2),
    ),
    "qtc_fridericia_ms": LongInterval(
        "Long QTc",
        "The main chambers may be slow to recover after a beat. A wide QRS lengthens it too.",
        470,
        (0.7, 0.7),
    ),
}


def clock_of(run: Run) -> float | None:
    """Return the time of day at a recording's 0 s, in s from midnight, if its run keeps that."""
    reading = run.detail("reading")
    return float(reading["clock"].iloc[0]) if "clock" in reading else None


def time_of_day(seconds: float, start: float) -> str:
    """Write hh:mm, so that it does not look like an elapsed time. `start` is that of 0 s."""
    days, minutes = divmod(round(start + seconds) // 60, 24 * 60)
    return f"day {days + 1}, " * (days > 0) + f"{minutes // 60:02}:{minutes % 60:02}"


def moment(seconds: float, start: float | None) -> str:
    """Write an elapsed time, with the time of day if that of 0 s is known."""
    return format_elapsed(seconds) + (
        "" if start is None else f" ({time_of_day(seconds, start)} by the clock)"
    )


def long_intervals(values: Mapping[str, float]) -> list[tuple[LongInterval, float]]:
    """Return each of a recording's PR, QRS and QTc that is a finding, with its ms."""
    return [
        (own, values[name])
        for name, own in LONG_INTERVALS.items()
        if own.holds(values.get(name, 0))
    ]


def is_over_all_leads(run: Run) -> bool:
    """Tell whether a run's PR, QRS and QT were measured over twelve leads, and not in one."""
    return run.has("twelve_lead") and run.detail("twelve_lead")["is_over_all_leads"].item()


def lower(title: str) -> str:
    """Write a title as it stands within a sentence. The name of a wave keeps its capitals."""
    return title if re.match(r"[PQRSTU]+\b", title) else title[0].lower() + title[1:]


def length(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def headline(episodes: pd.DataFrame, has_clock: bool = False) -> str:
    """Describe each kind that was found, the most serious first."""
    parts = []
    for kind, own in by_severity(episodes).groupby("kind", sort=False):
        longest = own.iloc[0]
        start = format_elapsed(longest["start"]) + " elapsed" * has_clock
        when = f"at {start}, for {length(longest['seconds'])}"
        times = f"{len(own):,} times, the longest " if len(own) > 1 else ""
        parts.append(f"{lower(DESCRIPTIONS[str(kind)].title)} ({times}{when})")
    return "; ".join(parts)
