"""Marks, statements and the scoreboard, on a run whose outcome is known from its config."""

import pytest
from made_up import run_toy

from ecgbench.report.pages import nearness, page, scoreboard
from ecgbench.report.pages.statements import statements
from ecgbench.runner.execution import results

# The losses are the shifts, to within 1, and all methods get the same draws.
CONFIG = """
paper: toy
repeats: 8
methods: {a: {shift: 100}, b: {shift: 200}, c: {shift: 300}, d: {shift: 400}}
printed:
  tolerance: 10
  values:
    - {method: [a, b, c], metric: loss, value: [105, 215, 330]}
    - {method: d, metric: loss, value: 400, source: Other}
claims:
  - {claim: Mine., metric: loss, order: [a, d], source: ours}
  - {claim: B beats the rest., metric: loss, order: [b, c]}
  - {claim: B beats the rest., metric: loss, order: [b, a]}
withheld: {vary: {methods.a.shift: [105, 250, 260]}}
"""


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(results, "draw", lambda *_: None)
    return run_toy(CONFIG, in_process=True)


def test_a_statement_has_its_weakest_verdict_in_the_run_and_at_each_setting(run):
    mine, theirs = statements([run])
    assert (mine.outcome, mine.robustness) == ("holds", "It holds at all 3 plausible settings.")
    assert theirs.outcome == "reversed in 1 of 2 comparisons, holds in 1"
    assert theirs.robustness == "Of 3 plausible settings, it holds at 2 and is reversed at 1."


def test_marks_count_tolerances_and_the_answer_names_the_furthest_miss(run):
    assert nearness.marked(run)["_mark"].tolist() == ["✓", "~", "✗", "✓"]
    composed = page.compose(run)
    assert composed.answer.startswith("1 of the paper's 3 values is reproduced within 10;")
    assert "all lower, the furthest 30 lower" in composed.answer
    assert composed.notes == [
        "The 3 plausible settings each give 1 to 2 of 4 printed values."
        " Every setting misses the same 2."
    ]


def test_the_scoreboard_has_papers_then_other_authors_then_our_own(run):
    lines = scoreboard.scoreboard([run]).splitlines()
    headings = [line[3:] for line in lines if line.startswith("## ")]
    assert headings == ["toy", "Quoted from Other", "Our own claims", "Every table"]
    assert sum(line.startswith("### ") for line in lines) == 1  # only the paper's table is open
