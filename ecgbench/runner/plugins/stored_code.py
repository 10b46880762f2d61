"""The folder `code` of a run: its plugins, each in a folder with the local modules that it imports.

Nothing in it runs unless the user gives that folder as a plugin.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from ecgbench.errors import InputError, redact
from ecgbench.runner.plugins import loading
from ecgbench.runner.plugins.loading import Pickled, Plugin
from ecgbench.runner.plugins.local_modules import LocalModule

FOLDER = "code"
INDEX = f"{FOLDER}/index.json"
VALUES = ".values"  # beside the versions, and never published: pickles that may hold data


class StoredFile(BaseModel, defer_build=True):
    name: str  # of the plugin or the module
    file: str  # from the run's folder
    place: str  # where it was, from the current folder, since it may read the files beside itself


class StoredPlugin(StoredFile):
    """A plugin in the index. The fields from `pickle` on are for a script's or notebook's code."""

    modules: list[StoredFile] = []
    pickle: str = ""  # from the run's folder
    python: str = ""
    private: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    submodules: tuple[str, ...] = ()


def _redacted(code: bytes) -> bytes:
    """Return code without the logins and queries of its URLs, which no run folder may hold."""
    urls = r"""(?<!\?)://[^\s'"`]*[@?][^\s'"`]*"""  # "https?://" is a pattern, and no URL
    text = re.sub(urls, lambda url: redact(f"http{url[0]}")[4:], code.decode("latin-1"))
    return text.encode("latin-1")


def _place(path: str, otherwise: str) -> str:
    is_inside = Path(path).is_relative_to(Path.cwd()) and ".." not in Path(path).parts
    return Path(path).relative_to(Path.cwd()).as_posix() if is_inside else otherwise


def _add(files: dict[str, bytes], plugin: Plugin, stem: str) -> StoredPlugin:
    def add(name: str, inner: str, content: bytes, path: str) -> StoredFile:
        files[file := f"{FOLDER}/{stem}/{inner}"] = _redacted(content)
        return StoredFile(name=name, file=file, place=_place(path, inner))

    inner = f"{stem}.listing.py" if plugin.pickled else plugin.name.lstrip(".")
    stored = StoredPlugin(**dict(add(plugin.name, inner, plugin.source or b"", plugin.path)))
    for name, path, source in plugin.modules:
        ending = "/__init__.py" if Path(path).name == "__init__.py" else ".py"
        stored.modules.append(add(name, name.replace(".", "/") + ending, source, path))
    if plugin.pickled:
        content, stored.imports, stored.submodules, stored.private = plugin.pickled
        if not stored.private and _redacted(content) != content:
            stored.private = ("the login or query of a URL",)
        stored.python, stored.pickle = loading.PYTHON, f"{FOLDER}/{stem}/{stem}.pickle"
        if stored.private:
            stored.pickle = f"../{VALUES}/{hashlib.sha256(content).hexdigest()[:16]}.pickle"
        files[stored.pickle] = content
    return stored


def files_of(plugins: Iterable[Plugin]) -> dict[str, bytes]:
    """Return the files that keep some plugins. An installed one is known by its version alone."""
    files: dict[str, bytes] = {}
    kept: dict[str, StoredPlugin] = {}
    for plugin in plugins:
        if plugin.source is not None:
            stem = re.sub(r"[^\w-]", "_", plugin.name.removesuffix(".py"))[:60].lower()
            stem += f"-{plugin.digest[:8]}" * (stem in kept)
            kept[stem] = _add(files, plugin, stem)
    entries = [each.model_dump(exclude_defaults=True) for each in kept.values()]
    return files | {INDEX: f"{json.dumps(entries, indent=1)}\n".encode()} if kept else {}


def index(run: Path) -> list[StoredPlugin]:
    """Return what a run's folder says of its plugins. This runs none of them."""
    try:
        return TypeAdapter(list[StoredPlugin]).validate_json((run / INDEX).read_bytes())
    except FileNotFoundError:
        return []
    except ValidationError:
        raise InputError(f"{run / INDEX} is damaged; run its config again") from None


def read_pickle(run: Path, stored: StoredPlugin) -> bytes:
    """Return the bytes of a plugin's pickle, without opening it."""
    path = run / stored.pickle
    if not stored.private:
        return path.read_bytes()
    content = path.read_bytes() if path.is_file() else b""
    if stored.pickle != f"../{VALUES}/{hashlib.sha256(content).hexdigest()[:16]}.pickle":
        raise InputError(
            f"'{stored.name}' needs {', '.join(stored.private)}, which {run} does not hold;"
            f" ask for a pack made with --values, or complete a copy of {stored.file}"
        )
    return content


def load(run: Path) -> list[Plugin]:
    """Return the plugins that a run's folder keeps."""
    plugins = []
    for stored in index(run):
        own, *modules = (
            LocalModule(each.name, str(Path(each.place).absolute()), (run / each.file).read_bytes())
            for each in (stored, *stored.modules)
        )
        if not stored.pickle:
            plugins.append(loading.from_sources(own, modules))
        elif stored.python != loading.PYTHON:
            raise InputError(f"'{own.name}' was pickled by Python {stored.python}, and needs that")
        else:
            content = read_pickle(run, stored)
            pickled = Pickled(content, stored.imports, stored.submodules, stored.private)
            plugins.append(loading.from_pickle(own.name, pickled, own.source, modules))
    return plugins
