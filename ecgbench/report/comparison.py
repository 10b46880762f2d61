"""What differs between two runs."""

from typing import Any

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.runs.run import Run

ROUNDING = 1e-9  # on one machine, numbers differ by no more than this share
ABSOLUTE = 1e-15


def _flat(value: Any, path: str = "") -> dict[str, Any]:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or not value:
        return {path: value}
    return {
        k: v
        for key, item in value.items()
        for k, v in _flat(item, f"{path}.{key}".lstrip(".")).items()
    }


def changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """A line for each key whose value differs."""
    before, after = (_flat(side) if side else {} for side in (old, new))
    pairs = ((key, before.get(key, "absent"), after.get(key, "absent")) for key in before | after)
    return [f"{key}: {a!s:.64} -> {b!s:.64}" for key, a, b in pairs if a != b]


def _by_name(run: Run, columns: list[str], kind: type) -> dict[str, Any]:
    """Some columns of metrics.csv by the names of its rows. No rerun repeats a timing."""
    table = run.metrics[~run.metrics["metric"].str.endswith("seconds")]
    names = table.iloc[:, : table.columns.get_loc("metric") + 1].map(text.label).to_numpy()
    return dict(zip(map(", ".join, names), table[columns].to_numpy(kind), strict=True))


def _figures(run: Run) -> dict[str, Any]:
    return _by_name(run, ["value", "ci_low", "ci_high", "n"], float)


def value_verdicts(run: Run) -> dict[str, str]:
    rows = _by_name(run, ["paper", "verdict"], object).items()
    return {
        name: f"{verdict} (paper {paper:g})" for name, (paper, verdict) in rows if pd.notna(verdict)
    }


def moved(old: Run, new: Run, relative: float = ROUNDING, absolute: float = ABSOLUTE) -> list[str]:
    """A line for each figure that moved or is on one side only. Timings are left aside."""
    before, after, lines = _figures(old), _figures(new), []
    for name in before | after:
        if name not in before or name not in after:
            lines.append(f"{name}: only in the {'first' if name in before else 'second'} run")
            continue
        same = np.isclose(after[name], before[name], relative, absolute, equal_nan=True)
        if not same.all():
            i = same.argmin()
            part = ("", " (ci_low)", " (ci_high)", " (n)")[i]
            lines.append(f"{name}{part}: {before[name][i]:.10g} -> {after[name][i]:.10g}")
    return lines


def changed_tables(old: Run, new: Run) -> list[str]:
    """The other top-level tables, where both runs kept them, that differ beyond rounding."""
    lines = []
    for file in sorted(set(old.info.text_columns) - {"metrics.csv", "claims.csv"}):
        if "/" not in file and all((run.folder / file).exists() for run in (old, new)):
            pair = [run.table(file).drop(columns="seconds", errors="ignore") for run in (old, new)]
            try:
                pd.testing.assert_frame_equal(*pair, rtol=1e-6, atol=ABSOLUTE)
            except AssertionError:
                lines.append(f"{file} differs")
    return lines


def verdicts(run: Run) -> dict[str, str]:
    """By claim, without the claims about time, which no rerun repeats."""
    timed = {
        c["claim"] for c in run.config["claims"] if any(m.endswith("seconds") for m in c["metric"])
    }
    return {row.claim: row.verdict for row in run.claims.itertuples() if row.claim not in timed}


def differences(old: Run, new: Run) -> dict[str, list[str]]:
    old.require_finished()
    new.require_finished()

    def facts(*keys: str) -> list[str]:
        return changes(*({key: run.manifest[key] for key in keys} for run in (old, new)))

    return {
        "config": changes(old.config, new.config),
        "code": facts("version", "source_hash", "git_commit")
        + changes(old.info.plugins, new.info.plugins),
        "data": changes(old.info.data_hashes, new.info.data_hashes),
        "packages": changes(old.info.packages, new.info.packages) + facts("cpu"),
        "numbers": moved(old, new) + changes(value_verdicts(old), value_verdicts(new)),
        "claims": changes(verdicts(old), verdicts(new)),
    }
