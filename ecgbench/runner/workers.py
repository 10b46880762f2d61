"""Computing a cell: in a worker process of this machine, or in this process."""

import functools
import pickle
import re
import traceback
from collections.abc import Callable, Generator, Hashable
from functools import partial
from typing import NamedTuple

from threadpoolctl import ThreadpoolController

from ecgbench.errors import InputError, redact
from ecgbench.runner import cache, extensions, progress
from ecgbench.runner.cells import Cell
from ecgbench.runner.methods import methods_in
from ecgbench.runner.plugins import Plugin
from ecgbench.runner.pool import Failure, Pool

Outcomes = Generator[tuple[str, bytes | Failure], None, None]


class PackedCell(NamedTuple):
    """A cell on its way to a worker, which must load the plugins before it can unpickle it."""

    plugins: list[Plugin]
    pickled: bytes
    threads: int | None = 1  # that it may use

    @classmethod
    def of(cls, cell: Cell, plugins: list[Plugin], threads: int | None = 1) -> "PackedCell":
        return cls(plugins, pickle.dumps(cell), threads)

    def unpack(self) -> Cell:
        extensions.activate(self.plugins)
        return pickle.loads(self.pickled)


def without_folders(message: str) -> str:
    """Run folders are shared, so folders are cut from the paths in what they record."""
    posix, windows = r"""/(?:[^/\s'"]+/)+""", r"""[A-Za-z]:\\+(?:[^\\:\n'"]+\\+)+"""
    return re.sub(rf"(?<![\w.])(?:{posix}|{windows})", "", redact(message))


def _attempt(load: Callable[[], Cell], threads: int | None) -> bytes | Failure:
    """Run one cell. Bad input ends the whole run; any other error fails this cell alone."""
    token = progress.JOBS.set(threads)
    try:
        cell = load()
        return cache.encode(cell.function(**cell.arguments))
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        parts = f"{type(error).__name__}: {error}", traceback.format_exc()
        return Failure(*map(without_folders, parts))
    finally:
        progress.JOBS.reset(token)


def compute(packed: PackedCell) -> bytes | Failure:
    """What a worker does with a cell."""
    return _attempt(packed.unpack, packed.threads)


def stored(key: str, outcome: bytes | Failure) -> bytes | Failure:
    """The outcome, after a result has gone into the cache."""
    if not isinstance(outcome, Failure):
        cache.store(key, outcome)
    return outcome


def _compute_and_store(key: str, packed: PackedCell) -> bytes | Failure:
    return stored(key, compute(packed))


@functools.cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def compute_here(cells: dict[str, Cell], threads: int | None) -> Outcomes:
    """Yield each key with its outcome, computed in this process as a worker would."""
    for key in cells:
        with _thread_pools().limit(limits=1):
            outcome = _attempt(partial(cells.__getitem__, key), threads)
        yield key, stored(key, outcome)


def start(cells: dict[str, Cell], plugins: list[Plugin], pool: Pool, threads: int | None) -> None:
    """Hand cells to the pool's workers, which store each result as it finishes."""

    def task(key: str) -> partial[bytes | Failure]:
        return partial(_compute_and_store, key, PackedCell.of(cells[key], plugins, threads))

    def code(key: str) -> Hashable:
        return cells[key].function, *(method.target for method in methods_in(cells[key]).values())

    pool.start(cells, task, code)
