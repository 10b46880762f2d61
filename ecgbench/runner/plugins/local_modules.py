"""The user's own modules that a plugin imports: found, hashed, and imported from their source.

Importing the very bytes that were hashed keeps a result true to its key, on any machine.
"""

import ast
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib import metadata
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ecgbench.code_hash import imported

_SITE_FOLDERS = {"site-packages", "dist-packages"}
_IN_EVERY_KEY = ("ecgbench", "numpy", "scipy", "numba", "pandas", "sklearn", "pywt", "wfdb")
_providers = cache(metadata.packages_distributions)  # which reads every package's list of files


class LocalModule(NamedTuple):
    name: str
    path: str  # where it was read; a worker need not have that file
    source: bytes

    def imported_names(self) -> Iterator[str]:
        is_package = self.path.endswith("__init__.py")
        return imported_names(
            self.source, self.name if is_package else self.name.rpartition(".")[0]
        )


class _Importer(SourceLoader):
    modules: dict[str, LocalModule] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        return spec_from_file_location(name, self.modules[name].path, loader=self)

    def get_filename(self, name: str | None = None) -> str:
        return self.modules[str(name)].path

    def get_data(self, path: str) -> bytes:
        sources = [module.source for module in self.modules.values() if module.path == path]
        return sources[0] if sources else Path(path).read_bytes()


_IMPORTER = _Importer()


def activate(modules: Sequence[LocalModule]) -> None:
    """Make `import` give these sources, in place of any other version that is loaded."""
    if modules and _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)
    has_changed = any(_IMPORTER.modules.get(module.name, module) != module for module in modules)
    for module in modules:
        if has_changed or module.name not in _IMPORTER.modules:  # other plugins may use the rest
            sys.modules.pop(module.name, None)
            _IMPORTER.modules[module.name] = module


def deactivate() -> None:
    _providers.cache_clear()
    while _IMPORTER.modules:
        sys.modules.pop(_IMPORTER.modules.popitem()[0], None)


def imported_names(source: bytes, package: str = "") -> Iterator[str]:
    """Yield the dotted names that a source may import, inside its functions too."""
    with suppress(SyntaxError, ValueError):  # importing it will say so, with the line
        for node in ast.walk(ast.parse(source)):
            yield from (dotted for _, dotted in imported(node, package))
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
                ("import_module", "__import__")
            ):
                yield from (str(a.value) for a in node.args[:1] if isinstance(a, ast.Constant))


def is_file_name(text: str) -> bool:
    return bool(re.fullmatch(r".+\.\w+", text))


def file_names(source: bytes) -> set[str]:
    """Return the strings in a source that look like the name or path of a file."""
    with suppress(SyntaxError, ValueError):
        constants = (n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant))
        return {c for c in constants if isinstance(c, str) and is_file_name(c)}
    return set()


@cache
def _installed_in(folder: Path) -> set[str]:
    """Return the files and folders that `pip install --target` put there."""
    records = map(metadata.Distribution.at, folder.glob("*.dist-info"))
    return {file.parts[0] for record in records for file in record.files or []}


@lru_cache(maxsize=4096)
def is_installed(path: str) -> bool:
    """Tell whether a file is installed in any environment, such as one on PYTHONPATH."""
    file = Path(path)
    if _SITE_FOLDERS.intersection(file.parts) or file.is_relative_to(sysconfig.get_path("stdlib")):
        return True
    return any(inside.name in _installed_in(inside.parent) for inside in (file, *file.parents))


def is_local(module: ModuleType) -> bool:
    path = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(path, str) and not is_installed(path)


def distributions(names: Iterable[str]) -> list[str]:
    """Return the installed distributions behind top-level names, but for those in every key."""
    others = set(names) - {"", *_IN_EVERY_KEY, *sys.stdlib_module_names}
    return sorted({provider for name in others for provider in _providers().get(name, [])})


def _top_level(name: str, folder: Path) -> ModuleSpec | None:
    """Return where an import finds a name. One beside the plugin hides no installed one."""
    if not name.isidentifier() or name in ("ecgbench", "__main__", *sys.stdlib_module_names):
        return None
    found = PathFinder.find_spec(name)
    if found is None and name not in _IMPORTER.modules:
        with suppress(ValueError):  # a module that was made by hand has no spec
            found = find_spec(name)  # an editable install has a finder of its own
    if found and found.origin and is_installed(found.origin):
        return None
    beside = PathFinder.find_spec(name, [str(folder)])
    return beside if beside and (beside.origin or not found) else found


def along(dotted: str, folder: Path) -> Iterator[LocalModule]:
    """Yield the local modules that importing a dotted name runs, the outermost first."""
    name, *rest = dotted.split(".")
    spec = _top_level(name, folder)
    while spec:
        folders = list(spec.submodule_search_locations or [])
        if not spec.origin and not any(map(is_installed, folders)):
            yield LocalModule(name, str(Path(folders[0], "__init__.py")), b"")
        elif str(spec.origin).endswith(".py"):
            yield LocalModule(name, str(spec.origin), Path(str(spec.origin)).read_bytes())
        else:
            return
        if not rest:
            return
        name, spec = f"{name}.{rest[0]}", PathFinder.find_spec(rest.pop(0), folders)


def collect(names: Sequence[str], folder: Path) -> tuple[list[LocalModule], set[str]]:
    """Return the local modules that some imports reach, and the other top-level names."""
    PathFinder.invalidate_caches()
    found: dict[str, LocalModule] = {}
    waiting, seen = list(names), set()
    while waiting:
        if (dotted := waiting.pop()) not in seen:
            seen.add(dotted)
            for module in along(dotted, folder):
                if module.name not in found:
                    found[module.name] = module
                    waiting += module.imported_names()
    return sorted(found.values()), {name.partition(".")[0] for name in seen} - set(found)
