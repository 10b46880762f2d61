"""The choice among a plan's candidates, from their results on validation data."""

from dataclasses import replace
from importlib.machinery import all_suffixes
from typing import Any

import numpy as np
import pandas as pd

from ecgbench.errors import InputError
from ecgbench.runner.config.experiment import Experiment
from ecgbench.runner.config.grids import axis_value
from ecgbench.runner.execution import planning
from ecgbench.runner.execution.keys import may_be_plugin
from ecgbench.runner.execution.planning import Plan
from ecgbench.runner.execution.results import join
from ecgbench.runner.plugins import traces


def _refuse_undeclared_data(plan: Plan) -> None:
    """Refuse a kind that reads files and names no test data: it might be tuned on that."""
    kind: Any = type(plan.config)
    if kind.test_data is not Experiment.test_data or not may_be_plugin(kind.__module__):
        return
    planned, new = traces.cut(plan.plugins)
    traces.store(new)
    files = traces.project_files([*planned, *plan.inputs.traces], plan.plugins)
    read = {path.resolve() for path in files}
    weights = {path.resolve() for path in plan.inputs.files.values()}
    if data := sorted(path.name for path in read - weights if path.suffix not in all_suffixes()):
        raise InputError(
            f"tune: the kind '{plan.config.kind}' reads {data[0]}, so validation may share the test"
            " data; give the kind a test_data() that returns what its scores are measured on"
        )


def tuned(plan: Plan, results: dict[str, bytes]) -> tuple[Plan, pd.DataFrame]:
    """Return the plan with each row's best candidate, the first in a tie, and a table of all."""
    config, rows = plan.config, []
    assert isinstance(config, Experiment) and config.tune
    _refuse_undeclared_data(plan)
    for label, keys, own in plan.candidates:
        value, loss = np.nan, np.nan
        if isinstance(own.config, Experiment) and set(own.keys) <= set(results):
            value, loss = own.config.validation_score(join(own, results), config.tune)
        parameters = {key.split(".", 2)[2]: item for key, item in keys.items()}
        rows.append({"method": label, "parameters": parameters, "value": value, "loss": loss})
    planning.search_beside(plan.source)  # a batch may have planned other configs since
    table, methods = pd.DataFrame(rows).assign(chosen=0), dict(config.methods)
    for label, tried in table.groupby("method", sort=False):
        if not np.isfinite(tried["loss"]).any():
            raise InputError(
                f"tune: no candidate of '{label}' gave a {config.tune.metric} on the validation"
                " data; run the config on that data to see why"
            )
        best = tried["loss"].idxmin()
        table.loc[best, "chosen"] = 1
        keys = plan.candidates[int(best)][1]
        methods[label] = planning.changed(config, "tune.vary", {}, keys).methods[label]
    chosen = planning.plan(plan.name, config.model_copy(update={"methods": methods}), plan.inputs)
    table = table.drop(columns="loss").assign(parameters=table["parameters"].map(axis_value))
    return replace(chosen, named=plan.named, source=plan.source), table
