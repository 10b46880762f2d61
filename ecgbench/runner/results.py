"""From the cells' tables to a run's metrics, verdicts, figures and pages."""

import base64
import contextlib
import hashlib
import json
from typing import Any

import pandas as pd

from ecgbench.report import figures, page
from ecgbench.report.statistics import summarise
from ecgbench.report.stored import Run
from ecgbench.report.verdicts import judge_claims, judge_values, select
from ecgbench.runner import cache
from ecgbench.runner.comparability import affects, departures
from ecgbench.runner.experiment import Experiment

_DERIVED_FACTS = ("text_columns", "notes", "figures")  # what `_analyse` adds to the manifest


def _with_holes(summary: pd.DataFrame, experiment: Experiment, failures: list[Any]) -> pd.DataFrame:
    """Add empty rows where failed cells left no figure at all, shaped like their neighbours'."""
    keys = [*experiment.axes(), "metric"]
    shape = (
        summary[keys] if len(summary) else pd.DataFrame({"metric": [experiment.metrics[0].name]})
    )
    for failure in failures:
        labels = {axis: value for axis, value in failure["labels"].items() if axis in keys}
        if select(summary, labels).empty:
            hole = shape.assign(**labels, n=0).drop_duplicates()
            summary = pd.concat([summary, hole], ignore_index=True)
    return summary


def judge(
    experiment: Experiment, samples: pd.DataFrame, failures: list[Any]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of metrics.csv and claims.csv."""
    metrics, unit, changed = experiment.metrics, experiment.unit(), departures(experiment)
    summary = _with_holes(summarise(samples, metrics, unit), experiment, failures)
    rows = summary[experiment.axes()].to_dict("records")
    fair = [
        not experiment.printed.withheld and not any(affects(k, row) for k in changed)
        for row in rows
    ]
    return (
        judge_values(summary, metrics, experiment.printed, fair),
        judge_claims(experiment.claims, samples, metrics, unit),
    )


def _analyse(run: Run, experiment: Experiment, samples: pd.DataFrame) -> None:
    manifest, rows = run.manifest, experiment.printed.values
    summary, claims = judge(experiment, samples, manifest["failures"])
    run.store("metrics.csv", summary)
    run.store("claims.csv", claims)
    judged = summary.dropna(subset="paper")[experiment.axes()].to_dict("records")
    if changed := [k for k in departures(experiment) if any(affects(k, row) for row in judged)]:
        manifest["notes"].append(
            f"This run changes {', '.join(changed)}, so the paper's values that depend on that are"
            " not comparable. The title and the notes describe the config as it was."
        )
    if experiment.printed.withheld and rows:
        manifest["notes"].append(
            f"The paper's values are not comparable: {experiment.printed.withheld}"
        )
    manifest["notes"] += [f"Not comparable: {row['withheld']}" for row in rows if "withheld" in row]
    if absent := experiment.absent(summary):
        manifest["notes"].append(f"Named in the config, but not run: {', '.join(absent)}.")
    # A figure may need a failed cell's data, and the tables must not be lost with it.
    with contextlib.suppress(Exception) if manifest["failures"] else contextlib.nullcontext():
        manifest["notes"] += experiment.remarks(run)
        manifest["figures"] = figures.save(lambda: experiment.figures(run), run.folder / "figures")


def _analyse_once(run: Run, experiment: Experiment, samples: pd.DataFrame, fresh: bool) -> None:
    """Resampling and drawing take seconds, so they are cached under a hash of all their inputs."""
    manifest = run.manifest
    facts = [manifest[fact] for fact in ("source_hash", "packages", "failures", "data_hashes")]
    digest = hashlib.sha256(json.dumps([facts, experiment.model_dump_json()]).encode())
    for file in manifest["text_columns"]:
        digest.update((run.folder / file).read_bytes())
    key = digest.hexdigest()
    if not fresh and (found := cache.load(key)):
        for file, content in zip(*found["files"].values(), strict=True):
            (run.folder / file).write_bytes(base64.b64decode(content))
        manifest.update({fact: values[0] for fact, values in found["facts"].items()})
        return
    _analyse(run, experiment, samples)
    drawn = [f"figures/{path.name}" for path in (run.folder / "figures").iterdir()]
    files = [
        {"file": file, "content": base64.b64encode((run.folder / file).read_bytes()).decode()}
        for file in ("metrics.csv", "claims.csv", *drawn)
    ]
    derived = [{fact: manifest[fact] for fact in _DERIVED_FACTS}]
    cache.store(key, cache.encode({"files": files, "facts": derived}))


def write_results(
    run: Run, experiment: Experiment, tables: dict[str, pd.DataFrame], fresh: bool
) -> None:
    """Fill a run folder."""
    if not run.manifest["failures"]:
        experiment.prune(tables)
        experiment.export(run, tables)
    front = [*experiment.axes(), experiment.unit()]
    samples = tables.pop("samples", pd.DataFrame(columns=front))
    measured = {column for metric in experiment.metrics for column in metric.columns}
    samples = samples.reindex(columns=front + [column for column in samples if column in measured])
    run.store("samples.csv", samples)
    if (where := experiment.by_unit()) is not None and len(samples):
        each = select(samples, where).assign(_one=0)
        tables["units"] = summarise(each, experiment.metrics, "_one").assign(paper=None, verdict="")
    for name, table in tables.items():
        run.store(f"details/{name}.csv", table)
    (run.folder / "figures").mkdir()
    _analyse_once(run, experiment, samples, fresh)
    for file, content in page.files(run).items():
        (run.folder / file).write_bytes(content.encode())
