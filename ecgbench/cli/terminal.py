"""What the command line prints."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from ecgbench.report.page import compose
from ecgbench.report.tables import Entry, Grid
from ecgbench.report.text import printable
from ecgbench.runs.run import Run

LOG_INTERVAL = 5  # s between progress lines, where there is no terminal
MAX_ROWS = 60  # longer tables are left to the report
COLUMN_WIDTH = 13  # characters that an entry needs, padding included
STYLES = {"holds": "green", "reversed": "red", "undecided": "yellow"}

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(message: str, style: str = "", console: Console = out) -> None:
    console.print(Text(printable(message), style), soft_wrap=True)


@contextlib.contextmanager
def progress(name: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and plain log lines anywhere else."""
    if err.is_terminal:
        columns = (BarColumn(), MofNCompleteColumn(), TextColumn("cells"), TimeElapsedColumn())
        say(name, "bold", err)
        with Progress(*columns, console=err, transient=True) as bar:
            task = bar.add_task("", total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    due = 0.0

    def log(done: int, total: int) -> None:
        nonlocal due
        if done == total or time.monotonic() >= due:
            due = time.monotonic() + LOG_INTERVAL
            say(f"{time.strftime('%H:%M:%S')} {name}: {done}/{total} cells", console=err)

    yield log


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


def _entry(entry: Entry) -> Text:
    parts = [(entry.ours, "bold"), (entry.interval, "dim"), (entry.theirs, "yellow")]
    return Text("\n").join(Text(line, style) for line, style in parts if line)


def _show_grid(grid: Grid) -> None:
    """Print a grid in as many pieces as the terminal's width needs."""
    say(f"\n{grid.title}" if grid.title else "", "bold")
    if len(grid.rows) > MAX_ROWS:
        say(f"{len(grid.rows)} rows: see the report.", "dim")
        return
    stacked = any(len(entry.lines) > 1 for _, entries in grid.rows for entry in entries)
    stubs = zip(grid.stubs, *(labels for labels, _ in grid.rows), strict=True)
    room = max(1, (out.width - sum(max(map(len, s)) + 1 for s in stubs)) // COLUMN_WIDTH)
    for group, members in groupby(range(len(grid.columns)), lambda i: grid.columns[i][:-1]):
        indices = list(members)
        for start in range(0, len(indices), room):
            piece = indices[start : start + room]
            table = Table(box=box.HORIZONTALS, show_lines=stacked, padding=0)
            for stub in grid.stubs:
                table.add_column(Text(printable(stub)), overflow="fold")
            for i in piece:
                heading = "\n".join([*group, *grid.columns[i][-1:]])
                table.add_column(Text(printable(heading)), justify="right", overflow="fold")
            for labels, entries in grid.rows:
                names = (Text(printable(label)) for label in labels)
                table.add_row(*names, *(_entry(entries[i]) for i in piece))
            out.print(table)


def show_run(run: Run) -> None:
    """The first table, the claims, any failures, and where the rest is."""
    title, grids, notes = compose(run)
    say(title, "bold")
    for grid in grids[:1]:
        _show_grid(grid)
    for note in notes:
        out.print(Text(printable(note), "dim"))
    out.print()
    for claim, verdict in zip(run.claims["claim"], run.claims["verdict"], strict=True):
        out.print(Text.assemble((f"{verdict:<10}", STYLES[verdict]), printable(claim)))
    for failure in run.info.failures[:10]:
        labels = ", ".join(map(str, failure.labels.values()))
        say(f"failed: {labels}: {failure.error}", "red", err)
    cells = run.info.cells.model_dump()
    counts = ", ".join(f"{cells[how]} {how}" for how in ("computed", "cached", "failed"))
    say(f"\nCells: {counts}. Report: {os.path.relpath(run.folder / 'report.html')}")
