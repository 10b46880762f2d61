import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from made_up import Toy, draw, plan_toy, run_toy

from ecgbench import load_run
from ecgbench.errors import InputError
from ecgbench.runner.execution.cells import Cell
from ecgbench.runner.execution.keys import Inputs
from ecgbench.runner.execution.running import RunOptions, execute
from ecgbench.runner.execution.workers import without_folders

TWO = "methods: {a: {shift: 1, deep: {x: [{y: 1}]}}, b: }\n"


def test_only_new_work_is_computed_and_no_number_moves():
    first = run_toy(TWO, jobs=2)
    assert first.manifest["cells"] == {"total": 6, "computed": 6, "cached": 0, "failed": 0}
    edited = run_toy(
        "# a comment\ntitle: New\nprinted: {values: [{method: a, metric: loss, value: 3}]}\n"
        "methods: {c: {shift: 2}, b: , a: {deep: {x: [{y: 1}]}, shift: 1}}"
    )
    assert edited.manifest["cells"] == {"total": 9, "computed": 3, "cached": 6, "failed": 0}
    columns = ["method", "value", "ci_low", "ci_high"]
    assert len(first.metrics[columns].merge(edited.metrics[columns])) == 2
    fresh = run_toy(TWO, jobs=1, fresh=True)
    assert fresh.manifest["cells"]["computed"] == 6
    pd.testing.assert_frame_equal(first.metrics, fresh.metrics, check_exact=True)
    assert load_run("results/toy").folder == fresh.folder


def test_a_deeply_nested_parameter_makes_another_cell():
    assert not set(plan_toy(TWO).keys[:3]) & set(plan_toy(TWO.replace("y: 1", "y: 2")).keys)


@pytest.mark.parametrize("trouble", ["fail: 1", "die: 1"])
def test_one_bad_cell_leaves_a_marked_hole(trouble):
    run = run_toy(f"methods: {{a: {{{trouble}}}, b: , c: {{fail: always}}}}")
    assert run.manifest["status"] == "failed"
    assert run.manifest["cells"] == {"total": 9, "computed": 5, "cached": 0, "failed": 4}
    assert run.metrics["n"].tolist() == [2, 3, 0]
    table = (run.folder / "table.md").read_text()
    assert re.search(r"\| a \| [^|]* incomplete\b", table)
    assert "| c | failed |" in table
    assert str(Path.cwd()) not in json.dumps(run.manifest)


def test_fail_fast_stops_and_still_writes_a_folder():
    run = run_toy("methods: {a: {fail: 0}}", jobs=1, fail_fast=True)
    assert run.manifest["cells"]["computed"] == 0
    assert "failed" in (run.folder / "report.html").read_text()


def test_a_damaged_cache_entry_is_recomputed():
    first = run_toy(TWO)
    for i, entry in enumerate(sorted(Path("cache").glob("[cr]*/*/*.gz"))):
        blob = entry.read_bytes()
        entry.write_bytes([b"", blob[:-9], blob[:20] + bytes([blob[20] ^ 1]) + blob[21:]][i % 3])
    second = run_toy(TWO)
    assert second.manifest["cells"]["computed"] == 6
    pd.testing.assert_frame_equal(first.metrics, second.metrics)


def test_runs_started_together_get_their_own_folders():
    plan = plan_toy(TWO)
    execute(plan, RunOptions())
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: execute(plan, RunOptions()), range(4)))
    assert sorted(run.folder.name for run in runs) == ["v002", "v003", "v004", "v005"]
    assert Path("results/toy/latest").resolve().name == "v005"


def test_several_rows_for_one_unit_are_refused(monkeypatch):
    cell = Cell(draw, {"parameters": {}, "repeat": 0, "seed": 1}, {"method": "a", "repeat": 0})
    monkeypatch.setattr(Toy, "cells", lambda self: iter([cell, cell]))
    with pytest.raises(InputError, match="several rows for one repeat"):
        run_toy("methods: a", jobs=1)


def test_a_numpy_argument_has_the_key_of_its_value_and_another_object_is_refused():
    def key(repeat):
        return Inputs().key(Cell(draw, {"parameters": {}, "repeat": repeat, "seed": 1}, {}))

    assert key(np.int64(3)) == key(np.arange(4)[3]) != key(np.int64(4))
    with pytest.raises(InputError, match="must be plain data"):
        key(object())


def test_a_quoted_path_loses_folders_with_spaces_too():
    assert without_folders("no file '/home/ann/My Data/Jane Doe/x.csv'") == "no file 'x.csv'"
