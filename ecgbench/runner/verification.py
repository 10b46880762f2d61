"""A stored run, computed again and compared."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ecgbench.errors import InputError
from ecgbench.report import comparison
from ecgbench.runner import integrity, planning
from ecgbench.runner.execution import Options, execute
from ecgbench.runs.run import Run


def verify(run: Run, kinds: planning.Kinds, settings: Sequence[str], options: Options) -> list[str]:
    """What keeps the run from being repeated; nothing, if its numbers hold."""
    stored = run.info
    run.require_finished()
    try:
        plan = planning.plan_file(run.folder / "config.yaml", kinds, settings, pinned=False)
    except InputError as error:
        needs = "".join(f" It used the plugin {name}." for name in stored.plugins)
        raise InputError(f"{error}.{needs} Use --set for files that have moved.") from None
    for what, then, now in (
        ("data", stored.data_hashes, plan.inputs.data_hashes),
        ("plugin", stored.plugins, plan.inputs.plugins),
    ):
        if sorted(then.values()) != sorted(now.values()):  # a file may have been moved or renamed
            return [f"other {what}: {line}" for line in comparison.changes(then, now)]

    if stored.format == 1:
        problems = []
    elif problems := integrity.problems(run, plan.config):
        return problems
    with tempfile.TemporaryDirectory() as scratch:
        again = execute(plan, replace(options, out=Path(scratch), fresh=True))
        problems += [f"a cell failed: {failure.error}" for failure in again.info.failures]
        same_machine = (stored.cpu, stored.packages) == (again.info.cpu, again.info.packages)
        if same_machine:
            problems += comparison.moved(run, again)
            if stored.format > 1:
                problems += comparison.changed_tables(run, again)
        else:
            slack = plan.config.slack
            problems += comparison.moved(run, again, slack.relative, slack.absolute)
        if same_machine or not run.exists("samples.csv"):
            problems += comparison.changes(comparison.verdicts(run), comparison.verdicts(again))
        return problems
