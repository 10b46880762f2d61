"""A cohort's own run folder: a row for each recording, and a page that links to their reports."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ecgbench.analysis.cohort_names import COHORT
from ecgbench.analysis.metrics import TITLES, result_tables
from ecgbench.analysis.reference import DECIMALS
from ecgbench.analysis.report.findings import DESCRIPTIONS, long_intervals, lower
from ecgbench.analysis.report.notes import NEEDS_TWELVE_LEADS
from ecgbench.analysis.report.score_pages import show_totals
from ecgbench.analysis.report.statements import Diagnosis, main_findings, read_statements
from ecgbench.analysis.severity import EPISODE_OF, SERIOUS, by_severity
from ecgbench.ecg.rhythm.kinds import KINDS
from ecgbench.ecg.scoring import totals
from ecgbench.ecg.twelve_lead.codes import NORMAL, SUPERCLASS_OF, SUPERCLASSES, WORDS
from ecgbench.report.pages import documents, html
from ecgbench.report.spec import Layout
from ecgbench.runner.config.base import Slack
from ecgbench.runner.config.document import to_yaml
from ecgbench.runner.stored.integrity import is_same_table
from ecgbench.runs.folders import load_run
from ecgbench.runs.manifest import MANIFEST, CellCounts, FailedCell, Manifest
from ecgbench.runs.provenance import provenance
from ecgbench.runs.reserving import reserve
from ecgbench.runs.run import Run

ANALYSED = "complete"
MAIN_METRICS = ["heart_rate", "duration_min", "beats", "beats_v", "beats_s"]  # these come first
LAYOUT = Layout(rows=["recording"], columns=["metric"], where={"metric": list(MAIN_METRICS)})
SCOPE = (
    "Each report says what was looked for in it, and how often its statements are right."
    f" Looked for only in twelve sound leads: {NEEDS_TWELVE_LEADS}."
)
SERIOUS_CODES = {"MI", "2AVB", "3AVB"}
FAULT_WORDS = {  # for the faults whose names say too little
    "apart": "leads not simultaneous",
    "unrelated": "limb leads inconsistent",
    "scale": "implausible amplitude",
    "unit": "unknown unit",
}
COUNTED = (*SUPERCLASSES, "AFIB", "AFLT")  # the statements that the answer counts
# What `report` and `diff` read of any run. The settings are in each recording's own config.
CONFIG = {
    "kind": COHORT,
    "title": "ECG reports: a cohort",
    "tables": [LAYOUT.model_dump(mode="json")],
    "notes": [],
    "slack": Slack().model_dump(),
}


class Member(NamedTuple):
    """One recording of a cohort, and its result.

    Attributes
    ----------
    recording : str
        The name of its runs.
    error : str
        Why it failed, if it did.
    version : str
        Its run folder, such as "v001", if it has one.
    kinds : tuple of str
        The kinds of its episodes, the most serious first.
    metrics : dict
        The values of its metrics.csv, by name.
    is_cached : bool
        Whether it had been analysed before.
    scores : DataFrame or None
        Its scores.csv by event, if it was scored against a reference.
    statements : tuple of str or None
        The codes of its reported statements, if it has twelve leads.
    findings : tuple of Diagnosis
        The main ones that are not those of a normal ECG.
    faults : tuple of str
        Why its twelve leads were not diagnosed.
    """

    recording: str
    error: str = ""
    version: str = ""
    kinds: tuple[str, ...] = ()
    metrics: dict[str, float] = {}
    is_cached: bool = False
    scores: pd.DataFrame | None = None
    statements: tuple[str, ...] | None = None
    findings: tuple[Diagnosis, ...] = ()
    faults: tuple[str, ...] = ()

    @classmethod
    def of(cls, run: Run) -> "Member":
        name, version = run.info.name, run.folder.name
        for failure in run.info.failures:
            return cls(name, failure.error, version)
        episodes = run.table("episodes.csv")
        found = {*by_severity(episodes)["kind"], *{"unreadable"} & set(episodes["kind"])}
        kinds = tuple(kind for kind in KINDS if kind in found)
        metrics = dict(zip(run.metrics["metric"], run.metrics["value"].astype(float), strict=True))
        scores = run.table("scores.csv").set_index("event") if run.exists("scores.csv") else None
        member = cls(name, "", version, kinds, metrics, run.info.cells.cached > 0, scores)
        if not run.exists("statements.csv"):
            return member
        return member._replace(
            statements=tuple(own.code for own in read_statements(run) if own.reported),
            findings=tuple(main_findings(run)),
            faults=tuple(run.detail("faults")["fault"]) if run.has("faults") else (),
        )

    @property
    def measured(self) -> list[str]:
        """The titles of its PR, QRS and QTc that are findings."""
        return [own.title for own, _ in long_intervals(self.metrics)]

    @property
    def diagnosis(self) -> list[str]:
        """What its twelve leads show, or why that is not known."""
        if self.faults:
            words = ", ".join(FAULT_WORDS.get(own, own) for own in self.faults)
            return [f"Not diagnosed ({words})"]
        if self.statements is not None and NORMAL not in self.statements and not self.findings:
            return ["Not called normal"]
        return [own.statement + " (possible)" * (not own.is_likely) for own in self.findings]

    @property
    def status(self) -> str:
        return f"failed: {' '.join(self.error.split())}" if self.error else ANALYSED


def _table(members: list[Member]) -> pd.DataFrame:
    """Return the rows of cohort.csv."""
    values = pd.DataFrame([member.metrics for member in members], range(len(members)))
    names = [name for name in TITLES if name in values] or list(TITLES)
    labels = {"recording": [m.recording for m in members], "status": [m.status for m in members]}
    table = pd.DataFrame(labels).join(values.reindex(columns=names))
    if any(member.statements is not None for member in members):
        table["statements"] = [" ".join(member.statements or ()) for member in members]
        table["faults"] = ["; ".join(member.faults) for member in members]
    return table


def _findings(members: list[Member]) -> pd.DataFrame:
    """List where each report is, what it found, and how serious its worst finding is."""
    rows = []
    for member in members:
        titles = [DESCRIPTIONS[kind].title for kind in member.kinds]
        found = list(dict.fromkeys([*member.diagnosis, *titles, *member.measured]))
        if not found and not member.error and not member.metrics.get("beats"):
            found = ["No beats"]
        likely = {own.code for own in member.findings if own.is_likely}
        # A likely statement that names no kind of episode weighs as much as AF.
        kinds = [*member.kinds, *(EPISODE_OF.get(code, "af") for code in likely)]
        worst = min(kinds, key=KINDS.index, default="unreadable" if found else None)
        rank = KINDS.index(worst) if worst else len(KINDS) + (not member.error)
        is_grave = worst in SERIOUS or bool(
            SERIOUS_CODES & {*likely, *map(SUPERCLASS_OF.get, likely)}
        )
        rows.append(
            {
                "recording": member.recording,
                "version": member.version,
                "findings": "; ".join(found),
                "rank": min(rank, len(SERIOUS) - 1) if is_grave else rank,
                "is_grave": is_grave,
            }
        )
    return pd.DataFrame(rows)


def _answer(members: list[Member]) -> str:
    failed = sum(bool(member.error) for member in members)
    counts = Counter(kind for member in members for kind in member.kinds)
    found = [
        f"{lower(DESCRIPTIONS[k].title)} in {counts[k]:,}"
        for k in KINDS
        if counts[k] and k != "unreadable"
    ]
    measured = Counter(title for member in members for title in member.measured)
    found += [f"{lower(title)} in {count:,}" for title, count in measured.items()]
    parts = [f"Recordings: {len(members) - failed:,} analysed, {failed:,} failed."]
    codes = Counter(code for member in members for code in member.statements or ())
    if counted := [f"{lower(WORDS[code])} ({codes[code]:,})" for code in COUNTED if codes[code]]:
        parts.append(f"Statements from twelve leads: {'; '.join(counted)}.")
    if found:
        parts.append(f"Found: {'; '.join(found)}.")
    elif failed < len(members) and not any(member.diagnosis for member in members):
        parts.append("No episode was found.")
    if refused := sum(bool(member.faults) for member in members):
        parts.append(f"Twelve leads that could not be diagnosed: {refused:,}.")
    if partly := counts["unreadable"]:
        parts.append(f"Unreadable in part or whole: {partly:,}.")
    return " ".join(parts)


def _scores(members: list[Member]) -> dict[str, pd.DataFrame]:
    return {member.recording: member.scores for member in members if member.scores is not None}


def _score_files(scores: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Return scores.csv, with each recording's rows, and totals.csv."""
    summed = dict(zip(("gross", "average"), totals(scores.values()), strict=True))
    return {
        "scores.csv": pd.concat(scores, names=["recording"]).reset_index(),
        "totals.csv": pd.concat(summed, names=["total"]).round(DECIMALS).reset_index(),
    }


