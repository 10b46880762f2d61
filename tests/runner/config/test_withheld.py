from pathlib import Path

from made_up import run_toy

import ecgbench

CONFIG = """
repeats: 30
methods: {a: {shift: 0}, b: {shift: 1}}
printed:
  withheld: it gives no shift.
  tolerance: 0.6
  values: [{method: [a, b], metric: loss, value: [3, 9]}]
claims: [{claim: A beats B., metric: loss, order: [a, b], margin: 0.1}]
withheld: {vary: {methods.a.shift: [0, 1, 3]}}
"""


def test_a_sweep_says_where_a_claim_holds_and_which_values_come_out():
    run = run_toy(CONFIG, jobs=1)
    assert run.manifest["cells"]["total"] == 90  # equal settings share their cells
    assert run.table("withheld_claims.csv")[["setting", "verdict"]].to_numpy().tolist() == [
        ["shift 0", "holds"],
        ["shift 1", "equivalent"],
        ["shift 3", "reversed"],
    ]
    assert run.metrics["verdict"].tolist() == ["not comparable"] * 2
    assert run.metrics["sweep"].tolist() == ["some setting gives it", "no setting gives it"]
    page = (run.folder / "table.md").read_text()
    assert "it holds at 1, is equivalent at 1 and is reversed at 1" in page
    assert "each give 0 to 1 of 2 printed values. Every setting misses the same 1." in page
    assert list(run.info.figures) == ["claims", "withheld-claims", "withheld-values"]


def test_a_claim_on_a_row_that_is_not_swept_gets_no_verdict_there():
    config = """
methods: {a: {shift: 0}, b: {shift: 1}}
sweep: {seed: [1, 2]}
claims:
  - {claim: On A., metric: loss, axis: seed, order: [1, 2], where: {method: a}}
  - {claim: On B., metric: loss, axis: seed, order: [1, 2], where: {method: b}}
withheld: {vary: {methods.a.shift: [0, 1]}, methods: [a]}
"""
    assert set(run_toy(config, jobs=1).table("withheld_claims.csv")["claim"]) == {"On A."}


def test_a_swept_run_verifies_and_another_experiment_has_no_sweep(cli):
    Path("c.yaml").write_text(
        "kind: radar\nseed: 1\ntrials: 9\nmethods: [ekf]\nscenario: {pulses: 2, bins: 8}\n"
        "printed: {values: [{method: ekf, metric: nmse_mean, value: 1}]}\n"
        "withheld: {vary: {scenario.snr_db: [0, 9], trials: [3]}, combine: true}"
    )
    swept = ecgbench.run("c.yaml", jobs=1)
    assert set(swept.table("withheld_values.csv")["setting"]) == {
        "snr db 0, trials 3",
        "snr db 9, trials 3",
    }
    assert cli("verify", swept.folder, "--jobs", 1).exit_code == 0
    assert "sweep" not in ecgbench.run("c.yaml", settings={"scenario.bins": 9}, jobs=1).metrics


def test_keys_with_the_same_ending_are_each_swept():
    config = CONFIG.replace("[0, 1, 3]}", "[0, 3], methods.b.shift: [0, 3]}")
    verdicts = run_toy(config, jobs=1).table("withheld_claims.csv").set_index("setting")["verdict"]
    assert verdicts["methods.a.shift 3"] == "reversed" and verdicts["methods.b.shift 3"] == "holds"
