"""What `verify` and `diff` see, on an experiment whose times differ in each run."""

import itertools
from pathlib import Path

import pytest
from made_up import Toy

from ecgbench import Cell, mean
from ecgbench.report.statistics import comparison
from ecgbench.report.statistics.comparison import changes
from ecgbench.runner.execution import planning, results
from ecgbench.runner.execution.running import RunOptions, execute

CLOCK = itertools.count()


def timed(repeat, shift):
    return {"samples": [{"af_seconds": repeat + shift, "clock": next(CLOCK)}]}


class Timed(Toy):
    metrics = [mean("af_seconds", "AF", "lower"), mean("fit", "Fit", "lower", "clock", timing=True)]
    shift: float = 0

    def cells(self):
        for repeat in range(self.repeats):
            yield Cell(
                timed, {"repeat": repeat, "shift": self.shift}, {"method": "a", "repeat": repeat}
            )


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(results, "draw", lambda *_: None)

    def at(shift):
        Path("c.yaml").write_text(f"kind: timed\nseed: 1\nmethods: a\nshift: {shift}")
        plan = planning.plan_file(Path("c.yaml"), {"timed": Timed})
        return execute(plan, RunOptions(in_process=True, fresh=True))

    return at


def test_a_declared_timing_is_left_out_though_only_one_run_declares_it(run):
    first, second = run(0), run(0)
    assert first.samples["clock"].tolist() != second.samples["clock"].tolist()
    undeclared = type(first)(first.folder, first.info.replace(timings=[]))
    for pair in ((first, second), (undeclared, second), (second, undeclared)):
        assert comparison.moved(*pair) == comparison.changed_tables(*pair) == []


def test_a_duration_is_compared_whatever_its_name_and_only_a_loss_is_a_regression(run):
    low, high = run(0), run(2)
    assert comparison.moved(low, high) == ["a, af_seconds: 1 -> 3"]
    assert comparison.changed_tables(low, high) == ["samples.csv differs"]
    assert comparison.regressions(low, high, low.info.better) == ["a, af_seconds: 1 -> 3"]
    assert comparison.regressions(high, low, low.info.better) == []
    assert comparison.regressions(high, low, {}) == ["a, af_seconds: 3 -> 1"]


def test_long_values_are_shown_where_they_differ():
    (line,) = changes({"records": list(range(100, 130))}, {"records": list(range(100, 129))})
    assert "128, 129] -> …" in line and line.endswith("128]")
