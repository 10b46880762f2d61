"""Metrics laid out as a paper's table, ready for any format."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
import pandas as pd

from ecgbench.report import numbers, text
from ecgbench.report.pages import nearness
from ecgbench.report.spec import Layout
from ecgbench.report.statistics.jackknife import ROUNDING
from ecgbench.report.statistics.metrics import loss
from ecgbench.report.statistics.summary import select
from ecgbench.report.statistics.verdicts import axes_in
from ecgbench.runs.manifest import Manifest

Key = tuple[str, ...]
Header = list[list[tuple[str, int]]]
Measure = Callable[[str], float]  # the width of a text
Part = Literal["paper", "ours", "mark", "interval"]
PARTS: tuple[Part, ...] = get_args(Part)
MAX_STUB = 30  # characters; longer row labels wrap
CSV_FIELDS = ("value", "ci_low", "ci_high", "paper", "verdict", "remark")


class TableEntry(NamedTuple):
    """One place in a table. Numbers in its texts are plain, such as 4.55e-12."""

    row: dict[str, Any] = {}  # of metrics.csv, with a `remark`
    ours: str = ""
    interval: str = ""
    paper: str = ""
    mark: str = ""  # how near ours is to the paper's
    is_best: bool = False

    @property
    def is_total(self) -> bool:
        """Tell whether it is the value over all units, in a table that shows single ones."""
        return bool(self.row.get("_is_total"))


class Field(NamedTuple):
    """A column as it is printed: one part of the entries in a column of the grid."""

    column: int
    part: Part

    def space(self, gap: float) -> float:
        """Return the space before it. A mark and an interval keep close to their value."""
        return gap if self.part in ("paper", "ours") else 1


class Grid(NamedTuple):
    layout: Layout
    stubs: list[str]  # the headings of the row labels
    columns: list[Key]  # each with its groups first
    rows: list[tuple[Key, list[TableEntry]]]
    unit: str = ""

    @property
    def entries(self) -> list[TableEntry]:
        return [entry for _, entries in self.rows for entry in entries]

    @property
    def has_paper(self) -> bool:
        return any(entry.paper for entry in self.entries)

    @property
    def legend(self) -> str:
        return nearness.legend([entry.row for entry in self.entries if entry.mark])

    @property
    def footer(self) -> str:
        entries = self.entries
        parts = [self.legend]
        if any(entry.is_total for entry in entries):
            parts.append(f"The total is the value over all {text.plural(self.unit)}.")
        if counts := sorted({int(entry.row["n"]) for entry in entries if entry.interval}):
            span = f"{counts[0]:,}" if len(counts) == 1 else f"{counts[0]:,} to {counts[-1]:,}"
            parts.append(f"Brackets are 95% intervals over {text.plural(self.unit)} (n = {span}).")
        if any(entry.is_best for entry in entries):
            parts.append("Bold is the best method.")
        if any(entry.ours == "n/a" for entry in entries):
            parts.append("n/a: there was nothing to count.")
        return " ".join(filter(None, parts))

    def is_total(self, entries: list[TableEntry]) -> bool:
        """Tell whether a row is the total of the units above it."""
        return self.unit in self.layout.rows and any(entry.is_total for entry in entries)

    def without_intervals(self) -> "Grid":
        rows = [(labels, [e._replace(interval="") for e in row]) for labels, row in self.rows]
        return self._replace(rows=rows)

    def texts(self, field: Field) -> list[str]:
        return [getattr(entries[field.column], field.part) for _, entries in self.rows]

    def fields(self, parts: tuple[Part, ...] = PARTS) -> list[Field]:
        """List the columns to print. Parts that are empty throughout are left out."""
        every = (Field(column, part) for column in range(len(self.columns)) for part in parts)
        return [field for field in every if field.part == "ours" or any(self.texts(field))]

    def header(self, fields: list[Field]) -> Header:
        """Return each line of the header: its texts, with the count of fields under each."""
        paths = [self.columns[field.column] for field in fields]
        if self.has_paper:
            sides = ["paper" if field.part == "paper" else "ours" for field in fields]
            paths = [(*path, side) for path, side in zip(paths, sides, strict=True)]
        lines = [
            [(key[-1], len(list(run))) for key, run in groupby(path[:level] for path in paths)]
            for level in range(1, len(paths[0]) + 1)
        ]
        return [line for line in lines if any(heading for heading, _ in line)] or lines[:1]

    def widths(self, fields: list[Field], measure: Measure = len) -> list[float]:
        """Estimate each field's width, with room for the longest word of the headings above it."""
        widths = [max(map(measure, self.texts(field)), default=0) for field in fields]
        for line in reversed(self.header(fields)):
            start = 0
            for heading, span in line:
                word = max(map(measure, heading.split()), default=0)
                widths[start] += max(word - sum(widths[start : start + span]) - span + 1, 0)
                start += span
        return widths

    def stub_widths(self, measure: Measure = len, most: float = MAX_STUB) -> list[float]:
        columns = zip(self.stubs, *(labels for labels, _ in self.rows), strict=True)
        return [min(max(map(measure, texts)), most) for texts in columns]

    def _column_widths(self, gap: float, measure: Measure, stacked: bool = False) -> list[float]:
        """Estimate each column's width, with the gaps before its fields."""
        fields, own = self.fields(), [dict[Part, float]() for _ in self.columns]
        for field, width in zip(fields, self.widths(fields, measure), strict=True):
            own[field.column][field.part] = width + field.space(gap)
        shared = [stacked * min(parts["ours"] - gap, parts.get("interval", 0)) for parts in own]
        return [sum(parts.values()) - both for parts, both in zip(own, shared, strict=True)]

    def width(self, gap: float, measure: Measure) -> float:
        stubs = sum(width + gap for width in self.stub_widths(measure))
        return stubs + sum(self._column_widths(gap, measure)) - gap

    def split(
        self, room: float, gap: float, measure: Measure = len, stacked: bool = False
    ) -> list["Grid"]:
        """Cut it into parts that each fit the room, between groups of columns if that is enough.

        `gap` is the space between two columns. If `stacked`, an interval stands under its value.
        """
        widths = self._column_widths(gap, measure, stacked)
        room += gap - sum(width + gap for width in self.stub_widths(measure))
        parts: list[list[int]] = [[]]
        for _, members in groupby(range(len(widths)), lambda i: self.columns[i][:-1]):
            group = list(members)
            if parts[-1] and sum(widths[i] for i in parts[-1] + group) > room:
                parts.append([])
            for i in group:
                if parts[-1] and sum(widths[j] for j in [*parts[-1], i]) > room:
                    parts.append([])
                parts[-1].append(i)
        return [
            self._replace(
                columns=[self.columns[i] for i in part],
                rows=[(labels, [entries[i] for i in part]) for labels, entries in self.rows],
            )
            for part in parts
        ]


