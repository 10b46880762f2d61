"""What the command line prints."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from ecgbench.datasets import progress as downloads
from ecgbench.report.text import printable
from ecgbench.runner.execution.progress import LISTENER

LOG_INTERVAL = 5  # s between progress lines, where there is no terminal
MAX_ROWS = 60  # of a list of differences

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(message: str, style: str = "", console: Console = out) -> None:
    console.print(Text(printable(message), style), soft_wrap=True)


Update = Callable[[int, int, str], None]  # how many are done, of how many, of what


@contextlib.contextmanager
def _bar(name: str, unit: str) -> Iterator[Update]:
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.description}"),
        TimeElapsedColumn(),
    )
    say(name, "bold", err)
    with Progress(*columns, console=err, transient=True) as bar:
        task = bar.add_task(unit, total=None)
        yield lambda done, total, what: bar.update(
            task, completed=done, total=total, description=what
        )


@contextlib.contextmanager
def _log(name: str, unit: str) -> Iterator[Update]:
    due = 0.0

    def log(done: int, total: int, what: str) -> None:
        nonlocal due
        if (done == total and what.startswith(unit)) or time.monotonic() >= due:
            due = time.monotonic() + LOG_INTERVAL
            say(f"{time.strftime('%H:%M:%S')} {name}: {done}/{total} {what}", console=err)

    yield log


@contextlib.contextmanager
def progress(name: str, unit: str = "cells") -> Iterator[Callable[[int, int], None]]:
    """Show a bar on a terminal, and plain log lines anywhere else.

    A long cell that is computed in this process shows its chunks there too.
    """
    with (_bar if err.is_terminal else _log)(name, unit) as update:
        token = LISTENER.set(lambda done, total: update(done, total, "chunks"))
        try:
            yield lambda done, total: update(done, total, unit)
        finally:
            LISTENER.reset(token)


class _Downloads(downloads.Listener):
    @contextlib.contextmanager
    def downloading(
        self, dataset: str, files: int, size: int | None
    ) -> Iterator[downloads.Advance]:
        amount = f"{files:,} {'file' if files == 1 else 'files'}"
        if size is not None:
            amount += f", {decimal(size)}"
        say(f"Downloading {dataset}: {amount}", console=err)
        has_room = err.is_terminal and LISTENER.get() is None  # a cell's bar may be showing
        with (_bar if has_room else _log)(dataset, "files") as update:
            yield lambda done, received: update(done, files, f"files, {decimal(received)}")

    def retrying(self, file: str, cause: str, seconds: float) -> None:
        say(f"{file}: {cause}; trying again in {seconds:.0f} s", "yellow", err)


@contextlib.contextmanager
def showing_downloads() -> Iterator[None]:
    """State each download's size, and show its progress and its retries."""
    token = downloads.LISTENER.set(_Downloads())
    try:
        yield
    finally:
        downloads.LISTENER.reset(token)


def section(heading: str, lines: list[str]) -> None:
    say(heading, "bold")
    for line in lines[:MAX_ROWS]:
        say(f"  {line}")
    if len(lines) > MAX_ROWS:
        say(f"  and {len(lines) - MAX_ROWS:,} more")


def listing(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for i, heading in enumerate(headings):
        table.add_column(heading, overflow="fold", no_wrap=i == 0)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    out.print(table)
