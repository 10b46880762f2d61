"""What a report says of twelve leads: the statements, or why there are none."""

import math
from typing import NamedTuple

import pandas as pd

from ecgbench.analysis.report.findings import LONG_INTERVALS, length, lower
from ecgbench.analysis.severity import EPISODE_OF, LIKELY
from ecgbench.ecg.twelve_lead.codes import FORMS, NORMAL, SUPERCLASS_OF, SUPERCLASSES, WORDS
from ecgbench.runs.draft import Draft
from ecgbench.runs.run import Run

UNREMARKABLE = (NORMAL, "SR", "SARRH")
MIN_FULL_SECONDS = 8  # of a strip, for the figures on strips of 10 s to hold
# The interval that a statement is defined by, and whether it is long.
INTERVAL_OF = {
    **dict.fromkeys(["1AVB", "LPR"], ("pr_ms", True)),
    **dict.fromkeys(["CRBBB", "CLBBB"], ("qrs_ms", True)),
    **dict.fromkeys(["IRBBB", "ILBBB"], ("qrs_ms", False)),
    "LNGQT": ("qtc_fridericia_ms", True),
}
FAULTS = {
    "missing": "the signal is missing in {}",
    "flat": "the signal is flat in {}, as from a loose electrode",
    "clipped": "the signal is cut off at the recorder's limit in {}",
    "noisy": "noise hides the beats in {}",
    "duplicated": "{} repeat one signal",
    "apart": "the other leads were not recorded at the same time and rate as {}",
    "unit": "the values are in no known unit, so give it with --units (mV, uV or V)",
    "scale": "the waves are too small or too tall for their unit, so check it and the gain",
    "unrelated": "the limb leads do not fit together, so some are misnamed or differently scaled",
    "arms swapped": "the arm electrodes seem to be swapped, unless the heart lies on the right",
    "arm and leg swapped": "the electrodes of the right arm and the left leg seem to be swapped",
    "short": "under 2.5 s were recorded without a break",
    "no beats": "too few heartbeats could be read",
}


class Diagnosis(NamedTuple):
    """A row of statements.csv, and the share of its reports that were right."""

    code: str
    statement: str
    probability: float
    reported: bool
    predictivity: float  # NaN for a statement that was reported too rarely to tell

    @property
    def is_likely(self) -> bool:
        return self.reported and self.probability >= LIKELY and not math.isnan(self.predictivity)


def is_diagnosed(run: Run) -> bool:
    return run.has("predictivity")


def read_statements(run: Run) -> list[Diagnosis]:
    """Return every statement, the likeliest first, if a run has any."""
    if not is_diagnosed(run):
        return []
    rows, shares = run.table("statements.csv"), run.detail("predictivity")["predictivity"]
    return [
        Diagnosis._make((*row, share)) for row, share in zip(rows.to_numpy(), shares, strict=True)
    ]


def findings_of(run: Run) -> list[Diagnosis]:
    """Return the reported statements that are not those of a normal ECG."""
    return [own for own in read_statements(run) if own.reported and own.code not in UNREMARKABLE]


def main_findings(run: Run) -> list[Diagnosis]:
    """Return the findings for a headline, with any infarction first.

    A superclass is left out if one of its diagnoses is as sure, and so is a wave's shape if there
    is any other finding.
    """
    findings = findings_of(run)

    def is_named(whole: Diagnosis) -> bool:
        parts = [own for own in findings if SUPERCLASS_OF.get(own.code) == whole.code]
        return any(own.is_likely >= whole.is_likely for own in parts)

    main = [own for own in findings if own.code not in FORMS and not is_named(own)] or findings
    return sorted(main, key=lambda own: SUPERCLASS_OF.get(own.code, own.code) != "MI")


def headline(run: Run) -> str:
    """Name the main findings among the statements."""
    groups: dict[str, list[str]] = {"Likely": [], "Possible": []}
    for own in main_findings(run):
        groups["Likely" if own.is_likely else "Possible"].append(lower(own.statement))
    return " ".join(f"{word}: {'; '.join(names)}." for word, names in groups.items() if names)


def without_repeats(run: Run) -> pd.DataFrame:
    """Return the episodes that no likely statement names, or all if there are several strips."""
    episodes = run.table("episodes.csv")
    if run.detail("twelve_lead")["strips_read"].item() > 1:
        return episodes
    named = [EPISODE_OF.get(own.code) for own in main_findings(run) if own.is_likely]
    return episodes[~episodes["kind"].isin(named)]


