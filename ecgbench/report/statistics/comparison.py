"""What differs between two runs."""

from collections import Counter
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.report.statistics.metrics import Better, loss
from ecgbench.report.statistics.verdicts import axes_in
from ecgbench.runs.run import Run

RELATIVE = 1e-9  # on one machine, numbers differ by no more than this share
ABSOLUTE = 1e-15
PARTS = {"value": "", "ci_low": " (ci_low)", "ci_high": " (ci_high)", "n": " (n)"}

Rows = dict[str, dict[str, Any]]


def _flat(value: Any, path: str = "") -> dict[str, Any]:
    """Return nested values by dotted key. Lists of mappings, such as claims, are opened too."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or not value:
        return {path: value}
    return {
        k: v
        for key, item in value.items()
        for k, v in _flat(item, f"{path}.{key}".lstrip(".")).items()
    }


def _change(old: str, new: str) -> str:
    """Write "old -> new". Long texts are shown from shortly before their first difference."""
    shared = len(list(takewhile(bool, map(str.__eq__, old, new))))
    start = shared - 20 if shared > 48 else 0
    return " -> ".join("…" * bool(start) + side[start : start + 64] for side in (old, new))


def changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """Return a line for each key whose value differs."""
    before, after = (_flat(side) if side else {} for side in (old, new))
    pairs = ((key, before.get(key, "absent"), after.get(key, "absent")) for key in before | after)
    return [f"{key}: {_change(str(a), str(b))}" for key, a, b in pairs if a != b]


def _timings(old: Run, new: Run) -> set[str]:
    """Return the names that either run declares as timings. No comparison includes those."""
    return {*old.info.timings, *new.info.timings}


def _rows(run: Run, timings: set[str]) -> Rows:
    """Return the rows of metrics.csv by name, without the timings."""
    rows = (row for row in run.metrics.to_dict("records") if row["metric"] not in timings)
    axes = axes_in(run.metrics)
    return {", ".join(text.label(row[axis]) for axis in axes): row for row in rows}


def _comparable_rows(old: Run, new: Run) -> tuple[Rows, Rows]:
    """Return both runs' rows, without those that a later format added or redefined."""
    before, after = (_rows(run, _timings(old, new)) for run in (old, new))
    if old.info.format != new.info.format:
        is_in_order = old.info.format < new.info.format
        first, later = (before, after) if is_in_order else (after, before)
        earlier_format = (old if is_in_order else new).info.stored_format
        for name, row in list(later.items()):
            if name not in first or earlier_format.is_redefined(row):
                del later[name]
                first.pop(name, None)
    return before, after


def moved(old: Run, new: Run, relative: float = RELATIVE, absolute: float = ABSOLUTE) -> list[str]:
    """Return a line for each value, other than a timing, that moved or is on one side only.

    Each format has its own intervals, so across formats only the values count.
    """
    (before, after), lines = _comparable_rows(old, new), []
    columns = list(PARTS) if old.info.format == new.info.format else ["value"]
    for name in before | after:
        if name not in before or name not in after:
            lines.append(f"{name}: only in the {'first' if name in before else 'second'} run")
            continue
        a, b = (np.array([side[name][c] for c in columns], float) for side in (before, after))
        if not (same := np.isclose(b, a, relative, absolute, equal_nan=True)).all():
            i = same.argmin()
            lines.append(f"{name}{PARTS[columns[i]]}: {a[i]:.10g} -> {b[i]:.10g}")
    return lines


def changed_tables(old: Run, new: Run) -> list[str]:
    """Return a line for each further top-level table that both runs kept and that differs."""
    lines, timings = [], list(_timings(old, new))
    for file in sorted(set(old.info.text_columns) - {"metrics.csv", "claims.csv", "pairs.csv"}):
        if "/" not in file and old.exists(file) and new.exists(file):
            pair = [run.table(file).drop(columns=timings, errors="ignore") for run in (old, new)]
            try:
                pd.testing.assert_frame_equal(*pair, rtol=1e-6, atol=ABSOLUTE)
            except AssertionError:
                lines.append(f"{file} differs")
    return lines


def _value_verdicts(run: Run, timings: set[str]) -> dict[str, str]:
    rows = (item for item in _rows(run, timings).items() if pd.notna(item[1]["verdict"]))
    return {name: f"{row['verdict']} (paper {row['paper']:g})" for name, row in rows}


def _claim_verdicts(run: Run, timings: set[str]) -> dict[str, str]:
    found, seen = {}, Counter[str]()
    for claim, verdict in zip(run.config["claims"], run.claims["verdict"], strict=False):
        seen[words := claim["claim"]] += 1
        if timings.isdisjoint(claim["metric"] or []):
            found[words if seen[words] == 1 else f"{words} ({seen[words]})"] = verdict
    return found


def claim_verdicts(old: Run, new: Run) -> list[dict[str, str]]:
    """Return each run's verdicts by claim, without the claims about time."""
    return [_claim_verdicts(run, _timings(old, new)) for run in (old, new)]


def changed_reads(old: Run, new: Run) -> list[str]:
    """Return a line for each file that plugins read otherwise, if both runs recorded those."""
    before, after = old.info.opened, new.info.opened
    return [] if before is None or after is None else changes(before, after)


def changed_packages(old: Run, new: Run) -> list[str]:
    """Return a line for each package that both runs used, in different versions."""
    before, after = old.info.packages, new.info.packages
    return [f"{n}: {v} -> {after[n]}" for n, v in before.items() if after.get(n, v) != v]


def differences(old: Run, new: Run) -> dict[str, list[str]]:
    old.require_finished()
    new.require_finished()

    value_verdicts = (_value_verdicts(run, _timings(old, new)) for run in (old, new))

    def facts(*keys: str) -> list[str]:
        return changes(*(run.info.model_dump(include=set(keys)) for run in (old, new)))

    return {
        "config": changes(old.config, new.config),
        "code": facts("version", "source_hash", "git_commit")
        + changes(old.info.plugins, new.info.plugins),
        "data": changes(old.info.data_hashes, new.info.data_hashes) + changed_reads(old, new),
        "packages": changed_packages(old, new) + facts("cpu"),
        "numbers": moved(old, new) + changes(*value_verdicts),
        "claims": changes(*claim_verdicts(old, new)),
    }


def regressions(old: Run, new: Run, better: Mapping[str, Better]) -> list[str]:
    """List changed verdicts, and values that got worse by more than the new config's slack.

    A value with no better direction, such as a count of beats, must not move either way.
    """
    earlier, later = claim_verdicts(old, new)
    lines = changes(earlier, {claim: v for claim, v in later.items() if claim in earlier})
    (before, after), slack = _comparable_rows(old, new), new.config["slack"]
    for name, row in before.items():
        a, b = row["value"], after[name]["value"] if name in after else np.nan
        direction = better.get(row["metric"])
        improved = direction and loss(direction, b) <= loss(direction, a)
        if not (np.isnan(a) or improved or np.isclose(b, a, slack["relative"], slack["absolute"])):
            lines.append(f"{name}: {a:.6g} -> {'absent' if np.isnan(b) else f'{b:.6g}'}")
    return lines
