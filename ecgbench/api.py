"""The runner for scripts and notebooks."""

import json
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ecgbench import storage
from ecgbench.errors import InputError
from ecgbench.experiments import KINDS
from ecgbench.report.folders import load_run
from ecgbench.report.stored import Run
from ecgbench.runner import planning
from ecgbench.runner.document import Document, to_yaml
from ecgbench.runner.execution import Options, execute
from ecgbench.runner.plugins import method, use_files

__all__ = ["load_run", "method", "run"]


def run(
    config: str | Path,
    *,
    out: str | Path = "results",
    settings: Mapping[str, Any] | None = None,
    plugins: Sequence[str | Path] = (),
    jobs: int | None = None,
    fresh: bool = False,
    name: str | None = None,
) -> Run:
    """Run one config, given by path or bundled name, and return its run folder.

    `settings` maps dotted keys to values, as `--set` does, and `plugins` lists files as `--plugin`
    does. Bad input raises `InputError`, a `ValueError`.
    If a cell fails, a warning says so and `manifest["status"]` is "failed".
    """
    paths = planning.find(str(config))
    if len(paths) > 1:
        raise InputError(f"{config}: holds {len(paths)} configs; run them one at a time")
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}")
    use_files([plugins] if isinstance(plugins, str | Path) else plugins)
    overrides = [f"{key}={json.dumps(v, default=_plain)}" for key, v in (settings or {}).items()]
    plan = planning.plan_file(paths[0], KINDS, overrides, name, bool(name))
    finished = execute(plan, Options(Path(out), jobs, fresh))
    if failures := finished.manifest["failures"]:
        warnings.warn(f"{len(failures)} cells failed; first: {failures[0]['error']}", stacklevel=2)
    return finished


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, Path) else np.asarray(value).tolist()


def plan_analysis(
    recording: str, keys: dict[str, Any], name: str | None, settings: Sequence[str]
) -> planning.Plan:
    """The plan of `ecgbench analyze` for one recording. Keys that are None keep their defaults."""
    source = "url" if storage.is_url(recording) else "recording"
    file = storage.file_name(recording) if source == "url" else Path(recording).name
    stem = re.sub(r"\.(csv|tsv|txt|hea|dat)$", "", file, flags=re.IGNORECASE)
    named, name = name is not None, planning.check_name(stem if name is None else name)
    keys = keys | {"anonymous": name != stem}
    config = {"kind": "analysis", "seed": 0, "title": f"ECG report: {name}", source: recording}
    if recording == "demo" and not Path("demo.hea").exists():
        config = {"kind": "analysis", "seed": 0, "title": "ECG report: a synthetic recording"}
    config |= {key: value for key, value in keys.items() if value is not None}
    document = Document(to_yaml(config), recording)
    document.origins.clear()  # nobody wrote this config, so messages name no line
    analysis = planning.validate(document, Path.cwd(), KINDS, settings)
    return replace(planning.plan(name, analysis), named=named)
