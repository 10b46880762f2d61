"""A new run folder: claiming the next version, and recording how its run ends."""

import contextlib
import os
import platform
import re
import shutil
import subprocess
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from ecgbench.errors import InputError
from ecgbench.home import CONFIGS, PACKAGE, source_hash
from ecgbench.report.folders import LOCK, load_run, versions
from ecgbench.report.stored import FORMAT, Run, file_hash
from ecgbench.runner.cells import package_versions

SOURCE = ".config"  # beside the versions, and never published: where their config is


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _git_commit() -> str | None:
    if not (PACKAGE.parent / ".git").exists() or not shutil.which("git"):
        return None
    command = ["git", "-C", str(PACKAGE), "rev-parse", "--verify", "--quiet", "HEAD"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None


def _cpu() -> str:
    """The processor's name, and a hash of its instruction sets, which decide how sums round."""
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    name, flags = (
        re.search(rf"(?:{key})\s*: (.+)", text) for key in ("model name", "flags|Features")
    )
    checksum = zlib.crc32((flags[1] if flags else platform.platform()).encode())
    return f"{name[1] if name else platform.machine()} ({checksum:08x})"


def _earlier_runs(parent: Path) -> list[Run]:
    """The runs that can be read, with those that were killed recorded as interrupted."""
    runs = []
    for folder in versions(parent):
        with contextlib.suppress(InputError):  # it has no manifest, or a newer format
            runs.append(run := load_run(folder))
            if run.manifest["status"] == "interrupted" and not run.manifest["finished"]:
                run.manifest["finished"] = _now()
                run.store_manifest()
                (folder / LOCK).unlink(missing_ok=True)
    return runs


def _point_latest(folder: Path) -> None:
    latest, draft = folder.parent / "latest", folder.parent / ".latest"
    if latest.exists() and int(latest.resolve().name[1:]) > int(folder.name[1:]):
        return
    draft.unlink(missing_ok=True)
    draft.symlink_to(folder.name)
    draft.replace(latest)


def _record_config(parent: Path, config: Path, named: bool) -> None:
    """Refuse a config whose name is taken by another that still exists."""
    if (parent / SOURCE).exists() and versions(parent) and not named:
        earlier = (parent.resolve() / (parent / SOURCE).read_text("utf-8")).resolve()
        bundled = any(path.is_relative_to(CONFIGS) for path in (earlier, config))
        is_other = earlier.is_file() and not earlier.samefile(config)
        if is_other and not (bundled and earlier.read_bytes() == config.read_bytes()):
            raise InputError(
                f"{parent} holds the runs of another config, {os.path.relpath(earlier)};"
                " give this one a folder with --name or --out"
            )
    (parent / SOURCE).write_text(os.path.relpath(config, parent.resolve()), "utf-8")


@contextlib.contextmanager
def new_run(parent: Path, facts: dict[str, Any], named: bool, config: Path | None) -> Iterator[Run]:
    """Claim the next version folder, and record in it how the block ends.

    Unless the user `named` the folder, it takes results of one origin only.
    """
    manifest = {
        "format": FORMAT,
        "status": "running",
        "started": _now(),
        "finished": None,
        "version": version("ecgbench"),
        "source_hash": source_hash(),
        "git_commit": _git_commit(),
        "packages": package_versions(),
        "cpu": _cpu(),
        "text_columns": {},
        **facts,
    }
    latest = parent / "latest"
    if (
        not re.fullmatch(r"v\d+", str(latest.readlink()))
        if latest.is_symlink()
        else latest.exists()
    ):
        raise InputError(f"{parent / 'latest'} should be a link to a version; move it away")
    made = [path for path in (parent, *parent.parents) if not path.exists()]
    parent.mkdir(parents=True, exist_ok=True)
    turn = FileLock(parent / ".lock")
    with turn:
        origins = [earlier.manifest["origin"] for earlier in _earlier_runs(parent)]
        if origins and facts["origin"] not in (None, origins[-1]) and not named:
            raise InputError(
                f"{parent} holds results from another place, perhaps another person's;"
                " say with --name which folder this one belongs in"
            )
        if config:
            _record_config(parent, config, named)
        number = max((int(path.name[1:]) for path in versions(parent)), default=0) + 1
        run = Run(parent.resolve() / f"v{number:03}", manifest)
        run.folder.mkdir()
        alive = FileLock(run.folder / LOCK)
        alive.acquire()
    try:
        run.store_manifest()
        yield run
        written = (p for p in sorted(run.folder.rglob("*")) if p.is_file())
        files = {p.relative_to(run.folder).as_posix(): p for p in written}
        manifest["files"] = {
            n: file_hash(p) for n, p in files.items() if n not in (LOCK, "manifest.json")
        }
        manifest.update(status="failed" if manifest["failures"] else "complete", finished=_now())
        with turn:
            run.store_manifest()
            _point_latest(run.folder)
    except InputError:
        shutil.rmtree(run.folder)
        with contextlib.suppress(OSError):  # another run may have moved in
            if not versions(parent):
                (parent / ".lock").unlink()
                (parent / SOURCE).unlink(missing_ok=True)
            for path in made:
                path.rmdir()
        raise
    except BaseException:
        manifest.update(status="interrupted", finished=_now())
        with contextlib.suppress(OSError):  # the disk may be full
            run.store_manifest()
        raise
    finally:
        alive.release()
        (run.folder / LOCK).unlink(missing_ok=True)