def _best_rows(shown: pd.DataFrame, info: Manifest) -> set[Any]:
    """Return the best method at each value of the other axes, unless all are equal."""
    if "method" not in shown or not info.better:
        return set()
    rivals = shown[~shown["method"].isin(info.bounds)].dropna(subset="value")
    places = rivals.groupby([a for a in axes_in(shown) if a != "method"], dropna=False).indices
    values, metrics = rivals["value"].to_numpy(), rivals["metric"].to_numpy()
    best: set[Any] = set()
    for rows in places.values():
        if better := info.better.get(metrics[rows[0]]):
            losses = loss(better, values[rows])
            is_least = np.isclose(losses, losses.min(), ROUNDING, 0)
            best.update(() if is_least.all() else rivals.index[rows[is_least]])
    return best


def _entry(row: dict[str, Any], layout: Layout, info: Manifest, is_best: bool) -> TableEntry:
    has_paper = (layout.paper or row["remark"] == "quoted") and not np.isnan(row["paper"])
    paper = numbers.as_printed(row["paper"]) if has_paper else ""
    smallest = 0 if "e" in paper else -4  # ours is written as the paper's is
    infinite = info.infinite.get(row["metric"])
    ours = numbers.number(row["value"], layout.digits, layout.decimals, infinite, smallest)
    if row["remark"] and np.isnan(row["value"]):
        ours = ""
    has_interval = layout.intervals and np.isfinite(row["value"])
    return TableEntry(
        row,
        " ".join(filter(None, [ours, row["remark"]])),
        numbers.bounds(ours, row["ci_low"], row["ci_high"]) if has_interval else "",
        paper,
        text.label(row.get("_mark")) if has_paper else "",
        is_best,
    )


def lay_out(values: pd.DataFrame, layout: Layout, info: Manifest, labelled: bool = True) -> Grid:
    """Pivot rows like those of metrics.csv, with a `remark`. Unplaced axes join the rows."""
    shown, axes = select(values, layout.where), axes_in(values)
    columns = [axis for axis in layout.columns if axis in axes]
    rows = [axis for axis in layout.rows if axis in axes]
    rows = [a for a in axes if a not in rows + columns and shown[a].nunique() > 1] + rows
    best = _best_rows(shown, info) if layout.bold else set()
    entries = {}
    for index, row in zip(shown.index, shown.to_dict("records"), strict=True):
        place = tuple(tuple(text.label(row[axis]) for axis in side) for side in (rows, columns))
        if row["remark"] != "quoted" or place not in entries:  # a row that ran keeps its place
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
        total = {info.unit: labels.get("total", "Total")}
        pairs = [(axis, v or total.get(axis, "")) for axis, v in zip(names, key, strict=True)]
        return tuple((info.metrics if axis == "metric" else labels).get(v, v) for axis, v in pairs)

    across = ordered(1, columns)
    body = [
        (titled(down, rows), [entries.get((down, column), TableEntry()) for column in across])
        for down in ordered(0, rows)
    ]
    stubs = [
        labels.get(axis, axis.capitalize() if labelled and axis[1:] and "_" not in axis else axis)
        for axis in rows
    ]
    headings = [titled(column, columns) or ("",) for column in across]
    return Grid(layout, stubs, headings, body, info.unit)


def to_frame(grid: Grid) -> pd.DataFrame:
    """Return the grid with a column for each part of its entries that is ever filled."""
    table: dict[str, list[Any]] = {
        stub: [labels[i] for labels, _ in grid.rows] for i, stub in enumerate(grid.stubs)
    }
    for i, heading in enumerate(map(" ".join, grid.columns)):
        for field in CSV_FIELDS:
            values = [entries[i].row.get(field) for _, entries in grid.rows]
            if field == "value":
                table[heading] = values
            elif any(map(text.label, values)):
                table[f"{heading} {field}"] = values
    return pd.DataFrame(table)
