"""Run folders: finding them, and opening them."""

import json
import re
from pathlib import Path

from filelock import FileLock

from ecgbench.errors import InputError
from ecgbench.report.stored import FINISHED, FORMAT, Run

_NEEDED = "name started finished origin plugins data_hashes packages cpu text_columns".split()
LOCK = ".running"  # held by the live run; the system frees it however that process ends


def versions(parent: Path) -> list[Path]:
    """The version folders of one config, oldest first."""
    found = [path for path in parent.glob("v*") if re.fullmatch(r"v\d{3,}", path.name)]
    return sorted(found, key=lambda path: int(path.name[1:]))


def _was_killed(folder: Path) -> bool:
    if not (folder / LOCK).exists():
        return True
    try:
        with FileLock(folder / LOCK, timeout=0):
            return True
    except OSError:  # it is held, or the folder is not ours to lock
        return False


def load_run(folder: str | Path) -> Run:
    """Open a run folder, or the latest run of a config's folder."""
    path = Path(folder)
    if (path / "latest").exists():
        path = path / "latest"
    try:
        manifest = json.loads((path / "manifest.json").read_text("utf-8"))
        stored_format, status = int(manifest["format"]), manifest["status"]
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{folder}: not a run folder, as it has no manifest.json") from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder}: manifest.json is damaged; run its config again") from None
    if stored_format > FORMAT:
        raise InputError(
            f"{folder}: written in format {stored_format}, and this version reads up to"
            f" {FORMAT}; upgrade ecgbench"
        )
    if missing := [key for key in _NEEDED if key not in manifest]:
        raise InputError(f"{folder}: manifest.json lacks '{missing[0]}'; run its config again")
    if Path(manifest["name"]).anchor or ".." in Path(manifest["name"]).parts:
        raise InputError(f"{folder}: manifest.json has a name that is no folder's")
    if status == "running" and _was_killed(path):
        manifest = json.loads((path / "manifest.json").read_text("utf-8"))  # or has it just ended?
        manifest["status"] = manifest["status"].replace("running", "interrupted")
    return Run(path.resolve(), manifest)


def find_runs(folder: Path) -> tuple[list[Run], list[Run]]:
    """The latest finished run of each name below a folder, and the unfinished runs after them.

    A committed run, which has no version folder, stands in only where its name has no other.
    """
    found = {
        file.parent.resolve()
        for file in folder.rglob("manifest.json")  # other programs use that name too
        if re.search(rb'"source_hash"|"format": \d+,\s+"status"', file.read_bytes())
        or ((file.parent / "samples.csv").exists() and file.parent in versions(file.parent.parent))
    }
    latest: dict[str, Run] = {}
    unfinished: list[Run] = []
    runs = [(path in versions(path.parent), load_run(path)) for path in sorted(found)]
    for _, run in sorted(runs, key=lambda pair: (pair[0], pair[1].manifest["started"])):
        name = run.manifest["name"]
        if run.manifest["status"] in FINISHED:
            latest[name] = run
            unfinished = [other for other in unfinished if other.manifest["name"] != name]
        else:
            unfinished.append(run)
    if not found:
        raise InputError(f"{folder}: holds no run folders")
    return [latest[name] for name in sorted(latest)], unfinished


def runs_meant(folder: Path) -> list[Run]:
    """The run that a path names, or else the latest runs below it."""
    if (folder / "manifest.json").exists() or not folder.is_dir():
        return [load_run(folder)]
    latest, unfinished = find_runs(folder)
    return latest or unfinished
