"""A run's page in Markdown."""

from typing import TYPE_CHECKING
from urllib.parse import quote

from ecgbench.report import text
from ecgbench.report.tables import Entry, Grid

if TYPE_CHECKING:
    from ecgbench.report.page import Page


def table(rows: list[list[str]], numeric_from: int | None = None) -> str:
    """A table of escaped cells, the first row being its header."""
    header, *body = ("| " + " | ".join(row) + " |" for row in rows)
    texts = len(rows[0]) if numeric_from is None else numeric_from
    return "\n".join([header, "|" + "---|" * texts + "--:|" * (len(rows[0]) - texts), *body])


def _cell(entry: Entry) -> str:
    ours = f"**{entry.ours}**" if entry.is_best else entry.ours
    return text.powers(
        "<br>".join(filter(None, [ours, text.one_power(entry.interval), entry.theirs]))
    )


def _grid(grid: Grid) -> list[str]:
    rows = [list(map(text.markdown, grid.headings))]
    rows += [[*map(text.markdown, labels), *map(_cell, entries)] for labels, entries in grid.rows]
    heading = grid.layout.title and f"## {text.markdown(grid.layout.title)}"
    return [heading, table(rows, len(grid.stubs)), text.markdown(grid.footer)]


def _figure(file: str, caption: str) -> str:
    return f"![{text.markdown(caption)}]({quote(file)})\n\n{text.markdown(caption)}"


def to_markdown(page: "Page") -> str:
    """The answer, the claims, the main figure and the first table; then the rest."""
    parts = [f"# {text.markdown(page.title)}", page.answer and f"**{text.markdown(page.answer)}**"]
    if page.claims:
        rows = [
            [text.markdown(cell) for cell in (c.claim, c.verdict, c.effect, c.evidence)]
            for c in page.claims
        ]
        parts.append(table([["Claim", "Verdict", "Effect [95% interval]", "Evidence"], *rows]))
    figures = [_figure(*figure) for figure in page.figures.items()]
    parts += figures[: page.leading]
    for i, grid in enumerate(page.grids):
        parts += _grid(grid)
        if i == 0:
            parts += map(text.markdown, page.notes)
    return "\n\n".join(filter(None, parts + figures[page.leading :])) + "\n"
