"""Hashes of our own code: of all of it, and of just the part that some modules can run.

A module counts by its syntax tree, so comments, docstrings and layout change no hash.
"""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ecgbench.home import PACKAGE, cache_folder

_THIS_FILE = Path(__file__).read_bytes()


class _Parsed(NamedTuple):
    tree: str  # the hash of the syntax tree
    words: list[str]  # string constants that may name weights
    imports: list[str]  # dotted names of modules, or of things in them
    exports: dict[str, str]  # the dotted name behind each name that it imports


@cache
def source_hash() -> str:
    """SHA-256 of every file of code and weights, which a run records."""
    digest = hashlib.sha256()
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.npz")]):
        name = path.relative_to(PACKAGE).as_posix()
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _file(module: str) -> Path | None:
    # Compared by name, as some file systems take the class ANFIS for the module anfis.
    if module != module.lower():
        return None
    return next((path for path in _places(module) if path.is_file()), None)


@cache
def _places(module: str) -> tuple[Path, Path]:
    base = PACKAGE.parent.joinpath(*module.split("."))
    return base / "__init__.py", base.with_suffix(".py")


def _is_inert(node: ast.AST) -> bool:
    """A docstring, or imports for type checkers alone."""
    if isinstance(node, ast.If):
        return getattr(node.test, "id", "") == "TYPE_CHECKING" and not node.orelse
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def imported(node: ast.AST, package: str) -> Iterator[tuple[str, str]]:
    """The names that a statement binds, each with the dotted name that it stands for."""
    if isinstance(node, ast.Import):
        yield from ((alias.asname or alias.name, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        above = package.rsplit(".", node.level - 1)[0] if node.level else ""
        base = ".".join(filter(None, [above, node.module]))
        yield from ((alias.asname or alias.name, f"{base}.{alias.name}") for alias in node.names)


def _parse(path: Path, source: bytes) -> _Parsed:
    tree, package = ast.parse(source), ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    imports, texts, exports = [], set(), {}
    if path.name == "__init__.py":
        exports = dict(pair for node in ast.walk(tree) for pair in imported(node, package))
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [statement for statement in body if not _is_inert(statement)]
        imports += [dotted for _, dotted in imported(node, package)]
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.add(node.value)
    imports += [
        text.replace(":", ".") for text in texts if re.fullmatch(r"ecgbench[\w.]*:\w+", text)
    ]
    words = [
        found[1] for text in texts if (found := re.fullmatch(r"(?:[\w/]*/)?([\w-]+)(\.npz)?", text))
    ]
    return _Parsed(hashlib.sha256(ast.dump(tree).encode()).hexdigest(), words, imports, exports)


def _remembered(path: Path) -> _Parsed:
    """`_parse`, cached on disk by content: a command would spend a third of a second on it."""
    source = path.read_bytes()
    facts = [sys.version, path.relative_to(PACKAGE).as_posix()]
    key = hashlib.sha256(b"\0".join([*map(str.encode, facts), _THIS_FILE, source])).hexdigest()
    entry = cache_folder() / "numba" / "sources" / f"{key}.json"
    with suppress(OSError, ValueError, TypeError):  # missing, or still being written
        return _Parsed(*json.loads(entry.read_bytes()))
    parsed = _parse(path, source)
    with suppress(OSError):  # a read-only cache
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps(parsed))
    return parsed


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@cache
def _parsed_at(path: Path, stamp: tuple[int, int]) -> _Parsed:
    return _remembered(path)


def _source(path: Path) -> _Parsed:
    return _parsed_at(path, _stamp(path))


@cache
def _weights() -> list[Path]:
    """The packaged weights, wherever they lie. A module names one by its stem or its file name."""
    return sorted(PACKAGE.rglob("*.npz"))


@cache
def _weights_hash(file: Path, stamp: tuple[int, int]) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _defining_file(dotted: str) -> Path | None:
    """The module that a dotted name is, or is defined in. Re-exports are followed."""
    if dotted.partition(".")[0] != "ecgbench":
        return None
    if path := _file(dotted):
        return path
    module, _, name = dotted.rpartition(".")
    if (path := _file(module)) and (origin := _source(path).exports.get(name, dotted)) != dotted:
        return _defining_file(origin)
    return path


def code_hash(*names: str) -> str:
    """SHA-256 of the modules behind some dotted names, of all that they import, and of the
    packaged weights that any of those names."""
    sources: dict[Path, _Parsed] = {}
    waiting, seen = set(names), set()
    while waiting:
        seen.add(dotted := waiting.pop())
        if (path := _defining_file(dotted)) and path not in sources:
            sources[path] = source = _source(path)
            waiting |= set(source.imports) - seen
    words = {word for source in sources.values() for word in source.words}
    digests = [sources[path].tree for path in sorted(sources)]
    digests += [_weights_hash(file, _stamp(file)) for file in _weights() if file.stem in words]
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def machine_code_folder(module: str) -> Path:
    """Return the folder in the cache for a module's compiled functions."""
    return cache_folder() / "numba" / _module_hash(module)[:16] / module


_module_hash = cache(code_hash)  # a module is imported once
