"""Running a plan: cells from the cache or from workers, then the run folder."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ecgbench.report.pages import documents
from ecgbench.runner.config.document import to_yaml
from ecgbench.runner.execution import cache, tuning, workers
from ecgbench.runner.execution.cells import Cell
from ecgbench.runner.execution.cluster import compute_on_cluster, outdated_on
from ecgbench.runner.execution.keys import may_be_plugin
from ecgbench.runner.execution.planning import Plan
from ecgbench.runner.execution.pool import Failure, Pool
from ecgbench.runner.execution.results import write_results
from ecgbench.runner.plugins import extensions, stored_code, traces
from ecgbench.runner.plugins.loading import Plugin
from ecgbench.runner.plugins.methods import methods_in
from ecgbench.runner.plugins.observations import outdated
from ecgbench.runs.draft import Draft
from ecgbench.runs.manifest import CellCounts, FailedCell, Manifest
from ecgbench.runs.provenance import provenance
from ecgbench.runs.reserving import reserve
from ecgbench.runs.run import Run

NOT_RUN = Failure("not run, because of --fail-fast")


def _silent(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class RunOptions:
    out: Path = Path("results")
    jobs: int | None = None
    fresh: bool = False
    fail_fast: bool = False
    progress: Callable[[int, int], None] = _silent
    pool: Pool | None = None  # a batch's, so that its configs share their workers
    cluster: Any = None  # a Dask client, in place of this machine's workers
    in_process: bool = False  # without either, which saves importing the libraries again


def _compute(cells: dict[str, Cell], plan: Plan, options: RunOptions) -> workers.Outcomes:
    if options.cluster:
        yield from compute_on_cluster(cells, plan, options.cluster)
    elif options.in_process:
        yield from workers.compute_here(cells, plan, options.jobs)
    else:
        with contextlib.nullcontext(options.pool) if options.pool else Pool(options.jobs) as pool:
            is_alone = len(cells) == 1 and pool.is_idle  # then the cell may use all the cores
            workers.start(cells, plan, pool, options.jobs if is_alone else 1)
            yield from pool.results(cells)


def start_early(plan: Plan, pool: Pool, fresh: bool) -> None:
    """Queue a plan's cells before its turn, so that no core waits for the run before it to end.

    Those that depend on tuning or on a fitted method stay until `execute`.
    """
    cells = {
        key: cell
        for key, cell in ([] if plan.candidates else plan.work())
        if (fresh or not cache.has(key)) and not any(m.training for m in methods_in(cell).values())
    }
    workers.start(cells, plan, pool, threads=1)


def _with_models(
    cells: dict[str, Cell], plan: Plan, options: RunOptions
) -> tuple[dict[str, Cell], dict[str, Failure]]:
    """Return the cells with their methods fitted, and those whose fitting failed."""
    needs = [
        (key, name, method, method.training)
        for key, cell in cells.items()
        for name, method in methods_in(cell).items()
        if method.training
    ]
    if not needs:
        return cells, {}
    steps = {id(step): step for *_, step in needs}
    keys = {place: plan.inputs.key(step) for place, step in steps.items()}
    results, failed, _ = _results({keys[at]: step for at, step in steps.items()}, plan, options)
    models = {key: cache.decode(entry.blob) for key, entry in results.items()}
    ready, failures = dict(cells), {}
    for key, name, method, step in needs:
        if (own := keys[id(step)]) in models:
            fitted = method.fitted(models[own], results[own].traces)
            arguments = ready[key].arguments | {name: fitted}
            ready[key] = ready[key]._replace(arguments=arguments)
        else:
            failures[key] = failed.get(own, NOT_RUN)
    return {key: cell for key, cell in ready.items() if key not in failures}, failures


def _results(
    cells: dict[str, Cell], plan: Plan, options: RunOptions
) -> tuple[dict[str, cache.Entry], dict[str, Failure], int]:
    """Return the encoded tables and the failures by key, and how many were cached."""
    earlier = [] if options.fresh else [key for key in cells if key not in (options.pool or ())]
    check = partial(outdated_on, options.cluster) if options.cluster else outdated
    results = traces.load_current(earlier, plan.plugins, check)
    cached = len(results)
    missing = {key: cell for key, cell in cells.items() if key not in results}
    missing, failures = _with_models(missing, plan, options)
    options.progress(cached, len(cells))
    with contextlib.closing(_compute(missing, plan, options)) as outcomes:
        for key, outcome in outcomes:
            if isinstance(outcome, Failure):
                failures[key] = outcome
            else:
                traces.remember(outcome.new_traces)
                results[key] = outcome.entry
            options.progress(len(results) + len(failures), len(cells))
            if failures and options.fail_fast:
                break
    plan.inputs.traces.update(key for entry in results.values() for key in entry.traces)
    return results, failures, cached


def _blobs(results: dict[str, cache.Entry]) -> dict[str, bytes]:
    return {key: entry.blob for key, entry in results.items()}


def _used_plugins(plan: Plan) -> list[Plugin]:
    """Return the plugins that the cells hold, and those that may define the kind or its data."""
    has_own_kind = may_be_plugin(type(plan.config).__module__)
    others = [each for each in plan.plugins if has_own_kind or extensions.has_dataset(each)]
    return list(({each.digest: each for each in others} | plan.inputs.used).values())


def _collect(plan: Plan, options: RunOptions, draft: Draft) -> dict[str, bytes]:
    """Return every cell's encoded tables by key, and record the counts, failures and reads."""
    cells = dict(plan.work())
    results, failures, cached = _results(cells, plan, options)
    failed = []
    for key, cell in plan.work():
        if key not in results:
            error, trace = failures.get(key, NOT_RUN)
            failed.append(FailedCell(labels=cell.labels, error=error, trace=trace))
    counts = CellCounts(
        total=len(cells),
        computed=len(results) - cached,
        cached=cached,
        failed=len(cells) - len(results),
    )
    opened, imported = traces.summary(plan.inputs.traces, plan.plugins)
    imported |= dict(pair for plugin in _used_plugins(plan) for pair in plugin.packages)
    packages = draft.manifest.packages | dict(sorted(imported.items()))
    draft.record(cells=counts, failures=failed, opened=opened, packages=packages)
    return _blobs(results)


