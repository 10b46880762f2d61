"""From a config's file to a checked list of cells."""

import copy
import json
import typing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ecgbench.errors import InputError, suggest
from ecgbench.home import PACKAGE
from ecgbench.runner import comparability, expectations, extensions, grids
from ecgbench.runner.cells import Cell
from ecgbench.runner.comparability import affects
from ecgbench.runner.config import Config
from ecgbench.runner.document import Document, KeyPath
from ecgbench.runner.experiment import Experiment
from ecgbench.runner.keys import Inputs
from ecgbench.runner.names import check_name, is_bundled, name_of
from ecgbench.runner.plugins import Plugin
from ecgbench.runner.roles import methods_as_mapping
from ecgbench.runner.withheld import Withheld
from ecgbench.runs.manifest import SETTING
from ecgbench.schema import SettingError, explain

MAX_CELLS = 100_000
UNJUDGED: dict[str, Any] = {"printed": {}, "claims": [], "tables": [{}]}  # for cells alone

Kinds = Mapping[str, type[Config]]


@dataclass(frozen=True)
class Plan:
    name: str
    config: Config
    cells: list[Cell]
    keys: list[str]
    inputs: Inputs
    plugins: list[Plugin]  # that workers must load
    named: bool = False  # whether the user chose the name
    source: Path | None = None  # the config's file
    sweep: dict[str, "Plan"] = field(default_factory=dict)  # at each withheld setting
    candidates: list[tuple[str, dict[str, Any], "Plan"]] = field(default_factory=list)  # of `tune`

    def work(self) -> Iterator[tuple[str, Cell]]:
        """Each cell with its key, those of the sweep too."""
        yield from zip(self.keys, self.cells, strict=True)
        for setting, own in self.sweep.items():
            for key, cell in own.work():
                yield key, cell._replace(labels=cell.labels | {SETTING: setting})


def sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from sections_in(argument)


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for key in path:
        if key in model.model_fields:
            model = next(sections_in(model.model_fields[str(key)].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _located(document: Document, error: SettingError) -> InputError:
    # Pydantic also puts the branches of unions, such as "list[int]", into its paths.
    path = tuple(key for key in error.path if not str(key).endswith("]"))
    dotted = ".".join(map(str, path))
    return InputError(": ".join(filter(None, [document.locate(path), dotted, error.message])))


def read(path: Path, kinds: Kinds, settings: Sequence[str] = ()) -> tuple[Config, Document]:
    """Parse and validate a config, without touching data."""
    document = Document.read(path, name_of(path) if path.is_relative_to(PACKAGE) else str(path))
    return validate(document, path.resolve().parent, kinds, settings), document


def _spell_out(data: dict[str, Any], setting: str, kinds: Kinds) -> None:
    """Turn a bare word such as `dataset: mitdb` into its keys, before one of them is set."""
    key, dot, _ = setting.partition("=")[0].partition(".")
    model = kinds.get(str(data.get("kind")))
    if dot and model and isinstance(data.get(key), str) and key in model.model_fields:
        for section in sections_in(model.model_fields[key].annotation):
            if from_word := getattr(section, "_from_word", None):
                data[key] = from_word(data[key])


def validate(
    document: Document, folder: Path, kinds: Kinds, settings: Sequence[str], needs_data: bool = True
) -> Config:
    """The document's config. Its paths are relative to `folder`."""
    if not isinstance(document.data, dict):
        found = "is empty" if document.data is None else "is not a mapping"
        raise InputError(f"{document.name}: {found}; expected keys such as `kind:` and `seed:`")
    for setting in settings:
        _spell_out(document.data, setting, kinds)
        if "methods" in document.data:  # so that a list of names can be added to as well
            document.data["methods"] = methods_as_mapping(document.data["methods"])
        document.override(setting)
    kind = document.data.get("kind")
    if not isinstance(kind, str) or kind not in kinds:
        problem = "this key is required" if kind is None else f"unknown kind '{kind}'"
        raise _located(document, SettingError(("kind",), f"{problem}; {suggest(str(kind), kinds)}"))
    model = kinds[kind]
    try:
        context = {"folder": folder, "typed": document.typed, "needs_data": needs_data}
        config = model.model_validate(document.data, context=context)
        config.check_references()
    except ValidationError as error:
        raise _located(document, explain(error, lambda at: _keys_at(model, at))) from None
    except SettingError as error:
        raise _located(document, error) from None
    return config


def _changed(
    config: Experiment, what: str, top: dict[str, Any], keys: dict[str, Any]
) -> Experiment:
    """The config with other values at some top-level keys, and then at some dotted ones."""
    folder = next(iter(extensions.search_folders), Path.cwd())  # the config's own
    data = config.model_dump(mode="json", exclude={"withheld", "tune"}, context={"folder": folder})
    data |= copy.deepcopy(top)
    settings = [f"{key}={json.dumps(value, default=str)}" for key, value in keys.items()]
    changed = validate(Document.of(data, what), folder, {config.kind: type(config)}, settings)
    assert isinstance(changed, Experiment)
    return changed


def _swept_cells(config: Experiment) -> Iterator[Cell]:
    """The cells at each point of `sweep`, with the point among their labels."""
    axes, own_values, seen = config.swept(), comparability.settings_of(config), set()
    for grid in config.sweep:
        own = {key: values for key, values in grid.items() if key not in axes}
        for point in grids.points({key: grid[key] for key in axes if key in grid}):
            if (place := json.dumps([own, point], sort_keys=True, default=str)) in seen:
                continue
            seen.add(place)
            there = _changed(config, "sweep", UNJUDGED | {"sweep": [own]}, point)
            if there.axes() != config.axes():
                raise SettingError(("sweep",), f"{point} changes which axes there are")
            values = {key: point.get(key, own_values.get(key, "default")) for key in axes}
            labels = {axes[key]: grids.axis_value(value) for key, value in values.items()}
            for cell in there.cells():
                yield cell._replace(labels=cell.labels | labels, details=False)


def _candidates(
    name: str, config: Experiment, tune: grids.Tuning, inputs: Inputs
) -> Iterator[tuple[str, dict[str, Any], Plan]]:
    validation = _changed(config, "tune.validation", UNJUDGED, tune.validation)
    if shared := validation.test_data() & config.test_data():
        example = min(map(str, shared), key=lambda mark: (len(mark), mark))  # a name before a hash
        raise SettingError(
            ("tune", "validation"), f"it must not share {example} with the test data"
        )
    for label, point in tune.candidates():
        alone = {"methods": {label: validation.methods[label]}}
        yield label, point, plan(name, _changed(validation, "tune.vary", alone, point), inputs)


def _at_setting(config: Experiment, setting: str, keys: dict[str, Any]) -> Config:
    """The config at one setting of its sweep."""
    sweep = config.withheld or Withheld()
    kept = {name: own for name, own in config.methods.items() if name in (sweep.methods or [name])}
    lowered = {k: min(most, getattr(config, k, None) or most) for k, most in sweep.at_most.items()}
    relevant = {
        key: value
        for key, value in keys.items()
        if not key.startswith("methods.") or any(affects(key, {"method": name}) for name in kept)
    }
    return _changed(config, f"withheld: {setting}", {"methods": kept} | lowered, relevant)


def plan(name: str, config: Config, inputs: Inputs | None = None) -> Plan:
    """List a config's cells, finding and checking its data on the way."""
    each = (
        _swept_cells(config)
        if isinstance(config, Experiment) and config.swept()
        else config.cells()
    )
    cells = list(islice(each, MAX_CELLS + 1))
    if len(cells) > MAX_CELLS:
        raise InputError(f"the grid has over {MAX_CELLS:,} cells, the limit; split the config")
    inputs, sweep = inputs or Inputs(), {}
    keys = list(map(inputs.key, cells))
    if isinstance(config, Experiment) and config.withheld:
        for setting, changes in config.withheld.settings(config.labels):
            sweep[setting] = plan(name, _at_setting(config, setting, changes), inputs)
    candidates = []
    if isinstance(config, Experiment) and config.tune:
        candidates = list(_candidates(name, config, config.tune, inputs))
    plugins = extensions.active()
    return Plan(name, config, cells, keys, inputs, plugins, sweep=sweep, candidates=candidates)


def _drop_needless_sweep(config: Config) -> None:
    """A sweep is about the paper's own experiment, and about the methods that it names."""
    if isinstance(config, Experiment) and (sweep := config.withheld):
        is_other = any(not key.startswith("methods.") for key in comparability.departures(config))
        if is_other or not set(sweep.methods or config.methods) & set(config.methods):
            config.withheld = None


def search_beside(config: Path | None) -> None:
    """Look for the files that parameters name beside a config, and then in the current folder."""
    beside = [config.resolve().parent] if config else []
    extensions.search_folders[:] = [*beside, Path.cwd()]


def plan_file(
    path: Path,
    kinds: Kinds,
    settings: Sequence[str] = (),
    name: str | None = None,
    named: bool = False,
    pinned: bool = True,
) -> Plan:
    """A config's plan. Unless `pinned`, the settings only say where its files have moved."""
    config, document = read(path, kinds, settings)
    if pinned:
        as_written = config
        with suppress(InputError):  # it may be whole only with its settings
            as_written = read(path, kinds)[0] if settings else config
        comparability.pin(config, as_written)
        _drop_needless_sweep(config)
        if is_bundled(path):
            expectations.lapse(config, as_written)
    if named and name:
        config.named(name)
    search_beside(path)
    try:
        planned = plan(check_name(name) if name else name_of(path), config)
        return replace(planned, named=named, source=path.resolve())
    except SettingError as error:
        raise _located(document, error) from None
    except InputError as error:
        raise InputError(f"{document.name}: {error}") from None