def write_cohort(members: list[Member], out: Path) -> Run:
    """Write the next version of `out`/cohort, beside the runs of its members."""
    table, cached = _table(members), sum(member.is_cached for member in members)
    failures = [
        FailedCell(labels={"recording": m.recording}, error=m.error) for m in members if m.error
    ]
    total, failed = len(members), len(failures)
    manifest = Manifest(
        **provenance(),
        name=COHORT,
        kind=COHORT,
        unit="recording",
        metrics=TITLES,
        layout_hash=documents.layout_hash(),
        data_hashes={},
        plugins={},
        origin=None,
        cells=CellCounts(
            total=total, computed=total - cached - failed, cached=cached, failed=failed
        ),
        failures=failures,
        notes=[_answer(members), SCOPE],
    )
    values = [(m.recording, name, value) for m in members for name, value in m.metrics.items()]
    metrics = pd.DataFrame(values, columns=["recording", "metric", "value"])
    with reserve(out / COHORT, manifest, named=True, config=None) as draft:
        draft.write("config.yaml", to_yaml(CONFIG).encode())
        draft.store("cohort.csv", table)
        for name, result in result_tables(metrics).items():
            draft.store(name, result)
        draft.store("details/findings.csv", _findings(members))
        if scores := _scores(members):
            for name, result in _score_files(scores).items():
                draft.store(name, result)
            show_totals(draft, scores)
        draft.write("report.html", _html(draft.run()).encode())
    return draft.run()


