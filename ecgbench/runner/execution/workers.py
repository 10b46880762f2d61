"""Computing a cell: in a worker process of this machine, or in this process."""

import contextlib
import functools
import pickle
import re
import threading
import traceback
from collections.abc import Callable, Generator, Hashable
from functools import partial
from typing import NamedTuple

from threadpoolctl import ThreadpoolController

from ecgbench.errors import InputError, redact
from ecgbench.runner.execution import cache, progress
from ecgbench.runner.execution.cells import Cell
from ecgbench.runner.execution.planning import Plan
from ecgbench.runner.execution.pool import Failure, Pool
from ecgbench.runner.plugins import extensions, seeding, traces, watching
from ecgbench.runner.plugins.loading import Plugin
from ecgbench.runner.plugins.methods import methods_in

# A Dask worker may have several threads, which share the plugins and the global generators.
_PLUGINS_TURN = threading.Lock()


class Result(NamedTuple):
    entry: cache.Entry
    new_traces: dict[str, traces.Trace]  # that no earlier result of its process has brought


Outcomes = Generator[tuple[str, Result | Failure], None, None]


class PackedCell(NamedTuple):
    """A cell on its way to a worker, which must load the plugins before it can unpickle it."""

    plugins: list[Plugin]
    session: str
    pickled: bytes
    seed: int | None  # for a cell of a user's code
    threads: int | None = 1  # that it may use

    @classmethod
    def of(cls, key: str, cell: Cell, plan: Plan, threads: int | None = 1) -> "PackedCell":
        seed = plan.inputs.watched.get(key)
        return cls(plan.plugins, extensions.session, pickle.dumps(cell), seed, threads)

    @property
    def needs_plugins(self) -> bool:
        return bool(self.plugins) or self.seed is not None

    def unpack(self) -> Cell:
        if self.needs_plugins:
            extensions.enter_session(self.session)
            extensions.activate(self.plugins)
        with contextlib.nullcontext() if self.seed is None else watching.watch():
            return pickle.loads(self.pickled)  # which may import a module of the user's


def without_folders(message: str) -> str:
    """Run folders are shared, so folders are cut from the paths in what they record."""
    posix, windows = r"""/(?:[^/\s'"]+/)+""", r"""[A-Za-z]:\\+(?:[^\\:\n'"]+\\+)+"""
    quoted = r"""(?<=['"])/(?:[^/'"\n]+/)+"""  # there, a folder's name may hold spaces
    return re.sub(rf"(?<![\w.])(?:{quoted}|{posix}|{windows})", "", redact(message))


def _watched(cell: Cell, seed: int) -> Result:
    """Run a cell that holds a user's code, and trace what it reads beyond what its key holds."""
    methods = methods_in(cell).values()
    files = [file for method in methods for file in method.attachments]
    for method in methods:
        method.implementation()  # its imports and its own seeding come before ours
    attached = [place for file in files for place in file.places()]
    with seeding.seeded(seed), watching.watch(leaving_out=attached):
        blob = cache.encode(cell.function(**cell.arguments))
    own, new = traces.cut(extensions.active())
    inherited = (key for method in methods for key in method.traces)
    return Result(cache.Entry(blob, (*own, *inherited)), new)


def _attempt(load: Callable[[], Cell], seed: int | None, threads: int | None) -> Result | Failure:
    """Run one cell. Bad input ends the whole run; any other error fails this cell alone."""
    token = progress.JOBS.set(threads)
    try:
        cell = load()
        if seed is not None:
            return _watched(cell, seed)
        return Result(cache.Entry(cache.encode(cell.function(**cell.arguments))), {})
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        parts = f"{type(error).__name__}: {error}", traceback.format_exc()
        return Failure(*map(without_folders, parts))
    finally:
        progress.JOBS.reset(token)


def compute(packed: PackedCell) -> Result | Failure:
    """Unpack and compute a cell in a worker."""
    with _PLUGINS_TURN if packed.needs_plugins else contextlib.nullcontext():
        return _attempt(packed.unpack, packed.seed, packed.threads)


def stored(key: str, outcome: Result | Failure) -> Result | Failure:
    """Put a result into the cache, and return the outcome."""
    if not isinstance(outcome, Failure):
        traces.store(outcome.new_traces)
        cache.store(key, outcome.entry)
    return outcome


def _compute_and_store(key: str, packed: PackedCell) -> Result | Failure:
    return stored(key, compute(packed))


@functools.cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def compute_here(cells: dict[str, Cell], plan: Plan, threads: int | None) -> Outcomes:
    """Yield each key with its outcome, computed in this process as a worker would."""
    for key in cells:
        with _thread_pools().limit(limits=1):
            outcome = _attempt(
                partial(cells.__getitem__, key), plan.inputs.watched.get(key), threads
            )
        yield key, stored(key, outcome)


def start(cells: dict[str, Cell], plan: Plan, pool: Pool, threads: int | None) -> None:
    """Hand cells to the pool's workers, which store each result as it finishes."""

    def task(key: str) -> partial[Result | Failure]:
        return partial(_compute_and_store, key, PackedCell.of(key, cells[key], plan, threads))

    def code(key: str) -> Hashable:
        return cells[key].function, *(method.target for method in methods_in(cells[key]).values())

    pool.start(cells, task, code)
