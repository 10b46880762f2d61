"""From a checked config to its cells: its own, and those of `sweep`, `withheld` and `tune`."""

import copy
import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ecgbench.errors import InputError, suggest
from ecgbench.runner.config import comparability, expectations, grids
from ecgbench.runner.config.base import Config
from ecgbench.runner.config.document import Document
from ecgbench.runner.config.experiment import Experiment
from ecgbench.runner.config.names import check_name, is_bundled, name_of
from ecgbench.runner.config.validation import Kinds, located, read, validate
from ecgbench.runner.config.withheld import Withheld
from ecgbench.runner.execution.cells import Cell
from ecgbench.runner.execution.keys import Inputs, may_be_plugin
from ecgbench.runner.plugins import extensions, watching
from ecgbench.runner.plugins.loading import Plugin
from ecgbench.runs.manifest import MANIFEST, SETTING
from ecgbench.schema import SettingError

MAX_CELLS = 100_000
UNJUDGED: dict[str, Any] = {"printed": {}, "claims": [], "tables": [{}]}  # for cells alone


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
    withheld: dict[str, "Plan"] = field(default_factory=dict)  # at each setting of `withheld`
    candidates: list[tuple[str, dict[str, Any], "Plan"]] = field(default_factory=list)  # of `tune`

    def work(self) -> Iterator[tuple[str, Cell]]:
        """Yield each cell with its key, those at the withheld settings too."""
        yield from zip(self.keys, self.cells, strict=True)
        for setting, own in self.withheld.items():
            for key, cell in own.work():
                yield key, cell._replace(labels=cell.labels | {SETTING: setting})


def changed(config: Experiment, what: str, top: dict[str, Any], keys: dict[str, Any]) -> Experiment:
    """Return the config with other values at some top-level keys, and then at some dotted ones."""
    folder = next(iter(extensions.search_folders), Path.cwd())  # the config's own
    data = config.model_dump(mode="json", exclude={"withheld", "tune"}, context={"folder": folder})
    data |= copy.deepcopy(top)
    settings = [f"{key}={json.dumps(value, default=str)}" for key, value in keys.items()]
    result = validate(Document.of(data, what), folder, {config.kind: type(config)}, settings)
    assert isinstance(result, Experiment)
    return result


def _sweep_points(config: Experiment) -> Iterator[tuple[dict[str, Any], Experiment]]:
    """Yield the labels and the config of each point of `sweep`."""
    axes, own_values, seen = config.swept(), comparability.settings_of(config), set()
    for grid in config.sweep:
        own = {key: values for key, values in grid.items() if key not in axes}
        for point in grids.points({key: grid[key] for key in axes if key in grid}):
            if (place := json.dumps([own, point], sort_keys=True, default=str)) in seen:
                continue
            seen.add(place)
            there = changed(config, "sweep", UNJUDGED | {"sweep": [own]}, point)
            if there.axes() != config.axes():
                raise SettingError(("sweep",), f"{point} changes which axes there are")
            values = {key: point.get(key, own_values.get(key, "default")) for key in axes}
            yield {axes[key]: grids.axis_value(value) for key, value in values.items()}, there


def _cells(config: Config) -> Iterator[Cell]:
    if not isinstance(config, Experiment) or not config.swept():
        yield from config.cells()
        return
    for labels, there in _sweep_points(config):
        for cell in there.cells():
            yield cell._replace(labels=cell.labels | labels, details=False)


def _candidates(
    name: str, config: Experiment, tune: grids.Tuning, inputs: Inputs
) -> Iterator[tuple[str, dict[str, Any], Plan]]:
    """Yield a plan for each candidate, at the config's own values of the keys that it sweeps."""
    swept = config.swept()
    kept = [{key: grid[key] for key in grid if key not in swept} for grid in config.sweep]
    unswept = {"sweep": [grid for i, grid in enumerate(kept) if grid not in kept[:i]]}
    validation = changed(config, "tune.validation", UNJUDGED | unswept, tune.validation)
    tested = [there for _, there in _sweep_points(config)] if swept else [config]
    if shared := validation.test_data() & set().union(*(each.test_data() for each in tested)):
        example = min(map(str, shared), key=lambda mark: (len(mark), mark))  # a name before a hash
        raise SettingError(
            ("tune", "validation"), f"it must not share {example} with the test data"
        )
    for label, point in tune.candidates():
        alone = {"methods": {label: validation.methods[label]}}
        yield label, point, plan(name, changed(validation, "tune.vary", alone, point), inputs)


