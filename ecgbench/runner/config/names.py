"""Finding configs, and naming their runs."""

import os
import re
from pathlib import Path

from ecgbench.errors import InputError, suggest
from ecgbench.home import CONFIGS
from ecgbench.runs.manifest import MANIFEST


def name_of(path: Path) -> str:
    """Return the path below the nearest `configs` folder without its suffix, or else the stem."""
    parts = path.resolve().with_suffix("").parts
    below = [i for i, part in enumerate(parts[:-1]) if part == "configs"]
    return "/".join(parts[below[-1] + 1 :]) if below else path.stem


def names_of(paths: list[Path]) -> dict[Path, str]:
    """Name a batch's configs. Those that would share a name get their folders in front."""
    names = {path.resolve(): name_of(path) for path in paths}
    chosen: dict[Path, tuple[Path, str]] = {}
    for path in paths:
        name = names[path.resolve()]
        if len(alike := [other for other in names if names[other] == name]) > 1:
            name = path.resolve().relative_to(os.path.commonpath(alike)).with_suffix("").as_posix()
        chosen.setdefault(path.resolve(), (path, name))
    return dict(chosen.values())


def check_name(name: str) -> str:
    if not all(
        re.fullmatch(r"[^./\\\x00-\x1f][^\\\x00-\x1f]{0,199}", part) for part in name.split("/")
    ):
        raise InputError(f"'{name}' cannot name a folder; give another with --name")
    return name


def _yaml_files(folder: Path) -> list[Path]:
    """List the configs below a folder, without hidden files and the copies that runs keep."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml")
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not (path.name == "config.yaml" and path.with_name(MANIFEST).exists())
    )


def bundled() -> dict[str, Path]:
    """Return the shipped configs by name."""
    return {name_of(path): path for path in _yaml_files(CONFIGS)}


def find(wanted: str) -> list[Path]:
    """Return the configs meant by a file, a bundled name, or a folder of either."""
    path, shipped = Path(wanted), bundled()
    if path.is_file():
        return [path]
    name = wanted.removesuffix(".yaml").rstrip("/")
    if wanted in shipped:
        return [shipped[wanted]]
    if path.is_dir() and (found := _yaml_files(path)):
        return found
    if found := [
        p
        for n, p in shipped.items()
        if f"configs/{n}/".startswith((f"configs/{name}/", f"{name}/"))
    ]:
        return found
    raise InputError(f"{wanted}: no such config file or bundled config; {suggest(name, shipped)}")


def is_bundled(path: Path) -> bool:
    """Tell whether a file is a bundled config, or a clone's copy of the installed one."""
    own = bundled().get(name_of(path))
    return own is not None and own.read_bytes() == path.read_bytes()
