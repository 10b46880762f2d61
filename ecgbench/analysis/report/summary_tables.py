"""The tables of a Holter report, as texts: a summary, the hours, the episodes, the file's notes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ecgbench.analysis.elapsed import format_elapsed
from ecgbench.analysis.metrics import CLASS_NAMES, TITLES
from ecgbench.analysis.report.findings import (
    DESCRIPTIONS,
    clock_of,
    is_over_all_leads,
    length,
    time_of_day,
)
from ecgbench.analysis.report.statements import findings_of
from ecgbench.ecg.pipeline.summary import RATE_INTERVALS
from ecgbench.ecg.variability.measures import SHORT_TERM
from ecgbench.ecg.variability.periods import PERIODS
from ecgbench.report.numbers import number
from ecgbench.runs.draft import Draft
from ecgbench.runs.run import Run

MAX_ROWS = 5000
MIN_HOURS = 1.05  # a recording of an hour needs no table by hour
EXTREMES = {
    "min_heart_rate": ("Lowest rate", "{:.0f} a minute"),
    "max_heart_rate": ("Highest rate", "{:.0f} a minute"),
    "longest_rr_s": ("Longest interval", "{:.2f} s"),
}
WAVES = {"pr_ms": "PR", "qrs_ms": "QRS", "qt_ms": "QT", "qtc_fridericia_ms": "QTc (Fridericia)"}
STATEMENT_ROWS = {
    "AFIB": "Atrial fibrillation",
    "PAC": "Supraventricular beats",
    "PVC": "Ventricular beats",
}
HOUR_COLUMNS = {
    "beats": "Beats",
    "heart_rate": "Mean",
    "min_heart_rate": "Low",
    "max_heart_rate": "High",
    "beats_s": "S",
    "beats_v": "V",
    "beats_ectopic": "Ectopic",
    "pauses": "Pauses",
    "af_min": "AF",
    "unreadable_min": "Lost",
    "sdnn_ms": "SDNN",
    "rmssd_ms": "RMSSD",
}


def _whole(value: float) -> str:
    return "" if np.isnan(value) else "<1" if 0 < value < 0.5 else f"{value:,.0f}"


def _share(amount: str, percent: float) -> str:
    return f"{amount} ({'<0.1' if percent < 0.1 else f'{percent:.1f}'}%)" if percent else "none"


def _when(times: pd.Series, start: float | None) -> dict[str, list[str]]:
    """Return the columns of elapsed time and, if the clock's `start` is known, the time of day."""
    columns = {"Elapsed": ["" if np.isnan(time) else format_elapsed(time) for time in times]}
    if start is not None:
        columns["Time of day"] = ["" if np.isnan(t) else time_of_day(t, start) for t in times]
    return columns


def _waves(values: pd.Series) -> dict[str, str]:
    return {title: f"{values[name]:.0f} ms" for name, title in WAVES.items() if name in values}


def _show_measurements(draft: Draft, run: Run) -> None:
    """Show the line of measurements that a twelve-lead sheet comes with."""
    values = run.samples.iloc[0]
    rate = {"Mean rate": f"{values['heart_rate']:.0f} a minute"} if "heart_rate" in values else {}
    cells = rate | {"QRS axis": f"{round(values['qrs_axis'])}°".replace("-", "−")} | _waves(values)
    where = "over all leads" if is_over_all_leads(run) else "in the chosen lead alone"
    note = f"The intervals are measured {where}. The usual axis is from −30° to 90°."
    draft.show("measurements", pd.DataFrame([cells]), "", note, on_screen=True, section="sheet")


def _summary_rows(run: Run) -> Iterator[tuple[str, str, float]]:
    """Yield each row's name, its value, and its time or NaN."""
    values = run.samples.iloc[0]
    if "heart_rate" in values:
        yield "Mean rate", f"{values['heart_rate']:.0f} a minute", np.nan
    for found in run.detail("extremes").to_dict("records") if run.has("extremes") else ():
        title, form = EXTREMES[found["metric"]]
        yield title, form.format(values[found["metric"]]), found["time"]
    rows = {"Beats": _whole(values["beats"])}
    for name, title in {"s": CLASS_NAMES["S"], "v": CLASS_NAMES["V"], "ectopic": "Ectopic"}.items():
        if f"beats_{name}" in values:
            count = _whole(values[f"beats_{name}"])
            rows[f"{title} beats"] = _share(count, values[f"burden_{name}"])
        if values.get(f"beats_{name}") and f"couplets_{name}" in values:
            runs = values["episodes_vt" if name == "v" else "episodes_svt"]
            rows[f"{title} couplets; fast runs"] = (
                f"{_whole(values[f'couplets_{name}'])}; {_whole(runs)}"
            )
    rows["Atrial fibrillation"] = _share(length(60 * values["af_min"]), values["burden_af"])
    rows["Pauses"] = _whole(values["episodes_pause"]) if values["episodes_pause"] else "none"
    lost = values["unreadable_min"]
    rows["Unreadable"] = _share(length(60 * lost), 100 * lost / values["duration_min"])
    if "qrs_axis" not in values:  # or else they stand under the sheet
        rows |= _waves(values)
    # A statement from twelve leads may name what two leads did not show.
    for code in {own.code for own in findings_of(run)} & set(STATEMENT_ROWS):
        if rows.get(STATEMENT_ROWS[code]) == "none":
            del rows[STATEMENT_ROWS[code]]
    yield from ((title, text, np.nan) for title, text in rows.items())


