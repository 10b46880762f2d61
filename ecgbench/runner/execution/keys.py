"""A cell's key: a hash of everything that its result depends on, and of nothing else."""

import hashlib
import inspect
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from ecgbench.code_hash import code_hash
from ecgbench.errors import InputError
from ecgbench.runner.execution import cache
from ecgbench.runner.execution.cells import Cell
from ecgbench.runner.plugins import extensions
from ecgbench.runner.plugins.attachments import texts
from ecgbench.runner.plugins.loading import Plugin
from ecgbench.runner.plugins.methods import Method
from ecgbench.runs.provenance import package_versions


def may_be_plugin(name: str) -> bool:
    """Tell whether a module may be a plugin or its helper: neither ours nor scikit-learn's."""
    return name.partition(".")[0] not in ("ecgbench", "sklearn")


def _identity(value: Any) -> Any:
    """Return what a key holds of a cell's argument that JSON cannot write."""
    if isinstance(value, BaseModel):
        return dict(value)
    if hasattr(value, "identity"):
        return value.identity()
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise InputError(f"a cell's argument must be plain data, not a {type(value).__name__}")


def _seed(cell: Cell) -> int:
    """Return a seed from a cell's data alone, so that its methods get the same draws."""

    def plain(value: Any) -> Any:
        return None if isinstance(value, Method) else _identity(value)

    return zlib.crc32(json.dumps(cell.arguments, sort_keys=True, default=plain).encode())


@dataclass
class Inputs:
    """Gives cells their keys, and notes on the way what they read."""

    data_hashes: dict[str, str] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)  # what has those hashes, by title
    plugins: dict[str, str] = field(default_factory=dict)
    used: dict[str, Plugin] = field(default_factory=dict)  # those plugins, by digest
    watched: dict[str, int] = field(default_factory=dict)  # a seed for each cell of a user's code
    traces: set[str] = field(default_factory=set)  # of the results so far
    files: dict[str, Path] = field(default_factory=dict)  # that parameters name, by spelling
    titles: dict[str, str] = field(default_factory=dict)  # of methods, by row label
    bounds: set[str] = field(default_factory=set)  # row labels
    defaults: dict[str, dict[str, Any]] = field(default_factory=dict)  # that name files, by label
    hash_code: Callable[..., str] = code_hash  # cached, where the code cannot change
    _code: dict[frozenset[str], list[str]] = field(default_factory=dict)

    def code(self, names: set[str]) -> list[str]:
        """Return the hashes of our code behind some dotted names, and of the plugins if needed."""
        if (key := frozenset(names)) not in self._code:
            own = extensions.active() if any(map(may_be_plugin, names)) else []
            for plugin in own:
                self._note_plugin(plugin)
            imports = [name for plugin in own for name in plugin.imports]
            self._code[key] = [self.hash_code(*names, *imports), *sorted(p.key for p in own)]
        return self._code[key]

    def key(self, cell: Cell) -> str:
        names, has_plugin = {cell.function.__module__}, False

        def plain(value: Any) -> Any:
            nonlocal has_plugin
            names.add(type(value).__module__)
            if hasattr(value, "digest"):
                is_taken = self.data_hashes.get(value.title, value.digest) != value.digest
                title = f"{value.title} ({value.digest[:8]})" if is_taken else value.title
                self.data_hashes[title], self.data[title] = value.digest, value
            if isinstance(value, Method):
                self._note(value, cell)
                has_plugin |= value.plugin is not None
                if value.training:
                    names.add(value.training.function.__module__)
                names.update(
                    value.plugin.imports if value.plugin else [value.target.replace(":", ".")]
                )
            return _identity(value)

        arguments = json.dumps(cell.arguments, sort_keys=True, default=plain)
        function = f"{cell.function.__module__}:{cell.function.__qualname__}"
        parts = [cache.FORMAT, self.code(names), package_versions(), function, arguments]
        key = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
        if has_plugin or any(map(may_be_plugin, names)):
            self.watched[key] = _seed(cell)
        return key

    def _note_plugin(self, plugin: Plugin) -> None:
        self.plugins[plugin.name] = plugin.digest
        self.used[plugin.digest] = plugin

    def _note(self, method: Method, cell: Cell) -> None:
        if method.plugin:
            self._note_plugin(method.plugin)
        self.files |= {each.spelling: each.path for each in method.attachments}
        if method.attachments and "method" in cell.labels:
            self.defaults[cell.labels["method"]] = {
                name: json.loads(json.dumps(argument.default, default=str))
                for name, argument in inspect.signature(method.implementation()).parameters.items()
                if name not in method.parameters
                and self.files.keys() & set(texts(argument.default))
            }
        if method.traits["gives_bound"]:
            self.bounds.add(cell.labels["method"])
        if method.title and cell.labels.get("method") == method.name:
            self.titles.setdefault(method.name, method.title)
