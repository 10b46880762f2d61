"""Metrics laid out as a paper's table, ready for any format."""

from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.report.spec import Layout
from ecgbench.report.statistics import loss
from ecgbench.report.summary import select
from ecgbench.report.verdicts import axes_in
from ecgbench.runs.manifest import Manifest

Key = tuple[str, ...]
FIELDS = ("value", "ci_low", "ci_high", "paper", "verdict", "remark")


class Entry(NamedTuple):
    """One place in a table. Numbers in its texts are plain, such as 4.55e-12."""

    row: dict[str, Any] = {}  # of metrics.csv, with a `remark`
    ours: str = ""
    interval: str = ""
    paper: str = ""
    verdict: str = ""
    is_best: bool = False

    @property
    def theirs(self) -> str:
        return self.paper and ": ".join(filter(None, [f"paper {self.paper}", self.verdict]))


class Grid(NamedTuple):
    layout: Layout
    stubs: list[str]  # the headings of the row labels
    columns: list[Key]  # each with its groups first
    rows: list[tuple[Key, list[Entry]]]
    footer: str = ""

    @property
    def headings(self) -> list[str]:
        return [*self.stubs, *(", ".join(column) for column in self.columns)]

    @property
    def header(self) -> list[list[tuple[str, int]]]:
        """For each line of the header: its texts, with the count of columns under each."""
        return [
            [(key[-1], len(list(run))) for key, run in groupby(self.columns, lambda c: c[:level])]  # noqa: B023
            for level in range(1, len(self.columns[0]) + 1)
        ]

    def part(self, columns: list[int]) -> "Grid":
        rows = [(labels, [entries[i] for i in columns]) for labels, entries in self.rows]
        return self._replace(columns=[self.columns[i] for i in columns], rows=rows)

    def split(self, widths: list[float], room: float) -> list["Grid"]:
        """In parts that each fit the room, cut between groups of columns where that is enough."""
        parts: list[list[int]] = [[]]
        for _, members in groupby(range(len(widths)), lambda i: self.columns[i][:-1]):
            group = list(members)
            if parts[-1] and sum(widths[i] for i in parts[-1] + group) > room:
                parts.append([])
            for i in group:
                if parts[-1] and sum(widths[j] for j in [*parts[-1], i]) > room:
                    parts.append([])
                parts[-1].append(i)
        return [self.part(columns) for columns in parts]


def _best_rows(shown: pd.DataFrame, info: Manifest) -> set[Any]:
    """The best method at each value of the other axes, unless all are equal."""
    if "method" not in shown or not info.better:
        return set()
    rivals = shown[~shown["method"].isin(info.bounds)].dropna(subset="value")
    places = rivals.groupby([a for a in axes_in(shown) if a != "method"], dropna=False).indices
    values, metrics = rivals["value"].to_numpy(), rivals["metric"].to_numpy()
    best: set[Any] = set()
    for rows in places.values():
        if (better := info.better.get(metrics[rows[0]])) and len(set(values[rows])) > 1:
            losses = loss(better, values[rows])
            best.update(rivals.index[rows[losses == losses.min()]])
    return best


def _entry(row: dict[str, Any], layout: Layout, info: Manifest, is_best: bool) -> Entry:
    def number(value: float) -> str:
        return text.number(value, layout.digits, layout.decimals, info.infinite.get(row["metric"]))

    ours = "" if row["remark"] and np.isnan(row["value"]) else number(row["value"])
    has_interval = layout.intervals and row["ci_low"] < row["ci_high"]
    has_paper = (layout.paper or row["remark"] == "quoted") and not np.isnan(row["paper"])
    verdict = row["verdict"]
    if verdict == "not comparable":  # the notes say why
        verdict = text.label(row.get("sweep"))
    return Entry(
        row,
        " ".join(filter(None, [ours, row["remark"]])),
        f"[{number(row['ci_low'])}, {number(row['ci_high'])}]" if has_interval else "",
        text.as_printed(row["paper"]) if has_paper else "",
        verdict if has_paper else "",
        is_best,
    )


def _footer(entries: list[Entry], unit: str) -> str:
    counts = sorted({int(entry.row["n"]) for entry in entries if entry.interval})
    parts = []
    if counts:
        span = f"{counts[0]:,}" if len(counts) == 1 else f"{counts[0]:,} to {counts[-1]:,}"
        parts.append(f"Brackets are 95% intervals over {unit}s (n = {span}).")
    if any(entry.is_best for entry in entries):
        parts.append("Bold is the best method.")
    if any(entry.ours == "n/a" for entry in entries):
        parts.append("n/a: there was nothing to count.")
    return " ".join(parts)


def lay_out(values: pd.DataFrame, layout: Layout, info: Manifest, labelled: bool = True) -> Grid:
    """Pivot rows like those of metrics.csv, with a `remark`. Unplaced axes join the rows."""
    shown, axes = select(values, layout.where).fillna({"verdict": ""}), axes_in(values)
    columns = [axis for axis in layout.columns if axis in axes]
    rows = [axis for axis in layout.rows if axis in axes]
    rows = [a for a in axes if a not in rows + columns and shown[a].nunique() > 1] + rows
    best = _best_rows(shown, info) if layout.bold else set()
    entries = {}
    for index, row in zip(shown.index, shown.to_dict("records"), strict=True):
        place = tuple(tuple(text.label(row[axis]) for axis in side) for side in (rows, columns))
        entries[place] = _entry(row, layout, info, index in best)

    def ordered(side: int, names: list[str]) -> list[Key]:
        ranks = []
        for axis in names:
            known = dict.fromkeys(map(text.label, [*layout.where.get(axis, []), *shown[axis]]))
            ranks.append({value: rank for rank, value in enumerate(known)})
        keys = {place[side] for place in entries}
        return sorted(keys, key=lambda key: [r[v] for r, v in zip(ranks, key, strict=True)])

    labels = info.labels if labelled else {}

    def titled(key: Key, names: list[str]) -> Key:
        pairs = zip(names, key, strict=True)
        return tuple((info.metrics if axis == "metric" else labels).get(v, v) for axis, v in pairs)

    across = ordered(1, columns)
    body = [
        (titled(down, rows), [entries.get((down, column), Entry()) for column in across])
        for down in ordered(0, rows)
    ]
    stubs = [
        labels.get(axis, axis.capitalize() if labelled and axis[1:] and "_" not in axis else axis)
        for axis in rows
    ]
    headings = [titled(column, columns) or ("",) for column in across]
    return Grid(layout, stubs, headings, body, _footer(list(entries.values()), info.unit))


def to_frame(grid: Grid) -> pd.DataFrame:
    """The grid with a column for each part of its entries that is ever filled."""
    table: dict[str, list[Any]] = {
        stub: [labels[i] for labels, _ in grid.rows] for i, stub in enumerate(grid.stubs)
    }
    for i, heading in enumerate(map(" ".join, grid.columns)):
        for field in FIELDS:
            values = [entries[i].row.get(field) for _, entries in grid.rows]
            if field == "value":
                table[heading] = values
            elif any(map(text.label, values)):
                table[f"{heading} {field}"] = values
    return pd.DataFrame(table)
