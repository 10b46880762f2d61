"""Cells computed by worker processes on this machine."""

import contextlib
import os
import pickle
import re
import signal
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import NamedTuple

import loky

from ecgbench.errors import InputError, redact
from ecgbench.runner import cache, extensions
from ecgbench.runner.cells import Cell
from ecgbench.runner.plugins import Plugin

# One thread each: the cores are shared out by cell, and sums keep one order whatever --jobs is.
_ENVIRONMENT = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


class Failure(NamedTuple):
    message: str
    trace: str = ""


Outcomes = Generator[tuple[str, bytes | Failure], None, None]


class Parcel(NamedTuple):
    """A cell on its way to a worker, which must load the plugins before it can unpickle it."""

    plugins: list[Plugin]
    pickled: bytes

    @classmethod
    def of(cls, cell: Cell, plugins: list[Plugin]) -> "Parcel":
        return cls(plugins, pickle.dumps(cell))


def compute(parcel: Parcel) -> bytes | Failure:
    """Run one cell. Bad input ends the whole run; any other error fails this cell alone."""
    try:
        extensions.activate(parcel.plugins)
        cell = pickle.loads(parcel.pickled)
        return cache.encode(cell.function(**cell.arguments))
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        # Run folders are shared, so folders are cut from the paths in what they record.
        message, trace = (
            re.sub(r"""(?<![\w.])/(?:[^/\s'"]+/)+""", "", redact(part))
            for part in (f"{type(error).__name__}: {error}", traceback.format_exc())
        )
        return Failure(message, trace)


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


def compute_locally(
    cells: dict[str, Cell],
    plugins: list[Plugin],
    jobs: int | None,
    idle: list[loky.ProcessPoolExecutor],
) -> Outcomes:
    """Yield each key with its outcome as it finishes.

    Every worker is a pool of its own, so a death names its cell and spares the others. That
    cell gets one more try.
    """
    waiting, retried = deque(cells), set()
    idle += [_new_worker() for _ in range(min(jobs or loky.cpu_count(), len(cells)) - len(idle))]
    busy: dict[Future[bytes | Failure], tuple[str, loky.ProcessPoolExecutor]] = {}
    try:
        while waiting or busy:
            while waiting and idle:
                try:
                    future = idle[-1].submit(compute, Parcel.of(cells[waiting[0]], plugins))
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
