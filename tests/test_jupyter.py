"""The manual's notebook, in a real Jupyter kernel."""

import re
from contextlib import contextmanager
from pathlib import Path

from jupyter_client.manager import start_new_kernel

from ecgbench.home import PACKAGE

MANUAL = (PACKAGE.parent / "docs/own-methods.md").read_text("utf-8")
SECTION = MANUAL.split("## In a notebook or script")[1]
DEFINE, RUN = re.findall(r"```python\n(.*?)```", SECTION, re.DOTALL)
COUNT = "run.info.cells.computed, float(run.metrics.query('method == \"smooth\"').value.iloc[0])"
CLASS = """
from __future__ import annotations
from typing import Literal

class Gain:
    factor = 1.0

@ecgbench.method("denoiser", title="<b>$1 & $2</b>")
def smooth(signal, fs, width: int = 5, mode: Literal["same"] = "same"):
    return Gain.factor * np.convolve(signal, window(width), mode)
"""


@contextmanager
def kernel():
    """Yield a function that runs a cell, and returns what it shows by media type."""
    manager, client = start_new_kernel()

    def cell(source):
        shown = {}
        reply = client.execute_interactive(
            source, timeout=300, output_hook=lambda m: shown.update(m["content"].get("data", {}))
        )
        assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
        return shown

    try:
        yield cell
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def outcome(cell):
    cell(RUN)
    return eval(cell(COUNT)["text/plain"])


def test_a_notebook(monkeypatch, tmp_path):
    for folder in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(folder, str(tmp_path / "jupyter"))
    with kernel() as cell:
        cell(DEFINE)
        computed, first = outcome(cell)
    with kernel() as cell:
        cell("unrelated = 1")
        cell(DEFINE)
        assert outcome(cell) == (0, first)
        cell("def window(width): return np.ones(width) / width")
        again, second = outcome(cell)
        assert (2 * again, second != first) == (computed, True)
        cell(CLASS)
        page = cell(RUN)["text/html"]
    assert "<table" in page and 'src="data:image/png;base64,' in page
    assert "&lt;b&gt;$1 &amp; $2&lt;/b&gt;" in page and "<b>$1" not in page
    assert not re.search("<(style|script|link)", page)
    listing = Path("results/mine/latest/code/smooth/smooth.listing.py").read_text()
    assert "class Gain:\n    factor = 1.0" in listing and "np.ones(width) / width" in listing
