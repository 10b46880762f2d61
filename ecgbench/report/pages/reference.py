"""Runs copied into a folder that a repository can keep, with their scoreboard."""

import fnmatch
import os
import re
import shutil
from pathlib import Path

from ecgbench.errors import InputError, suggest
from ecgbench.home import relative_path
from ecgbench.io.hashing import file_hash
from ecgbench.report.pages import page
from ecgbench.report.pages.markdown import to_markdown
from ecgbench.report.pages.scoreboard import SIGNATURE, scoreboard
from ecgbench.runs.folders import load_run, versions
from ecgbench.runs.manifest import Manifest
from ecgbench.runs.run import UNITS, Run
from ecgbench.writing import recover_folder, replace_text, replacing_folder

MAX_KEPT_SAMPLES = 200_000  # bytes


def refuse_to_replace(path: Path, signature: str) -> None:
    if path.is_symlink() or (path.exists() and signature.encode() not in path.read_bytes()[:1000]):
        raise InputError(f"{path} was not written by ecgbench, and would be lost; move it away")


def _kept_files(run: Run) -> list[str]:
    shown = {UNITS, *map(run.image, run.info.figures)}
    files = [
        f
        for f in run.files
        if f in shown or not (f.endswith(".html") or f.startswith(("details/", "figures/")))
    ]
    is_bulky = (
        "samples.csv" in files and (run.folder / "samples.csv").stat().st_size > MAX_KEPT_SAMPLES
    )
    return [file for file in files if not (is_bulky and file == "samples.csv")]


def _replaced_files(run: Run, target: Path) -> list[str]:
    """The files of an earlier copy at `target`. Anything else in the way is refused."""
    refusal = InputError(f"{target} is not a kept run of {run.info.name}; choose another folder")
    try:
        earlier = load_run(target) if (target / "manifest.json").exists() else None
    except InputError:
        raise refusal from None
    if versions(target) or (earlier and earlier.info.name != run.info.name):
        raise refusal
    old = earlier.files if earlier else []
    if any(os.path.lexists(target / file) for file in set(_kept_files(run)) - set(old)):
        raise refusal
    return old


def _config_at(run: Run, target: Path) -> str:
    """config.yaml with the paths that lead out of the run folder starting from `target`."""

    def upwards(match: re.Match[str]) -> str:
        above = (run.folder / match[0]).resolve()
        return f"{relative_path(above, target)}/"

    config = (run.folder / "config.yaml").read_text("utf-8")
    return re.sub(r"(?:(?<=: )|(?<=: ['\"])|(?<=\[)|(?<=, )|(?<=- ))(\.\./)+", upwards, config)


def _with_figures(runs: list[Run], figures: list[str]) -> list[Run]:
    """Return the runs with only those figures that match a pattern such as table2/nmse."""
    known = [f"{run.info.name}/{name}" for run in runs for name in run.info.figures]
    for pattern in figures:
        if not fnmatch.filter(known, pattern):
            raise InputError(f"no run has the figure '{pattern}'; {suggest(pattern, known)}")
    wanted = {name for pattern in figures for name in fnmatch.filter(known, pattern)}

    def narrowed(info: Manifest) -> Manifest:
        own = {name: text for name, text in info.figures.items() if f"{info.name}/{name}" in wanted}
        return info.replace(figures=own)

    return [Run(run.folder, narrowed(run.info)) for run in runs]


def keep(runs: list[Run], folder: Path, figures: list[str] | None = None) -> None:
    """Copy runs to reference/<name> without HTML or bulky files, and write the scoreboard."""
    refuse_to_replace(folder / "README.md", SIGNATURE)
    runs = _with_figures(runs, figures) if figures else runs
    targets = [(run, (folder / "reference" / run.info.name).resolve()) for run in runs]
    for run, target in targets:
        run.require_intact()
        recover_folder(target)
    moves = [(run, to, _replaced_files(run, to)) for run, to in targets if to != run.folder]
    for run, target, old in moves:
        with replacing_folder(target) as draft:
            for file in old:
                (draft / file).unlink()
            files = _kept_files(run)
            for file in files:
                (draft / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(run.folder / file, draft / file)
            (draft / "config.yaml").write_bytes(_config_at(run, target).encode())
            if figures:  # so that it links to no picture that was left out
                (draft / "table.md").write_bytes(to_markdown(page.compose(run)).encode())
            hashes = {file: file_hash(draft / file) for file in files if file in run.info.files}
            run.info.replace(files=hashes).write(draft)
    replace_text(folder / "README.md", scoreboard(runs))
