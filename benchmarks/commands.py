"""Whole commands, each in a new process, and all but the first with compiled code in the cache."""

import compileall
import os
import subprocess
import sys
import tempfile
from functools import partial

import numpy as np
import wfdb

from benchmarks.timing import once, report
from ecgbench.datasets.records import open_record
from ecgbench.home import PACKAGE

REPEATS = 3  # of which the best is reported
COMMANDS = [
    "--help",
    "list",
    "data list",
    "schema",
    "run table2",
    "run table2 --dry-run",
    "analyze half-hour --fresh",
    "analyze day --fresh",
    "verify results/half-hour",
    "diff results/table2/v001 results/table2/v002",
    "report",
]
CALLS = ["ecgbench.run('table2')", "ecgbench.load_run('results/table2').metrics"]


def compile_package() -> None:
    """Write the bytecode, as pip does when it installs ecgbench or its peers."""
    compileall.compile_dir(PACKAGE, quiet=1)


def timed(words: list[str], folder: str, **environment: str) -> float:
    """The seconds that Python takes with these arguments."""
    run = partial(subprocess.run, cwd=folder, env=os.environ | environment, capture_output=True)
    return once(partial(run, [sys.executable, *words], check=True))


def main() -> None:
    compile_package()
    signal = open_record("mitdb", "233").read().values[:, None]
    with tempfile.TemporaryDirectory() as scratch:
        storage = {"fmt": ["16"], "adc_gain": [200], "baseline": [0], "write_dir": scratch}
        for name, copies in (("half-hour", 1), ("day", 48)):
            wfdb.wrsamp(name, 360, ["mV"], ["II"], np.tile(signal, (copies, 1)), **storage)
        first = timed(["-m", "ecgbench", "analyze", "demo"], scratch, ECGBENCH_CACHE="empty")
        report("ecgbench analyze demo, from an empty cache", first)
        for command in ("analyze demo --fresh", "run table2"):
            timed(["-m", "ecgbench", *command.split()], scratch)
        tasks = {f"ecgbench {each}": ["-m", "ecgbench", *each.split()] for each in COMMANDS}
        tasks |= {call: ["-c", f"import ecgbench; {call}"] for call in CALLS}
        for task, words in tasks.items():
            cached = ", cached" if task in ("ecgbench run table2", CALLS[0]) else ""
            report(task + cached, min(timed(words, scratch) for _ in range(REPEATS)))
