"""A plan carried out: cells from the cache or from workers, then the whole run folder."""

import contextlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ecgbench.report.stored import Run
from ecgbench.runner import cache
from ecgbench.runner.claiming import new_run
from ecgbench.runner.cluster import compute_on_cluster
from ecgbench.runner.document import to_yaml
from ecgbench.runner.planning import Plan
from ecgbench.runner.results import write_results
from ecgbench.runner.workers import Failure, compute_locally, pool

Results = dict[str, dict[str, cache.Columns]]


@dataclass(frozen=True)
class Options:
    out: Path = Path("results")
    jobs: int | None = None
    fresh: bool = False
    fail_fast: bool = False
    progress: Callable[[int, int], None] = lambda done, total: None
    idle: list[Any] | None = None  # a batch's `workers.pool`
    cluster: Any = None  # a Dask client, in place of this machine's workers


def _collect(plan: Plan, options: Options, manifest: dict[str, Any]) -> Results:
    """Every cell's tables by key, storing each new one as it arrives."""
    cells = dict(zip(plan.keys, plan.cells, strict=True))
    results = {} if options.fresh else {k: found for k in cells if (found := cache.load(k))}
    counts = manifest["cells"]
    counts.update(total=len(cells), cached=len(results))
    missing = {key: cell for key, cell in cells.items() if key not in results}
    failures: dict[str, Failure] = {}
    options.progress(len(results), len(cells))
    with contextlib.ExitStack() as stack:
        if options.cluster:
            outcomes = compute_on_cluster(missing, options.cluster)
        else:
            idle = stack.enter_context(pool()) if options.idle is None else options.idle
            outcomes = compute_locally(missing, options.jobs, idle)
        stack.callback(outcomes.close)
        for key, outcome in outcomes:
            if isinstance(outcome, Failure):
                failures[key] = outcome
            else:
                cache.store(key, outcome)
                results[key] = cache.decode(outcome)
                counts["computed"] += 1
            options.progress(len(results) + len(failures), len(cells))
            if failures and options.fail_fast:
                break
    counts["failed"] = len(cells) - len(results)
    for key, cell in zip(plan.keys, plan.cells, strict=True):
        if key not in results:
            error, trace = failures.get(key, Failure("not run, because of --fail-fast"))
            manifest["failures"].append({"labels": cell.labels, "error": error, "trace": trace})
    return results


def _gather(plan: Plan, results: Results) -> dict[str, pd.DataFrame]:
    """Join the cells' tables of each name, in the plan's order, with their labels in front."""
    joined: dict[str, cache.Columns] = defaultdict(dict)
    lengths: dict[str, int] = defaultdict(int)
    for key, cell in zip(plan.keys, plan.cells, strict=True):
        for name, columns in results.get(key, {}).items():
            if name != "samples" and not cell.details:
                continue
            length = len(next(iter(columns.values()), []))
            labels = {axis: [value] * length for axis, value in cell.labels.items()}
            for column, values in (labels | columns).items():
                so_far = joined[name].setdefault(column, [])
                so_far += [None] * (lengths[name] - len(so_far)) + values
            lengths[name] += length
    return {
        name: pd.DataFrame({column: pd.Series(values) for column, values in columns.items()})
        for name, columns in joined.items()
    }


def execute(plan: Plan, options: Options) -> Run:
    """Compute what the cache lacks, and write the next run folder of the plan's name."""
    experiment = plan.experiment
    facts = {
        "name": plan.name,
        "kind": experiment.kind,
        "seed": experiment.seed,
        "unit": experiment.unit(),
        "metrics": {metric.name: metric.title for metric in experiment.metrics},
        "cells": {"total": len(plan.cells), "computed": 0, "cached": 0, "failed": 0},
        "failures": [],
        "notes": [],
        "figures": {},
        "data_hashes": plan.data_hashes
        if not getattr(experiment, "anonymous", False)
        else {f"file {i}": d for i, d in enumerate(plan.data_hashes.values(), 1)},
        "plugins": plan.plugins,
        "template": experiment.template,
        "origin": experiment.origin(),
    }
    with new_run(options.out / plan.name, facts, plan.named, plan.config) as run:
        resolved = experiment.resolved(run.folder, plan.files)
        (run.folder / "config.yaml").write_text(to_yaml(resolved), "utf-8")
        tables = _gather(plan, _collect(plan, options, run.manifest))
        write_results(run, experiment, tables, options.fresh)
    return run
