"""`expect`, `diff --check` and `verify` as a gate, on scores made elsewhere and on a plugin."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from made_up import plan_toy
from scipy import stats

import ecgbench
from ecgbench.papers.catalogue import KINDS
from ecgbench.runner.config import expectations, names
from ecgbench.runner.execution import planning

CONFIG = """
kind: scores
seed: 1
dataset: {path: scores.csv}
unit: subject
better: {accuracy: higher}
claims: [{claim: A beats B, metric: accuracy, order: [a, b], margin: 0.5, expect: holds}]
"""
NOISE = np.random.default_rng(0).normal(size=(2, 12)).round(2)


def table(lead=3.0, subjects=12):
    a, b = 90 + NOISE[0] + lead, 90 + NOISE[1]
    rows = pd.DataFrame({"a": a, "b": b})[:subjects].reset_index(names="subject")
    return rows.melt("subject", var_name="method", value_name="accuracy")


def write(rows):
    rows.to_csv("scores.csv", index=False)
    Path("s.yaml").write_text(CONFIG)


def test_scores_get_intervals_and_verdicts_however_they_were_saved():
    write(table())
    clean = ecgbench.run("s.yaml", jobs=1)
    expected = stats.ttest_rel(NOISE[0] + 3, NOISE[1]).confidence_interval()
    assert clean.claims[["ci_low", "ci_high"]].iloc[0].tolist() == pytest.approx(expected)
    typed = table().rename(columns=str.upper).to_csv(sep=";", decimal=",").replace("3;a;", "3; A ;")
    Path("scores.csv").write_text(f"My results\n\n{typed}\n;;;\n", "utf-8-sig")
    pd.testing.assert_frame_equal(ecgbench.run("s.yaml", jobs=1).metrics, clean.metrics)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: pd.concat([t, t[:1]]), "line 26 repeats method a, subject 0"),
        (
            lambda t: t.assign(accuracy=["high", *t.accuracy[1:]]),
            "line 2: accuracy 'high' is no number",
        ),
        (lambda t: t.assign(time=np.arange(24) / 7), "'time' has too many values for an axis"),
        (lambda t: t.replace({"b": "bb"}), "no method 'b'; did you mean 'bb'"),
        (lambda t: t.drop(columns="subject"), "no column 'subject'"),
    ],
)
def test_bad_scores(change, message, refused):
    write(change(table()))
    assert message in refused("run", "s.yaml")


def test_a_flip_fails_the_run_and_the_check(cli):
    for lead, code in ((3, 0), (4, 0), (-3, 1)):
        write(table(lead))
        result = cli("run", "s.yaml", "--jobs", 1)
        assert result.exit_code == code
    assert "expected holds, but the verdict is reversed: A beats B" in result.stderr
    pairs = [(1, 2), (2, 1), (1, 3)]  # better; worse by 1%, which is within the slack; flipped
    checks = [cli("diff", "--check", f"results/s/v00{a}", f"results/s/v00{b}") for a, b in pairs]
    assert [check.exit_code for check in checks] == [0, 0, 1]
    assert "a, accuracy: 93" in checks[2].stdout.partition("check: FAILED")[2]
    assert cli("diff", "results/s/v001", "results/s/v003").exit_code == 0


def test_too_few_units_are_pointed_out_before_the_run(cli):
    write(table(subjects=5))
    assert (
        "5 subjects and 1 pair give p = 0.062 at best" in cli("run", "s.yaml", "--dry-run").stderr
    )
    write(table(subjects=6))
    assert cli("run", "s.yaml", "--dry-run").stderr == ""


def test_redrawing_needs_no_data_and_changes_no_number(cli):
    write(table())
    first = ecgbench.run("s.yaml", jobs=1)
    Path("scores.csv").rename("away.csv")
    layout = (
        "--set",
        "tables=[{decimals: 1, intervals: false, label: 'tab:mine'}]",
        "--set",
        "labels.a=Ours",
    )
    assert "0 computed" in cli("redraw", "results/s", *layout).stdout
    second = ecgbench.load_run("results/s/v002")
    assert f"| Ours | **{93 + NOISE[0].mean():.1f}** |" in (second.folder / "table.md").read_text()
    assert r"\label{tab:mine}" in (second.folder / "table.tex").read_text()
    assert ">Ours" in (second.folder / "figures/scores.svg").read_text()
    pd.testing.assert_frame_equal(first.metrics, second.metrics)
    assert cli("redraw", "results/s", "--set", "seed=2").exit_code == 2
    Path("away.csv").rename("scores.csv")
    assert cli("verify", "results/s", "--jobs", 1).exit_code == 0


@pytest.mark.parametrize(
    ("setting", "kept"),
    [
        ("title=New", True),
        ("methods.mine={use: linear}", True),
        ("methods.linear.fit_intercept=false", True),
        ("methods.fis.n_rules=3", False),
        ("methods=[anfis]", False),
        ("trials=7", False),
        ("claims.0.margin=123", False),
    ],
)
def test_a_bundled_expectation_lapses_with_what_it_depends_on(setting, kept):
    path, pin = names.bundled()["anfis/control"], "claims.0.expect=holds"
    as_written, changed = (planning.read(path, KINDS, s)[0] for s in ([pin], [pin, setting]))
    expectations.drop_outdated(changed, as_written)
    assert changed.claims[0].expect == ("holds" if kept else None)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "987.5", "2,100.5"], [1234, 987.5, 2100.5]),
        (["1,234", "0,5", "2"], [1.234, 0.5, 2]),
        (["85%", "87.5 %", "n/a"], [85, 87.5, np.nan]),
        (["1,234", "987", "2,100"], "may have a decimal comma or a thousands separator"),
        (["85%", "0.87", "0.9"], "other rows have none"),
    ],
)
def test_a_column_has_one_decimal_mark_and_one_scale(cells, expected, refused):
    write(pd.DataFrame({"method": "a", "subject": range(3), "-log": cells}))
    settings = {"claims": [], "better": {"-log": "higher"}}
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=expected):
            ecgbench.run("s.yaml", settings=settings)
    else:
        np.testing.assert_equal(
            ecgbench.run("s.yaml", settings=settings).samples["-log"].tolist(), expected
        )


def test_stored_times_are_gated_and_a_kept_run_finds_its_data(cli):
    for lead in (3, -3):
        write(table(lead).rename(columns={"accuracy": "free_seconds"}))
        Path("s.yaml").write_text(
            CONFIG.replace("accuracy", "free_seconds").replace("{path: scores.csv}", "scores.csv")
        )
        cli("run", "s.yaml", "--set", "dataset.axes=[]", "--jobs", 1)
    assert cli("diff", "--check", "results/s/v001", "results/s/v002").exit_code == 1
    assert cli("report", "--keep", "a/b/c").exit_code == 0
    assert cli("verify", "a/b/c/reference/s", "--jobs", 1).exit_code == 0
    Path("results/s/v002/claims.csv").write_text("edited")
    assert "claims.csv was changed" in cli("publish", "results/s", "shelf").stderr


def test_claims_with_the_same_words_each_keep_their_expectation():
    pair = "{claim: X, metric: loss, order: [a, %s], expect: holds}"
    config = plan_toy(f"methods: [a, b, c]\nclaims: [{pair % 'b'}, {pair % 'c'}]").config
    expectations.drop_outdated(config, config.model_copy())
    assert [claim.expect for claim in config.claims] == ["holds", "holds"]


def test_a_redrawn_run_finds_its_files_from_another_folder(cli):
    Path("gain.txt").write_text("1")
    Path("mine.py").write_text(
        "import ecgbench\n@ecgbench.method('denoiser', 'mine')\n"
        "def mine(signal, fs, file=''):\n    return signal * float(open(file).read())\n"
    )
    settings = {"methods": {"mine": {"file": "gain.txt"}}, "claims": []}
    run = ecgbench.run("demo/sine-denoising", settings=settings, plugins=["mine.py"], jobs=1)
    assert cli("redraw", run.folder, "--out", "far/away", "--plugin", "mine.py").exit_code == 0
    assert cli("verify", "far/away", "--plugin", "mine.py", "--jobs", 1).exit_code == 0


def test_a_metric_with_dollars_in_its_name_is_drawn():
    write(table())
    for file in map(Path, ("scores.csv", "s.yaml")):
        file.write_text(file.read_text().replace("accuracy", "cost_$_per_$"))
    assert "cost_$_per_$" in (ecgbench.run("s.yaml").folder / "figures/scores.svg").read_text()