def execute(plan: Plan, options: RunOptions) -> Run:
    """Compute what the cache lacks, and write the next run folder of the plan's name."""
    candidates = None
    if plan.candidates:
        cells = {key: cell for *_, own in plan.candidates for key, cell in own.work()}
        plan, candidates = tuning.tuned(plan, _blobs(_results(cells, plan, options)[0]))
    config = plan.config
    manifest = Manifest(
        **provenance(),
        name=plan.name,
        **config.model_dump(include={"kind", "seed"}),
        unit=config.unit(),
        **config.describe_metrics(),
        labels=config.default_labels | plan.inputs.titles | config.labels,
        bounds=sorted(plan.inputs.bounds),
        layout_hash=documents.layout_hash(),
        data_hashes=plan.inputs.data_hashes,
        plugins=plan.inputs.plugins,
        origin=config.origin(),
        cells=CellCounts(total=len(plan.cells)),
    )
    with reserve(options.out / plan.name, manifest, plan.named, plan.source) as draft:
        # A file that a parameter's default names is found again only if the config names it.
        methods = {
            name: plan.inputs.defaults.get(name, {}) | (own or {}) or None
            for name, own in config.methods.items()
        }
        resolved = config.model_copy(update={"methods": methods}).resolved(
            draft.folder, plan.inputs.files
        )
        draft.write("config.yaml", to_yaml(resolved).encode())
        if candidates is not None:
            draft.store("details/tuning.csv", candidates)
        write_results(draft, plan, _collect(plan, options, draft), options.fresh)
        for file, content in documents.files(draft.run()).items():
            draft.write(file, content.encode())
        for file, code in stored_code.files_of(_used_plugins(plan)).items():
            draft.write(file, code)
    return Run(draft.folder, draft.manifest)
