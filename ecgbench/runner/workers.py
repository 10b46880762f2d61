"""Cells computed by worker processes on this machine."""

import contextlib
import functools
import os
import pickle
import re
import signal
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import partial
from typing import NamedTuple, TypeVar

import loky
from threadpoolctl import ThreadpoolController

from ecgbench.errors import InputError, redact
from ecgbench.runner import cache, extensions, progress
from ecgbench.runner.cells import Cell
from ecgbench.runner.plugins import Plugin

# One thread each: the cores are shared out by cell, and sums keep one order whatever --jobs is.
_ENVIRONMENT = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}

Result = TypeVar("Result")


class Failure(NamedTuple):
    message: str
    trace: str = ""


Outcomes = Generator[tuple[str, bytes | Failure], None, None]


class Parcel(NamedTuple):
    """A cell on its way to a worker, which must load the plugins before it can unpickle it."""

    plugins: list[Plugin]
    pickled: bytes
    threads: int | None = 1  # that it may use

    @classmethod
    def of(cls, cell: Cell, plugins: list[Plugin], threads: int | None = 1) -> "Parcel":
        return cls(plugins, pickle.dumps(cell), threads)

    def open(self) -> Cell:
        extensions.activate(self.plugins)
        return pickle.loads(self.pickled)


def without_folders(message: str) -> str:
    """Run folders are shared, so folders are cut from the paths in what they record."""
    return re.sub(r"""(?<![\w.])/(?:[^/\s'"]+/)+""", "", redact(message))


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


def compute(parcel: Parcel) -> bytes | Failure:
    """What a worker does with a cell."""
    return _attempt(parcel.open, parcel.threads)


@functools.cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def compute_here(cells: dict[str, Cell], threads: int | None) -> Outcomes:
    """Yield each key with its outcome, computed in this process as a worker would."""
    for key in cells:
        with _thread_pools().limit(limits=1):
            outcome = _attempt(partial(cells.__getitem__, key), threads)
        yield key, outcome


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _new_worker() -> loky.ProcessPoolExecutor:
    # loky replaces a worker that has grown, between cells. Nothing is lost.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
    return loky.ProcessPoolExecutor(
        1, initializer=_follow, initargs=(os.getpid(),), env=_ENVIRONMENT
    )


@contextlib.contextmanager
def pool() -> Iterator[list[loky.ProcessPoolExecutor]]:
    """A place for idle workers, so that the configs of a batch start them only once."""
    idle: list[loky.ProcessPoolExecutor] = []
    try:
        yield idle
    finally:
        for worker in idle:
            worker.shutdown()


def cores(jobs: int | None) -> int:
    return jobs or loky.cpu_count()


def compute_locally(
    cells: dict[str, Cell],
    plugins: list[Plugin],
    jobs: int | None,
    idle: list[loky.ProcessPoolExecutor],
) -> Outcomes:
    """Yield each key with its outcome as it finishes. A lone cell may use all the cores."""
    threads = jobs if len(cells) == 1 else 1
    return share_out(
        cells, lambda key: partial(compute, Parcel.of(cells[key], plugins, threads)), jobs, idle
    )


def share_out(
    keys: Collection[str],
    task: Callable[[str], Callable[[], Result]],
    jobs: int | None,
    idle: list[loky.ProcessPoolExecutor],
) -> Generator[tuple[str, Result | Failure], None, None]:
    """Call each key's task in a worker, and yield the key with the result as it finishes.

    Every worker is a pool of its own, so a death names its task and spares the others. That
    task gets one more try.
    """
    waiting, retried = deque(keys), set()
    idle += [_new_worker() for _ in range(min(cores(jobs), len(keys)) - len(idle))]
    busy: dict[Future[Result], tuple[str, loky.ProcessPoolExecutor]] = {}
    try:
        while waiting or busy:
            while waiting and idle:
                try:
                    future = idle[-1].submit(task(waiting[0]))
                    busy[future] = waiting.popleft(), idle.pop()
                except BrokenExecutor:
                    idle[-1] = _new_worker()
            for future in wait(busy, return_when=FIRST_COMPLETED).done:
                key, worker = busy.pop(future)
                idle.append(worker)
                if not isinstance(future.exception(), BrokenExecutor):
                    yield key, future.result()
                elif key in retried:
                    yield key, Failure("its worker died twice; it may have run out of memory")
                else:
                    retried.add(key)
                    waiting.appendleft(key)
    finally:
        for _, worker in busy.values():
            worker.shutdown(kill_workers=True)