def _at_setting(config: Experiment, setting: str, keys: dict[str, Any]) -> Config:
    """Return the config at one setting of `withheld`."""
    sweep = config.withheld or Withheld()
    kept = {name: own for name, own in config.methods.items() if name in (sweep.methods or [name])}
    lowered = {k: min(most, getattr(config, k, None) or most) for k, most in sweep.at_most.items()}
    relevant = {
        key: value
        for key, value in keys.items()
        if not key.startswith("methods.")
        or any(config.affects(key, {"method": name}) for name in kept)
    }
    return changed(config, f"withheld: {setting}", {"methods": kept} | lowered, relevant)


def plan(name: str, config: Config, inputs: Inputs | None = None) -> Plan:
    """List a config's cells, finding and checking its data on the way."""
    # A user's kind may keep what it reads here for its figures, which are cached.
    with watching.watch() if may_be_plugin(type(config).__module__) else nullcontext():
        cells = list(islice(_cells(config), MAX_CELLS + 1))
    if len(cells) > MAX_CELLS:
        raise InputError(f"the grid has over {MAX_CELLS:,} cells, the limit; split the config")
    inputs, withheld = inputs or Inputs(), {}
    keys = list(map(inputs.key, cells))
    if isinstance(config, Experiment) and config.withheld:
        for setting, changes in config.withheld.settings(config.labels):
            withheld[setting] = plan(name, _at_setting(config, setting, changes), inputs)
    candidates = []
    if isinstance(config, Experiment) and config.tune:
        candidates = list(_candidates(name, config, config.tune, inputs))
    plugins = extensions.active()
    return Plan(
        name, config, cells, keys, inputs, plugins, withheld=withheld, candidates=candidates
    )


def _drop_needless_withheld(config: Experiment) -> None:
    """Drop `withheld` if the experiment is not the paper's, or lacks the methods that it names."""
    if sweep := config.withheld:
        is_other = any(not key.startswith("methods.") for key in comparability.departures(config))
        if is_other or not set(sweep.methods or config.methods) & set(config.methods):
            config.withheld = None


def _list_added_methods(config: Experiment, as_written: Config) -> None:
    if as_written.methods:
        added = [name for name in config.methods if name not in as_written.methods]
        config.compare = [name for name in config.methods if name in [*config.compare, *added]]


def _check_methods(config: Config, as_written: Config, cells: list[Cell]) -> None:
    """Refuse the name of a method that the config lacks, unless `--set` has removed it."""
    planned = {str(cell.labels["method"]) for cell in cells if "method" in cell.labels}
    if isinstance(config, Experiment) and planned:  # or only its results name the methods
        known = sorted({*planned, *config.methods, *as_written.methods})
        for key, axis, name in config.named_values():
            if axis == "method" and name not in known:
                raise SettingError(key, f"there is no method '{name}'; {suggest(name, known)}")


def search_beside(config: Path | None) -> None:
    """Look for the files that parameters name beside a config, and then in the current folder."""
    beside = [config.resolve().parent] if config else []
    extensions.search_folders[:] = [*beside, Path.cwd()]


def _read(
    source: Path | dict[str, Any], kinds: Kinds, settings: Sequence[str]
) -> tuple[Config, Document]:
    if isinstance(source, Path):
        return read(source, kinds, settings)
    document = Document.of(copy.deepcopy(source), "config")
    return validate(document, Path.cwd(), kinds, settings), document


def plan_file(
    source: Path | dict[str, Any],
    kinds: Kinds,
    settings: Sequence[str] = (),
    name: str | None = None,
    named: bool = False,
    pinned: bool = True,
) -> Plan:
    """Plan a config's file or its keys. Unless `pinned`, settings only say where files moved."""
    path = source if isinstance(source, Path) else None
    config, document = _read(source, kinds, settings)
    as_written = config
    if pinned and settings:
        with suppress(InputError):  # it may be whole only with its settings
            as_written = _read(source, kinds, ())[0]
    if pinned and isinstance(config, Experiment) and isinstance(as_written, Experiment):
        comparability.note_changed_settings(config, as_written)
        _drop_needless_withheld(config)
        _list_added_methods(config, as_written)
        if path and is_bundled(path):
            expectations.drop_outdated(config, as_written)
    if named and name:
        config.named(name)
    search_beside(path)
    try:
        planned = plan(
            name_of(path) if path and not name else check_name(name or config.kind), config
        )
        if not (path and path.with_name(MANIFEST).exists()):  # a run's own may have lost methods
            _check_methods(config, as_written, planned.cells)
        return replace(planned, named=named, source=path and path.resolve())
    except SettingError as error:
        raise located(document, error) from None
    except InputError as error:
        raise InputError(f"{document.name}: {error}") from None
