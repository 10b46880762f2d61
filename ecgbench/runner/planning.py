"""From a config's path or name to a checked list of cells."""

import os
import re
import typing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ecgbench.errors import InputError, suggest
from ecgbench.home import CONFIGS, PACKAGE
from ecgbench.runner import comparability, plugins
from ecgbench.runner.cells import Cell, identify
from ecgbench.runner.document import Document, KeyPath
from ecgbench.runner.experiment import Experiment
from ecgbench.runner.methods import SettingError, explain, methods_as_mapping

MAX_CELLS = 100_000

Kinds = Mapping[str, type[Experiment]]


@dataclass(frozen=True)
class Plan:
    name: str
    experiment: Experiment
    cells: list[Cell]
    keys: list[str]
    data_hashes: dict[str, str]
    plugins: dict[str, str]
    files: dict[str, Path]  # those that plugins' parameters name, by their spelling
    named: bool = False  # whether the user chose the name
    config: Path | None = None


def name_of(path: Path) -> str:
    """The path below the nearest `configs` folder without its suffix, or else the stem."""
    parts = path.resolve().with_suffix("").parts
    below = [i for i, part in enumerate(parts[:-1]) if part == "configs"]
    return "/".join(parts[below[-1] + 1 :]) if below else path.stem


def names_of(paths: list[Path]) -> dict[Path, str]:
    """The names of a batch's configs. Those that would share one get their folders in front."""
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
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml"))


def bundled() -> dict[str, Path]:
    """The shipped configs by name."""
    return {name_of(path): path for path in _yaml_files(CONFIGS)}


def find(wanted: str) -> list[Path]:
    """The configs meant by a file, a bundled name, or a folder of either."""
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


def sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from sections_in(argument)


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for key in path:
        if key in model.model_fields:
            model = next(sections_in(model.model_fields[str(key)].annotation), model)
    return list(model.model_fields)


def _located(document: Document, error: SettingError) -> InputError:
    # Pydantic also puts the branches of unions, such as "list[int]", into its paths.
    path = tuple(key for key in error.path if not str(key).endswith("]"))
    dotted = ".".join(map(str, path))
    return InputError(": ".join(filter(None, [document.locate(path), dotted, error.message])))


def read(path: Path, kinds: Kinds, settings: Sequence[str] = ()) -> tuple[Experiment, Document]:
    """Parse and validate a config, without touching data."""
    document = Document.read(path, name_of(path) if path.is_relative_to(PACKAGE) else str(path))
    return validate(document, path.resolve().parent, kinds, settings), document


def validate(document: Document, folder: Path, kinds: Kinds, settings: Sequence[str]) -> Experiment:
    """The document's experiment. Its paths are relative to `folder`."""
    if not isinstance(document.data, dict):
        found = "is empty" if document.data is None else "is not a mapping"
        raise InputError(f"{document.name}: {found}; expected keys such as `kind:` and `seed:`")
    for setting in settings:
        if "methods" in document.data:  # so that a list of names can be added to as well
            document.data["methods"] = methods_as_mapping(document.data["methods"])
        document.override(setting)
    kind = document.data.get("kind")
    if not isinstance(kind, str) or kind not in kinds:
        problem = "this key is required" if kind is None else f"unknown kind '{kind}'"
        raise _located(document, SettingError(("kind",), f"{problem}; {suggest(str(kind), kinds)}"))
    model = kinds[kind]
    try:
        context = {"folder": folder, "typed": document.typed}
        experiment = model.model_validate(document.data, context=context)
        experiment.check_references()
    except ValidationError as error:
        raise _located(document, explain(error, lambda at: _keys_at(model, at))) from None
    except SettingError as error:
        raise _located(document, error) from None
    return experiment


def plan(name: str, experiment: Experiment) -> Plan:
    """List an experiment's cells, finding and checking its data on the way."""
    cells = list(islice(experiment.cells(), MAX_CELLS + 1))
    if len(cells) > MAX_CELLS:
        raise InputError(f"the grid has over {MAX_CELLS:,} cells, the limit; split the config")
    data_hashes: dict[str, str] = {}
    plugins: dict[str, str] = {}
    files: dict[str, Path] = {}
    keys = [identify(cell, data_hashes, plugins, files) for cell in cells]
    return Plan(name, experiment, cells, keys, data_hashes, plugins, files)


def plan_file(
    path: Path,
    kinds: Kinds,
    settings: Sequence[str] = (),
    name: str | None = None,
    named: bool = False,
    pinned: bool = True,
) -> Plan:
    """A config's plan. Unless `pinned`, the settings only say where its files have moved."""
    experiment, document = read(path, kinds, settings)
    if pinned:
        as_written = experiment
        with suppress(InputError):  # it may be whole only with its settings
            as_written = read(path, kinds)[0] if settings else experiment
        comparability.pin(experiment, as_written)
    plugins.search_folders[:] = [path.resolve().parent, Path.cwd()]
    try:
        planned = plan(check_name(name) if name else name_of(path), experiment)
        return replace(planned, named=named, config=path.resolve())
    except SettingError as error:
        raise _located(document, error) from None
    except InputError as error:
        raise InputError(f"{document.name}: {error}") from None
