"""EC57's statistics as the terminal and the reports show them."""

from typing import Any

import numpy as np
import pandas as pd

from ecgbench.analysis.elapsed import format_elapsed
from ecgbench.analysis.report.findings import length
from ecgbench.ecg.scoring import totals
from ecgbench.ecg.scoring.beats import NO_BEAT, UNREAD
from ecgbench.runs.draft import Draft

_RUNS = {"couplet": "couplets", "short_run": "short runs", "long_run": "long runs"}
EVENTS = {
    "qrs": "QRS",
    "veb": "VEB",
    "sveb": "SVEB",
    **{f"{name.lower()}_{run}": f"{name} {title}" for name in "VS" for run, title in _RUNS.items()},
    "af_episode": "AF episodes",
    "af_duration": "AF duration (s)",
    "vf_episode": "VF episodes",
    "vf_duration": "VF duration (s)",
}
SHORT_NAMES = {"sensitivity": "Se", "predictivity": "+P", "false_positive_rate": "FPR"}
BY_RECORD = [
    *[
        (event, name)
        for event in ("qrs", "veb", "sveb")
        for name in ("sensitivity", "predictivity")
    ],
    ("veb", "false_positive_rate"),
]
UNDEFINED = "–"
CONVENTION = (
    "Se is sensitivity, +P positive predictivity and FPR the false-positive rate, by EC57 as WFDB's"
    " bxb, rxr and epicmp apply it. Beats match within 150 ms; j, e and n count as S, B as N, and"
    " r as V. A short run has 3 to 5 beats. The models' training records score too well."
)


def _percent(value: float, decimals: int = 2) -> str:
    return UNDEFINED if np.isnan(value) else f"{value:.{decimals}f}"


def _statistic(row: Any, name: str) -> str:
    return _percent(row[name], 3 if name == "false_positive_rate" else 2)


def _with_counts(value: float, hits: float, errors: float) -> str:
    return _percent(value) + ("" if np.isnan(value) else f" ({hits:,.0f}/{hits + errors:,.0f})")


def _by_event(scores: pd.DataFrame) -> pd.DataFrame:
    """Write out each event's statistics, except for runs and episodes that neither side has."""
    occurs = scores[["tp_s", "fn", "tp_p", "fp"]].any(axis=1)
    rows = {
        event: {
            "Event": EVENTS[str(event)],
            "Se (%)": _with_counts(row["sensitivity"], row["tp_s"], row["fn"]),
            "+P (%)": _with_counts(row["predictivity"], row["tp_p"], row["fp"]),
            "FPR (%)": _statistic(row, "false_positive_rate"),
        }
        for event, row in (scores[occurs] if occurs.any() else scores).iterrows()
    }
    return pd.DataFrame.from_dict(rows, "index")


def show_scores(draft: Draft, annotator: str) -> None:
    """Add a recording's stored scores to what its report shows."""
    run = draft.run()
    facts = run.detail("scored").iloc[0]
    period = f"Scored from {format_elapsed(facts['start'])} to {format_elapsed(facts['end'])}."
    if run.exists("confusion.csv"):
        extent = (
            f"from {format_elapsed(facts['first_beat'])} to {format_elapsed(facts['last_beat'])}"
        )
        about = f"{period} The reference has beats {extent}."
    else:
        about = f"{period} The reference has no beats, so only episodes are scored."
    scores = _by_event(run.table("scores.csv").set_index("event"))
    heading = f"Scores against the .{annotator} annotations"
    draft.show("scores", scores, heading, f"{about} {CONVENTION}", on_screen=True)
    if run.exists("confusion.csv"):
        confusion = run.table("confusion.csv").set_index("reference")
        cells = confusion.map("{:,}".format).rename(columns=str.lower)
        cells.loc[[NO_BEAT, UNREAD], [NO_BEAT.lower(), UNREAD.lower()]] = ""
        beats = confusion.drop(index=[NO_BEAT, UNREAD]).to_numpy().sum()
        note = (
            "Rows are the reference's classes, and columns ours. O is no beat, and X no beat in a"
            f" stretch marked unreadable. Missed in shutdown: {confusion[UNREAD].sum():,} of"
            f" {beats:,} beats, in {length(facts['shutdown'])}."
        )
        draft.show("confusion", cells.reset_index(names="Reference"), "Beat by beat", note)


def _by_record(name: str, scores: pd.DataFrame) -> dict[str, str]:
    return {"Recording": name} | {
        f"{EVENTS[event]} {SHORT_NAMES[statistic]}": _statistic(scores.loc[event], statistic)
        for event, statistic in BY_RECORD
    }


def show_totals(draft: Draft, scores: dict[str, pd.DataFrame]) -> None:
    """Add a cohort's totals, and each recording's statistics of beats, to what its report shows."""
    gross, average = totals(scores.values())
    table = _by_event(gross)
    for name in ("sensitivity", "predictivity"):
        table[f"Avg {SHORT_NAMES[name]}"] = average[name].map(_percent)
    note = (
        "The gross figures come first, and weigh every event alike. The averages (Avg) weigh every"
        f" recording alike. Each recording's report gives the period scored. {CONVENTION}"
    )
    heading = f"Scores of {len(scores):,} recording{'s' * (len(scores) > 1)}"
    draft.show("scores", table.drop(columns="FPR (%)"), heading, note, on_screen=True)
    tables = [*scores.items(), ("Gross", gross), ("Average", average)]
    if rows := [_by_record(name, own) for name, own in tables if "qrs" in own.index]:
        note = "scores.csv has every count of each recording, and totals.csv the totals."
        draft.show("records", pd.DataFrame(rows), "Beats by recording (%)", note, on_screen=True)
