"""A run as a reader sees it: tables, notes, claims and figures, made from its stored files."""

import base64
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from ecgbench.report import tables
from ecgbench.report.spec import Layout, Printed, unzip
from ecgbench.report.verdicts import select
from ecgbench.runs.csv_text import to_csv
from ecgbench.runs.run import Run

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("ecgbench.report"), autoescape=True, trim_blocks=True
)


class Page(NamedTuple):
    title: str
    grids: list[tables.Grid]
    notes: list[str]


def _with_remarks(run: Run) -> pd.DataFrame:
    """metrics.csv with the quoted rows, and the holes that failed cells left."""
    figures = run.metrics.assign(remark="")
    for failure in run.info.failures:
        touched = select(figures, failure.labels)
        figures.loc[touched.index, "remark"] = "incomplete"
    figures.loc[figures["n"] == 0, "remark"] = "failed"
    quoted = pd.DataFrame(unzip(Printed(**run.config["printed"]).quoted))
    if len(quoted):
        quoted = quoted.rename(columns={"value": "paper"}).assign(remark="quoted")
        figures = pd.concat([figures, quoted], ignore_index=True)[figures.columns]
    return figures


def compose(run: Run) -> Page:
    """Lay out a stored run."""
    figures, manifest = _with_remarks(run), run.info
    layouts = [Layout(**layout) for layout in run.config["tables"]]
    grids = [tables.lay_out(figures, layout, manifest.metrics) for layout in layouts]
    if not any(grid.rows for grid in grids):
        grids = [tables.lay_out(figures, Layout(), manifest.metrics)]
    if run.has("units"):
        units, unit = (
            run.detail("units").fillna({"verdict": ""}).assign(remark=""),
            manifest.unit,
        )
        axes = units.columns[: units.columns.get_loc(unit)].drop("method")
        fixed = "".join(f", {axis} {units[axis].iloc[0]}" for axis in axes)
        layout = Layout(title=f"Each {unit}{fixed}", rows=[unit], columns=["method", "metric"])
        grids.append(tables.lay_out(units, layout, manifest.metrics))
    notes = [*run.config["notes"], *manifest.notes]
    if counts := sorted({int(n) for n in run.metrics["n"] if n > 1}):
        span = str(counts[0]) if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        notes.append(
            f"Brackets are 95% bootstrap intervals over {manifest.unit}s (n = {span})."
            + " Claims use paired tests at 5%, with Holm's correction." * bool(len(run.claims))
        )
    return Page(run.config["title"] or manifest.name, [g for g in grids if g.rows], notes)


def render(template: str | list[str], **values: Any) -> str:
    return _TEMPLATES.get_or_select_template(
        list(template) if isinstance(template, list) else template
    ).render(**values)


def context(run: Run) -> dict[str, Any]:
    """What the templates know about a run."""
    pictures = []
    for name, caption in run.info.figures.items():
        picture = (run.folder / "figures" / f"{name}.png").read_bytes()
        pictures.append((caption, base64.b64encode(picture).decode()))
    return {
        **compose(run)._asdict(),
        "manifest": run.info,
        "claims": run.claims.to_dict("records"),
        "pictures": pictures,
        "config": (run.folder / "config.yaml").read_text("utf-8"),
    }


def files(run: Run) -> dict[str, str]:
    """The contents of table.md, table.tex, table.csv and report.html."""
    values = context(run)
    title, grids, notes = (values[field] for field in Page._fields)
    return {
        "table.md": tables.to_markdown(title, grids, notes, run.claims),
        "table.tex": tables.to_latex(title, grids, notes),
        "table.csv": to_csv(tables.to_frame(grids[0]) if grids else run.metrics)[0],
        "report.html": render([f"kinds/{run.info.kind}.html", "run.html"], **values),
    }
