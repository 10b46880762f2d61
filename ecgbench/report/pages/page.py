"""A run as a reader sees it: the answer, the paper's table and the claims, then the detail."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ecgbench.report import text
from ecgbench.report.pages import nearness, tables
from ecgbench.report.pages.answer import answer
from ecgbench.report.pages.statements import Statement, comparisons, statements
from ecgbench.report.spec import OURS, Layout, unzip
from ecgbench.report.statistics import withheld
from ecgbench.report.statistics.summary import select
from ecgbench.runs.manifest import SETTING
from ecgbench.runs.run import Run

YOURS = "Your method"  # the heading of comparisons that no claim asked for


class Page(NamedTuple):
    title: str
    answer: str
    claims: dict[str, list[Statement]]  # by heading; a user's own methods first
    grids: list[tables.Grid]
    notes: list[str]
    figures: dict[str, str]  # captions, by the file that shows each
    about: str = ""
    values: pd.DataFrame = pd.DataFrame()  # that the grids were laid out from

    @property
    def defers_intervals(self) -> bool:
        """Tell whether the first table opens without intervals, as it does beside a paper's.

        In a table by unit only the totals have any, so they stay.
        """
        first = [grid for grid in self.grids[:1] if grid.has_paper]
        return any(entry.interval and not entry.is_total for g in first for entry in g.entries)

    @property
    def opening(self) -> tables.Grid | None:
        if self.defers_intervals:
            return self.grids[0].without_intervals()
        return self.grids[0] if self.grids else None

    @property
    def folded(self) -> list[tuple[str, tables.Grid]]:
        """Return the other tables, with their titles."""
        first = [
            ("The first table with its intervals", g) for g in self.grids[: self.defers_intervals]
        ]
        return first + [(grid.layout.title or "A further table", grid) for grid in self.grids[1:]]


def _with_remarks(run: Run, marked: pd.DataFrame) -> pd.DataFrame:
    """Add the quoted rows to the marked values, and a remark where cells failed."""
    values = marked.assign(remark="")
    for failure in [each for each in run.info.failures if SETTING not in each.labels]:
        own = {axis: [v, ""] if axis == run.info.unit else v for axis, v in failure.labels.items()}
        touched = select(values, own)  # a unit's failure touches the total too
        values.loc[touched.index, "remark"] = np.where(touched["n"] == 0, "failed", "incomplete")
    quoted = pd.DataFrame(unzip(run.config["printed"]["quoted"]))
    if len(quoted):
        quoted = quoted.rename(columns={"value": "paper"}).assign(remark="quoted")
        values = pd.concat([values, quoted], ignore_index=True)[values.columns]
    return values


def _layout(given: dict[str, Any], added: list[str]) -> Layout:
    """Return a table's layout. If it picks its methods, add the user's own."""
    layout = Layout(**given)
    if picked := layout.where.get("method"):
        layout.where["method"] = [*picked, *(name for name in added if name not in picked)]
    return layout


def _rows_of(values: pd.DataFrame, layout: Layout, unit: str) -> pd.DataFrame:
    """Return the rows for a table: the totals alone, unless it names the unit."""
    if unit not in values:
        return values[:0] if unit in layout.axes else values
    names = values[unit].map(text.label)
    if unit not in layout.axes:
        return values[names == ""].drop(columns=unit)
    return values.assign(**{unit: names}, _is_total=names == "").sort_values(
        "_is_total", kind="stable"
    )


def grids(run: Run, values: pd.DataFrame, labelled: bool = True) -> list[tables.Grid]:
    """Lay out the config's tables, or if all of those are empty, every value."""
    added = run.config.get("compare", [])
    for layouts in ([_layout(each, added) for each in run.config["tables"]], [Layout()]):
        laid_out = (
            tables.lay_out(_rows_of(values, layout, run.info.unit), layout, run.info, labelled)
            for layout in layouts
        )
        if filled := [grid for grid in laid_out if grid.rows]:
            break
    return filled


def _by_heading(run: Run, claims: list[Statement]) -> dict[str, list[Statement]]:
    paper = run.config["paper"]
    headings = {paper: "The paper's claims", OURS: "Our own claims", "": "Claims"}
    groups = {YOURS: comparisons(run)}
    for claim in sorted(claims, key=lambda claim: claim.source != paper):
        groups.setdefault(headings.get(claim.source, f"{claim.source}'s claims"), []).append(claim)
    return {heading: group for heading, group in groups.items() if group}


def _sweep_notes(run: Run, tallied: pd.DataFrame) -> list[str]:
    """Say how many of the printed values the plausible settings give."""
    if not run.exists(withheld.VALUES) or (swept := withheld.swept_values(run, tallied)).empty:
        return []
    counts, given = swept.groupby("setting")["agrees"].sum(), withheld.is_given(swept, run.metrics)
    span = " to ".join(map(str, sorted({counts.min(), counts.max()})))
    note = f"The {len(counts)} plausible settings each give {span} of {len(given)} printed values."
    never = int((~given).sum())
    return [note + f" Every setting misses the same {never}." * bool(never and counts.max())]


def compose(run: Run) -> Page:
    """Lay out a stored run."""
    notes, claims, marked = list(run.info.notes), statements([run]), nearness.marked(run)
    counted, values = nearness.counted(marked), _with_remarks(run, marked)
    opening = answer(run, counted, claims) if run.info.better or claims else ""
    if notes and not opening:  # what compares nothing opens with its first note
        opening = notes.pop(0)
    notes += nearness.reasons(marked)
    notes += _sweep_notes(run, counted[counted["_mark"] != nearness.UNKNOWN])
    return Page(
        title=run.config["title"] or run.info.name,
        about=run.config.get("about", ""),
        answer=opening,
        claims=_by_heading(run, claims),
        grids=grids(run, values),
        values=values,
        notes=list(dict.fromkeys(notes + run.config["notes"])),
        figures={run.image(name): caption for name, caption in run.info.figures.items()},
    )