def _html(run: Run) -> str:
    table = run.table("cohort.csv")
    names = [name for name in (*MAIN_METRICS, *table) if name in table and name in run.info.metrics]
    rows = table.merge(run.detail("findings").fillna(""), on="recording")
    return html.render(
        ["cohort.html"],
        title=run.config["title"],
        manifest=run.info,
        shown_tables=run.shown_tables(),
        metrics=list(dict.fromkeys(names)),
        rows=rows.sort_values("rank", kind="stable").to_dict("records"),
    )


def check_cohort(run: Run) -> tuple[list[str], list[Run]]:
    """Compare a cohort's rows with the runs that they came from.

    Returns
    -------
    problems : list of str
    members : list of Run
        The runs of its analysed recordings, which are still to be verified themselves.
    """
    run.require_finished()
    if problems := run.altered():
        return problems, []
    rows = run.table("cohort.csv").merge(run.detail("findings"), on="recording")
    members = []
    for row in rows[rows["status"] == ANALYSED].to_dict("records"):
        place = f"{row['recording']}/{row['version']}"
        if not (run.folder.parents[1] / place / MANIFEST).exists():
            problems.append(f"the run {place} is missing")
            continue
        members.append(own := load_run(run.folder.parents[1] / place))
        if own.altered():
            problems.append(f"the run {place} was changed")
            continue
        names = list(own.metrics["metric"])
        listed = [row.get(name, np.nan) for name in names]
        if not np.allclose(listed, own.metrics["value"], rtol=1e-9, equal_nan=True):
            problems.append(f"cohort.csv does not follow from {place}/metrics.csv")
    if not problems and (scores := _scores([Member.of(own) for own in members])):
        for file, table in _score_files(scores).items():
            if not run.exists(file) or not is_same_table(run.table(file), table):
                problems.append(f"{file} does not follow from the recordings' scores")
    return problems, members
