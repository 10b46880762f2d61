"""Users' own methods, from a file named on the command line or from an installed package."""

import hashlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.metadata import entry_points, packages_distributions, version
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from ecgbench.errors import InputError, suggest
from ecgbench.runner import local_modules
from ecgbench.runner.local_modules import LocalModule

GROUP = "ecgbench.methods"
_IN_EVERY_KEY = ("numpy", "scipy", "numba", "pandas", "sklearn", "pywt", "wfdb")
# Each role, and whether it takes a class with `fit` and `predict` (True), a function, or either.
ROLES = {
    "radar estimator": False,
    "gain learner": None,
    "regressor": True,
    "denoiser": False,
    "detector": False,
    "delineator": False,
    "classifier": None,
}

Implementation = TypeVar("Implementation", bound=Callable[..., Any])


def method(role: str, name: str | None = None) -> Callable[[Implementation], Implementation]:
    """Mark a function or class in a plugin as a method that configs can name."""
    if role not in ROLES:
        raise InputError(f"there is no role '{role}'; {suggest(str(role), ROLES)}")

    def mark(implementation: Any) -> Any:
        if ROLES[role] not in (None, inspect.isclass(implementation)):
            wanted = "a class with fit and predict" if ROLES[role] else "a function"
            raise InputError(f"a {role} must be {wanted}")
        marks = vars(implementation).get("_ecgbench_roles", ())
        implementation._ecgbench_roles = (*marks, (role, name or implementation.__name__))
        return implementation

    return mark


class Plugin(NamedTuple):
    """A file travels to workers as its source. A package must be installed there, unchanged."""

    name: str  # of the file, or of the installed module
    digest: str
    source: bytes | None
    path: str = ""
    modules: tuple[LocalModule, ...] = ()  # the user's own that it imports

    def module(self) -> ModuleType:
        local_modules.activate(self.modules)
        return _load(self)

    def methods(self, role: str) -> Iterator[tuple[str, str]]:
        """The name and the attribute of each of its methods for a role."""
        for attribute, value in vars(self.module()).items():
            marks = vars(value).get("_ecgbench_roles", ()) if hasattr(value, "__dict__") else ()
            yield from ((name, attribute) for marked, name in marks if marked == role)


@cache
def _load(plugin: Plugin) -> ModuleType:
    if plugin.source is None and _installed(plugin.name).digest != plugin.digest:
        raise InputError(f"plugin {plugin.name}: a worker has another version of it")
    try:
        if plugin.source is None:
            return importlib.import_module(plugin.name)
        module = ModuleType(f"ecgbench_plugin_{plugin.digest[:16]}")
        module.__file__, sys.modules[module.__name__] = plugin.path, module
        exec(compile(plugin.source, plugin.name, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == plugin.name
        ]
        place = f", line {lines[-1]}" if lines else ""
        raise InputError(f"plugin {plugin.name}{place}: {type(error).__name__}: {error}") from None
    return module


def _digest(sources: list[bytes], modules: list[LocalModule], others: set[str]) -> str:
    """One hash over a plugin's sources, its local modules, and the versions of what they import."""
    parts = [*sources, *(module.name.encode() + module.source for module in modules)]
    if others := others - {"", "ecgbench", *_IN_EVERY_KEY, *sys.stdlib_module_names}:
        providers = packages_distributions()
        names = sorted({name for other in others for name in providers.get(other, [])})
        parts += [f"{name} {version(name)}".encode() for name in names]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def _from_file(path: Path) -> Plugin:
    source = path.read_bytes()
    names = list(local_modules.imported_names(source))

    def gather() -> Plugin:
        modules, others = local_modules.collect(names, path.parent)
        digest = _digest([source], modules, others)
        return Plugin(path.name, digest, source, str(path), tuple(modules))

    # Running it may extend sys.path, or import a name that it works out.
    loaded = set(sys.modules)
    sys.path.append(str(path.parent))
    try:
        local_modules.activate((first := gather()).modules)
        _load.__wrapped__(first)
    finally:
        sys.path.remove(str(path.parent))
    new = set(sys.modules) - loaded
    names += [name for name in new if local_modules.is_local(sys.modules[name])]
    return gather()


def _installed(name: str) -> Plugin:
    """The hash covers the whole top-level package, so an edit to a helper or its weights counts."""
    top = name.partition(".")[0]
    spec = importlib.util.find_spec(top)
    if spec is None:
        raise InputError(f"plugin {name} is not installed here")
    inside = (
        file for folder in spec.submodule_search_locations or [] for file in Path(folder).rglob("*")
    )
    files = sorted(file for file in inside if file.is_file() and "__pycache__" not in file.parts)
    sources = {file: file.read_bytes() for file in files or [Path(str(spec.origin))]}
    code = [source for file, source in sources.items() if file.suffix == ".py"]
    names = [n for source in code for n in local_modules.imported_names(source)]
    modules, others = local_modules.collect(
        [n for n in names if n.partition(".")[0] != top], Path(str(spec.origin)).parent
    )
    return Plugin(name, _digest(list(sources.values()), modules, others), None)


_files: list[Plugin] = []
search_folders: list[Path] = []  # for the files that parameters name


def use_files(paths: Sequence[str | Path]) -> None:
    """Make these plugin files, and no others, available to the configs that are planned next."""
    _files.clear()
    search_folders[:] = [Path.cwd()]
    local_modules.deactivate()
    for path in map(Path, paths):
        if not path.is_file():
            raise InputError(f"plugin {path}: no such file")
        plugin = _from_file(path.absolute())
        if not any(name for role in ROLES for name in plugin.methods(role)):
            raise InputError(
                f"plugin {path} defines no method; mark one with @ecgbench.method(role)"
            )
        _files.append(plugin)


def available(role: str, installed: bool) -> dict[str, tuple[Plugin, str]]:
    """Plugins' methods for a role by name, with their attributes."""
    modules = sorted({point.module for point in entry_points(group=GROUP)}) if installed else []
    found: dict[str, tuple[Plugin, str]] = {}
    for plugin in [*map(_installed, modules), *_files]:
        for name, attribute in plugin.methods(role):
            if found.setdefault(name, (plugin, attribute))[0].digest != plugin.digest:
                raise InputError(
                    f"plugins {found[name][0].name} and {plugin.name} both define '{name}'"
                )
    return found
