"""Tables compile, in one column and in two, and stay inside the page."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from made_up import run_toy
from quoted import REFERENCE

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex and siunitx")


def overflows(tables, columns):
    inputs = "".join(rf"Text.\input{{{table}}}\clearpage " for table in tables)
    Path("main.tex").write_text(
        rf"\documentclass[{columns}]{{article}}\usepackage{{booktabs, longtable, siunitx}}"
        rf"\begin{{document}}{inputs}\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "main.tex"]
    for _ in range(2):  # a longtable learns its widths in the first pass
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        assert result.returncode == 0, result.stdout[-2000:]
    excess = re.findall(r"(?:Overfull \\.box \(|too large for page by )([\d.]+)pt", result.stdout)
    return [points for points in map(float, excess) if points > 1]


@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
def test_the_committed_tables(columns):
    assert overflows(sorted(REFERENCE.rglob("table.tex")), columns) == []


def test_a_long_table_with_awkward_labels(monkeypatch):
    monkeypatch.setattr("ecgbench.runner.execution.results.draw", lambda *_: None)
    labels = ["a&b_c%d", "[x]", "*", "α ≤ β₂ min⁻¹", "long label " * 9, *map(str, range(100, 143))]
    printed = {"values": [{"method": labels, "metric": "loss", "value": 1e-7}]}
    config = f"methods: {json.dumps(labels)}\nprinted: {json.dumps(printed)}"
    table = run_toy(config, jobs=1).folder / "table.tex"
    rows = re.findall(r"^1\d\d & 1e-7 & -?[\d.e-]+ & .* \\\\$", table.read_text(), re.MULTILINE)
    assert len(rows) == 2 * 43  # without and with intervals
    assert overflows([table], "onecolumn") == overflows([table], "twocolumn") == []