def _show_summary(draft: Draft, run: Run) -> None:
    table = pd.DataFrame(_summary_rows(run), columns=["Measure", "Value", "time"])
    table = table.assign(**_when(table["time"], clock_of(run))).drop(columns="time")
    note = f"The lowest and highest rates are means of {RATE_INTERVALS} intervals."
    draft.show("summary", table, "", note * ("min_heart_rate" in run.samples), section="summary")


def _show_hours(draft: Draft, run: Run) -> None:
    hours = run.table("hours.csv").dropna(axis=1, how="all")
    cells = {
        title: hours[name].map(_whole) for name, title in HOUR_COLUMNS.items() if name in hours
    }
    note = (
        "Each row starts at its time. Mean, low and high are rates a minute, AF and lost"
        " (unreadable) are minutes, and SDNN and RMSSD are ms."
    )
    table = pd.DataFrame(_when(hours["start"], clock_of(run)) | cells)
    draft.show("hours", table, "By hour", note, section="lists")


def _show_episodes(draft: Draft, run: Run) -> None:
    every = run.table("episodes.csv")
    episodes = every[:MAX_ROWS]
    columns = {
        "Episode": [DESCRIPTIONS[kind].title for kind in episodes["kind"]],
        **_when(episodes["start"], clock_of(run)),
        "Length": (episodes["end"] - episodes["start"]).map(length),
        "Beats": episodes["beats"].where(episodes["beats"] > 0).map(_whole),
        "Rate": episodes["rate"].astype(float).map(_whole),
    }
    note = f"These are the first {MAX_ROWS:,} in episodes.csv." * (len(every) > MAX_ROWS)
    heading = f"Every episode ({len(every):,})"
    draft.show("episodes", pd.DataFrame(columns), heading, note, section="lists")


def _show_annotations(draft: Draft, run: Run) -> None:
    every = run.detail("annotations")
    notes = every[:MAX_ROWS]
    columns = {"Note": notes["text"], **_when(notes["time"], clock_of(run))}
    if notes["seconds"].any():
        columns["Length"] = [length(own) if own else "" for own in notes["seconds"]]
    note = "They are as the file has them, and were not checked."
    note += f" These are the first {MAX_ROWS:,}." * (len(every) > MAX_ROWS)
    draft.show("annotations", pd.DataFrame(columns), "The file's own notes", note, section="lists")


def _show_variability(draft: Draft, run: Run) -> None:
    values = run.samples.iloc[0]
    periods = {name: hours for name, hours in PERIODS.items() if f"{name}_sdnn_ms" in values}
    names = [name for name in SHORT_TERM if name in values]
    columns = {"Measure": [TITLES[name] for name in names]}
    for title, prefix in {"Whole": "", **{own.title(): f"{own}_" for own in periods}}.items():
        columns[title] = [number(values.get(prefix + name, np.nan)) for name in names]
    note = " ".join(f"{own.title()} is {a:02}:00 to {b:02}:00." for own, (a, b) in periods.items())
    draft.show("variability", pd.DataFrame(columns), "", note, section="variability")


def show_summaries(draft: Draft) -> None:
    """Add the tables that the stored results give to what the report shows."""
    run = draft.run()
    values = run.samples.iloc[0]
    if "qrs_axis" in values:
        _show_measurements(draft, run)
    if values["beats"]:
        _show_summary(draft, run)
    if values["beats"] and values["duration_min"] > 60 * MIN_HOURS:
        _show_hours(draft, run)
    if len(run.table("episodes.csv")):
        _show_episodes(draft, run)
    if run.has("annotations"):
        _show_annotations(draft, run)
    if "sdnn_ms" in values:
        _show_variability(draft, run)