def conclusion(run: Run, has_findings: bool) -> str:
    """End the answer: say whether the rest looks normal, or that nothing is sure."""
    classes = {own.code: own for own in read_statements(run) if own.code in SUPERCLASSES}
    if (normal := classes.pop(NORMAL)).reported:
        opening = "Otherwise it is" if has_findings else "This is"
        word = "likely" if normal.is_likely else "possibly"
        return f"{opening} {word} a normal ECG, which does not rule out heart disease."
    if has_findings:
        return ""
    nearest = next(iter(classes.values()))
    return (
        "Unclear: this ECG is not called normal, and no finding is sure enough to report. The"
        f" nearest, at {_percent(nearest.probability)}: {lower(nearest.statement)}."
    )


def _faults(run: Run, table: str) -> str:
    rows = run.detail(table)[["fault", "leads"]].to_numpy()
    return "; ".join(FAULTS[kind].format(leads) for kind, leads in rows)


def refusal(run: Run) -> str:
    """Say why twelve leads were not diagnosed."""
    return f"Not diagnosed: {_faults(run, 'faults')}."


def _disagreements(run: Run) -> list[str]:
    """Point out where a statement and another part of the report differ."""
    summary, findings, found = run.samples.iloc[0], findings_of(run), []
    for own in findings:
        name, is_long = INTERVAL_OF.get(own.code, ("", False))
        if name in summary and LONG_INTERVALS[name].holds(summary[name]) != is_long:
            found.append(
                f"The measured {LONG_INTERVALS[name].title.split()[-1]} of {summary[name]:.0f} ms"
                f" is too {'short' if is_long else 'long'} for {lower(own.statement)}, so the case"
                " is borderline or one of the two is wrong."
            )
    codes, has_af = {own.code for own in findings}, summary["episodes_af"] > 0
    is_whole = run.detail("twelve_lead")["strips_read"].item() == 1
    if "AFIB" in codes and not has_af:
        found.append("The beat-by-beat analysis does not confirm the atrial fibrillation.")
    if has_af and is_whole and not codes & {"AFIB", "AFLT"}:
        found.append("The twelve leads do not confirm the atrial fibrillation.")
    return found


def notes(run: Run) -> list[str]:
    """Return what was assumed of the twelve leads, and what limits their statements."""
    if not run.has("twelve_lead"):
        return []
    facts = run.detail("twelve_lead").fillna("").iloc[0]
    found = _disagreements(run) if is_diagnosed(run) else []
    if facts["is_unnamed"]:
        found.append(
            "The channels have no names, and were taken for I, II, III, aVR, aVL, aVF, V1 to V6."
        )
    if not is_diagnosed(run):
        return found
    if left_out := facts["strips_read"] - facts["strips"]:
        found.append(
            f"Of {facts['strips_read']} strips of 10 s, {left_out} could not be diagnosed:"
            f" {_faults(run, 'strip_faults')}."
        )
    if passing := [lower(WORDS[code]) for code in facts["passing"].split()]:
        found.append(
            f"Seen in only part of the recording: {'; '.join(passing)}. Each has the probability"
            " of its surest strip, and the sheet shows such a strip."
        )
    if facts["strips"] > 1:
        found.append(
            f"The statements are the mean over {facts['strips']} strips of 10 s from all over the"
            " recording, so a passing change may not show. To diagnose one moment, give --start"
            " and --end."
        )
    elif (seconds := facts["end"] - facts["start"]) < MIN_FULL_SECONDS:
        found.append(f"From only {length(seconds)}, the statements are less sure than is shown.")
    return found


def _percent(share: float) -> str:
    return "over 99%" if share > 0.99 else f"{share:.0%}"


def show_statements(draft: Draft) -> None:
    """Add the table of statements to what the report shows, with the findings first."""
    rows = [
        (
            own.statement,
            _percent(own.probability),
            "too rare to tell" if math.isnan(own.predictivity) else _percent(own.predictivity),
        )
        for own in sorted(read_statements(draft.run()), key=lambda own: own.code in UNREMARKABLE)
        if own.reported
    ]
    note = (
        "The probability is for this ECG. The last column is for all ECGs that got the statement in"
        " a trial on PTB-XL: how often its cardiologists agreed. Among healthier people, a finding"
        " is right less often. For research, not diagnosis."
    )
    if rows:
        table = pd.DataFrame(rows, columns=["Statement", "Probability", "Correct"])
        draft.show("statements", table, "Statements", note, on_screen=True, section="statements")
