"""A run as a reader sees it, made from its stored files: the answer first, and detail below."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd

from ecgbench.code_hash import code_hash
from ecgbench.report import tables, text
from ecgbench.report.answer import answer, claims_of
from ecgbench.report.latex import to_latex
from ecgbench.report.markdown import to_markdown
from ecgbench.report.spec import Layout, unzip
from ecgbench.report.summary import select
from ecgbench.report.withheld import claim_ranges
from ecgbench.runs.csv_text import to_csv
from ecgbench.runs.manifest import SETTING
from ecgbench.runs.run import Run

MAX_LISTED_PAIRS = 200
PAGE_WIDTH = 120  # digits of a table's font that fit across the page
SMALL = 0.8  # the width of a character of small print, in those digits
GAP = 2  # digits between two columns


def _page_wide(grid: tables.Grid) -> list[tables.Grid]:
    """A table in parts that each fit the page, so that no column is hidden past its edge."""

    def longest_word(*texts: str) -> int:
        return max(map(len, " ".join(texts).split()), default=0)

    def width(column: int) -> float:
        entries = [entries[column] for _, entries in grid.rows]
        small = [part for e in entries for part in (text.one_power(e.interval), e.theirs)]
        return max(
            longest_word(grid.columns[column][-1]),
            *(len(text.powers(entry.ours)) for entry in entries),
            *(SMALL * len(text.powers(part)) for part in small),
        )

    stubs = zip(grid.stubs, *(labels for labels, _ in grid.rows), strict=True)
    room = PAGE_WIDTH - sum(longest_word(*texts) + GAP for texts in stubs)
    return grid.split([width(i) + GAP for i in range(len(grid.columns))], room)


_MEDIA_TYPES = {".png": "image/png", ".svg": "image/svg+xml"}
_FOLDER = Path(__file__).with_name("templates")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True, trim_blocks=True
)
_TEMPLATES.filters |= {"powers": text.powers, "one_power": text.one_power, "number": text.number}
_TEMPLATES.filters |= {"at_point": text.at_point, "page_wide": _page_wide}
_TEMPLATES.tests["startingwith"] = str.startswith


class JudgedClaim(NamedTuple):
    claim: str
    verdict: str
    effect: str  # with its interval and margin
    evidence: str
    source: str


class Page(NamedTuple):
    title: str
    answer: str
    claims: list[JudgedClaim]
    grids: list[tables.Grid]
    notes: list[str]
    figures: dict[str, str]  # captions, by the file that shows each

    @property
    def leading(self) -> int:
        """How many figures come before the first table: the claims' and the main one."""
        return 1 + ("figures/claims.png" in self.figures)


def _with_remarks(run: Run) -> pd.DataFrame:
    """metrics.csv with the quoted rows, and a remark where cells failed."""
    values = run.metrics.assign(remark="")
    for failure in [each for each in run.info.failures if SETTING not in each.labels]:
        touched = select(values, failure.labels)
        values.loc[touched.index, "remark"] = np.where(touched["n"] == 0, "failed", "incomplete")
    quoted = pd.DataFrame(unzip(run.config["printed"]["quoted"]))
    if len(quoted):
        quoted = quoted.rename(columns={"value": "paper"}).assign(remark="quoted")
        values = pd.concat([values, quoted], ignore_index=True)[values.columns]
    return values


def _grids(run: Run, layouts: list[dict[str, Any]], labelled: bool = True) -> list[tables.Grid]:
    values = _with_remarks(run)
    grids = [tables.lay_out(values, Layout(**each), run.info, labelled) for each in layouts]
    if not any(grid.rows for grid in grids):
        grids = [tables.lay_out(values, Layout(), run.info, labelled)]
    return [grid for grid in grids if grid.rows]


def _unit_grid(run: Run) -> tables.Grid:
    units, unit = run.detail("units").assign(remark="", verdict=""), run.info.unit
    axes = units.columns[: units.columns.get_loc(unit)].drop("method")
    fixed = text.place(units[axes].iloc[0].to_dict(), run.info.labels)
    title = ", ".join(filter(None, [f"Each {unit}", fixed]))
    return tables.lay_out(
        units, Layout(title=title, rows=[unit], columns=["method", "metric"]), run.info
    )


def _effect(claim: dict[str, Any]) -> str:
    if pd.isna(claim.get("effect")):
        return ""
    size, low, high, margin = (
        text.number(claim[key], 3, infinite="∞")
        for key in ("effect", "ci_low", "ci_high", "margin")
    )
    return f"{size} [{low}, {high}]" + (f", margin {margin}" if claim["margin"] else "")


def judged_claims(run: Run) -> list[JudgedClaim]:
    ranges = claim_ranges(run)
    return [
        JudgedClaim(
            row["claim"],
            row["verdict"],
            text.powers(_effect(row)),
            f"{row['evidence']} {ranges.get(row['claim'], '')}".strip(),
            row["source"],
        )
        for row in claims_of(run).to_dict("records")
    ]


def compose(run: Run) -> Page:
    """Lay out a stored run."""
    notes = [*run.info.notes, *run.config["notes"]]
    if run.info.better or len(run.claims):
        opening = answer(run)
    else:  # what compares nothing opens with its first note
        opening = notes.pop(0) if run.info.notes else ""
    return Page(
        title=run.config["title"] or run.info.name,
        answer=opening,
        claims=judged_claims(run),
        grids=_grids(run, run.config["tables"]),
        notes=notes,
        figures={run.image(name): caption for name, caption in run.info.figures.items()},
    )


def render(templates: list[str], **values: Any) -> str:
    """With the first of the templates that exists."""
    return _TEMPLATES.select_template(templates).render(**values)


def _data_url(image: Path) -> str:
    return (
        f"data:{_MEDIA_TYPES[image.suffix]};base64,{base64.b64encode(image.read_bytes()).decode()}"
    )


def _html(run: Run, page: Page) -> str:
    return render(
        [f"kinds/{run.info.kind}.html", "run.html"],
        page=page,
        title=page.title,
        manifest=run.info,
        pictures=[
            (caption, _data_url(run.folder / file)) for file, caption in page.figures.items()
        ],
        units=_unit_grid(run) if run.has("units") else None,
        pairs=run.table("pairs.csv")[:MAX_LISTED_PAIRS]
        .fillna({"where": "", "why": ""})
        .to_dict("records")
        if run.exists("pairs.csv")
        else [],
        config=(run.folder / "config.yaml").read_text("utf-8"),
    )


def files(run: Run) -> dict[str, str]:
    """The contents of table.md, table.tex, table.csv and report.html."""
    page = compose(run)
    for_programs = _grids(run, run.config["tables"], labelled=False) if page.grids else []
    return {
        "table.md": to_markdown(page),
        "table.tex": to_latex(run.info.name, page.title, page.grids, page.notes),
        "table.csv": to_csv(tables.to_frame(for_programs[0]) if for_programs else run.metrics)[0],
        "report.html": _html(run, page),
    }


@cache
def layout_hash() -> str:
    """A hash of the code and the templates behind `files`."""
    templates = b"".join(path.read_bytes() for path in sorted(_FOLDER.rglob("*.html")))
    return hashlib.sha256(code_hash(__name__).encode() + templates).hexdigest()[:16]
