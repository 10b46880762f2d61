"""What a reader sees first: the answer, the two tables side by side, and the claims in words."""

import json
import re

import numpy as np
import pytest
from made_up import Toy, plan_toy, run_toy
from quoted import committed

from ecgbench.cli.summary import show_run
from ecgbench.errors import InputError
from ecgbench.report import numbers
from ecgbench.report.pages.scoreboard import scoreboard
from ecgbench.report.plots import figures
from ecgbench.report.statistics.evidence import relative
from ecgbench.runner.execution import planning
from ecgbench.runner.execution.running import RunOptions, execute

CONFIG = """
paper: toy
repeats: 40
methods: {a: {shift: 100}, b: {shift: 400}, c: {shift: 500}}
labels: {a: A, b: B, c: C}
printed:
  relative_tolerance: 0.1
  depends_on: the shifts
  values:
    - {method: [a, b], metric: loss, value: [105, 8000]}
    - {method: c, metric: loss, value: 500, counted: false}
tables: [{where: {method: [a, b, c]}, decimals: 0}]
claims:
  - {claim: A beats B., section: 4.10, metric: loss, order: [a, b], margin: 10%}
  - {claim: B beats the rest., metric: loss, order: [b, c]}
  - {claim: B beats the rest., metric: loss, order: [b, a]}
  - {claim: A stays under 101., metric: loss, order: [a], against: 101}
  - {claim: A cures disease., untestable: it gives no data}
"""


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    monkeypatch.setattr("ecgbench.runner.execution.results.draw", lambda *_: None)


def with_settings(*settings):
    path = plan_toy(CONFIG).source
    return execute(planning.plan_file(path, {"toy": Toy}, settings), RunOptions(jobs=1))


def page(run, file="table.md"):
    return (run.folder / file).read_text("utf-8")


def test_every_form_opens_with_the_answer_the_table_and_the_claims(capsys):
    run = run_toy(CONFIG, jobs=1)
    show_run(run)
    expected = [
        "1 of the paper's 2 values is reproduced within 10%; the miss (B) is 20 times lower.",
        "Of the paper's 4 claims, 2 hold, 1 is reversed and 1 is not testable.",
        "That depends on the shifts.",
        "A 105 100 ✓ B 8000 400 ✗ C 500 500 ✓",
        "✓ within 10%; ✗ further off.",
        "A beats B: holds. Its loss is 75% lower; the paper has 76 times lower.",
        "B beats the rest: reversed in 1 of 2 comparisons, holds in 1. Its loss is 4.0 times",
        "A stays under 101: holds. Its loss is 100.",
        "A cures disease: not testable. It gives no data.",
    ]
    html = re.sub(r"</?(span|b)\b[^>]*>", "", page(run, "report.html")).replace("&#39;", "'")
    for shown in (capsys.readouterr().out, page(run), scoreboard([run]), html):
        plain = " ".join(re.sub(r"<[^>]*>|\|", " ", shown).replace("*", "").split())
        places = [plain.index(part) for part in expected]
        assert places == sorted(places)
    assert run.claims["section"][0] == "4.10"
    assert run.claims["printed_effect"][0] == 8000 - 105
    assert run.metrics["verdict"].tolist() == ["reproduced", "better", "reproduced"]


def test_an_added_method_joins_the_tables_and_meets_its_rivals():
    run = with_settings("methods.mine={shift: 300}", "rivals=[a, b]")
    assert "| mine |  | 300 |" in page(run).replace("**", "")
    assert "mine" in page(run, "table.csv")
    assert "mine against A: **worse**. Its loss is 3.0 times as high" in page(run)
    assert "mine against B: **better**. Its loss is 25% lower" in page(run)
    assert len(run.claims) == 5


def test_a_claim_on_an_unknown_method_is_refused_and_on_a_removed_one_skipped():
    with pytest.raises(InputError, match=r"claims\.0: there is no method 'bb'; did you mean 'b'"):
        plan_toy(CONFIG.replace("order: [a, b]", "order: [a, bb]"))
    run = with_settings("methods=[a, c]")
    assert "A beats B: **skipped**. This run has no b." in page(run)
    assert planning.plan_file(run.folder / "config.yaml", {"toy": Toy}).cells


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ({"order": ["a", "b"]}, "give the `metric`"),
        ({"metric": "loss", "order": ["a"]}, "needs two entries"),
        ({"metric": "loss", "order": ["a", "b"], "against": 1}, "has one entry"),
    ],
)
def test_half_a_claim_is_refused(claim, message):
    with pytest.raises(InputError, match=message):
        plan_toy(f"methods: [a, b]\nclaims: [{json.dumps({'claim': 'x'} | claim)}]")


@pytest.mark.parametrize("name", ["table2", "alpha-beta/table3", "anfis/table2", "identity/table5"])
def test_a_main_table_and_its_claims_fit_one_screen(name, capsys, monkeypatch):
    monkeypatch.setattr("ecgbench.cli.terminal.out._width", 80)
    show_run(committed(name))
    *lines, _ = capsys.readouterr().out.splitlines()
    assert (len(lines) < 40, max(map(len, lines)) <= 80) == (True, True)
    assert "; the paper has" in " ".join(" ".join(lines).split())


def test_ratios_and_intervals_read_plainly():
    assert list(map(relative, (0.17, 0.972, 1.3, 3.14, 0.001))) == [
        *("83% lower", "2.8% lower", "30% higher", "3.1 times as high", "1,000 times lower")
    ]
    assert numbers.bounds("0.0119", 0.00919, 0.0153) == "[0.0092, 0.0153]"
    assert numbers.bounds("1.0e-11", 8.4e-12, 1.47e-11) == "[0.8, 1.5]e-11"
    assert numbers.bounds("2.3", 2.31, 2.33) == "[2.31, 2.33]"
    assert numbers.bounds("5", 1, np.inf) == "[1.0, ∞]"


def test_no_two_methods_share_a_colour():
    methods = [f"m{i}" for i in range(40)]
    declared = {"m1": figures.BLUE, "m2": figures.BLUE, "m3": figures.RED}
    figures.METHODS.set(tuple(methods))
    shades = [figures.colour(name, declared) for name in methods]
    assert (len(set(shades)), shades[1], shades[3]) == (40, figures.BLUE, figures.RED)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("methods: {a: {shift: 100}, b: {shift: 400}}", "a leads with 100 (Loss)"),
        ("methods: {a: {shift: 100}}", "Loss for a is 100"),
        (
            "methods: {a: {}}\nsweep: {methods.a.shift: [100, 400]}",
            "Loss for a is 100 to 400 across the table",
        ),
    ],
)
def test_with_no_claim_it_opens_with_the_leader_or_a_lone_methods_range(settings, expected):
    run = run_toy(f"repeats: 400\n{settings}", jobs=1)
    rounded = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.0f}", page(run))
    assert f"**No claim was tested; {expected}.**" in rounded


def test_our_claims_join_the_answer_where_none_of_the_papers_can_be_tested():
    ours = "{claim: A beats B., source: ours, metric: loss, order: [a, b]}"
    run = with_settings("printed={}", f"claims=[{ours}, {{claim: It cures., untestable: no data}}]")
    assert "**The paper's claim is not testable. Our claim holds.**" in page(run)


def test_a_quoted_row_does_not_hide_a_method_of_its_name():
    run = with_settings("printed={quoted: [{method: a, metric: loss, value: 7}]}")
    assert re.search(r"\| A \|.*100", page(run)) and "quoted" not in page(run)
