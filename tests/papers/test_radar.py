import pandas as pd
import pytest

import ecgbench
from ecgbench.papers.radar import evaluation

FILES = """config.yaml manifest.json metrics.csv samples.csv claims.csv table.md table.csv table.tex
report.html figures/nmse.png figures/nmse.svg"""


def numbers(run):
    return run.metrics[~run.metrics["metric"].str.endswith("seconds")]


def test_table2_writes_the_whole_folder_and_its_config_repeats_it(cli):
    result = cli("run", "table2", "--set", "trials=20", "--set", "withheld=null", "--jobs", 2)
    assert result.exit_code == 0
    assert "0.0091" in result.stdout
    run = ecgbench.load_run("results/table2/latest")
    assert all((run.folder / file).stat().st_size for file in FILES.split())
    assert list(run.metrics) == [
        "method",
        "parameter",
        "k",
        "metric",
        "value",
        "ci_low",
        "ci_high",
        "n",
        "paper",
        "verdict",
    ]
    verdicts = run.metrics["verdict"].value_counts()
    assert (verdicts["fitted"], verdicts["not comparable"], verdicts.sum()) == (6, 14, 44)
    assert len(run.claims) == 7
    trials = run.samples.query("method == 'ukf' and parameter == 'delay' and k == 5000")["nmse"]
    row = run.metrics.query("method == 'ukf' and parameter == 'delay' and k == 5000")
    assert row.set_index("metric")["value"]["nmse_median"] == trials.median()

    again = ecgbench.run(run.folder / "config.yaml", jobs=1, fresh=True)
    pd.testing.assert_frame_equal(numbers(run), numbers(again), check_exact=True)


def test_batches_change_no_trial_and_no_mean(monkeypatch):
    settings = {"trials": 7, "methods": {"ekf": None, "few": {"use": "ekf", "max_trials": 4}}}
    whole = ecgbench.run("demo/radar", settings=settings, jobs=1)
    monkeypatch.setattr(evaluation, "BATCH", 3)
    split = ecgbench.run("demo/radar", settings=settings, jobs=1)
    assert split.info.cells.total == 4  # the two rows share their first batch
    assert split.samples.groupby("method")["trial"].nunique().to_dict() == {"ekf": 7, "few": 4}
    pd.testing.assert_frame_equal(numbers(whole), numbers(split), check_exact=True)
    pd.testing.assert_series_equal(
        whole.detail("curves")["mean"], split.detail("curves")["mean"], atol=0
    )


def test_a_running_mean_needs_checkpoints(refused):
    assert "needs `checkpoints`" in refused("run", "radar/ablation", "--set", "running_mean=true")


def test_list_names_every_bundled_config(cli):
    listed = cli("list").stdout
    assert "identity/table2" in listed
    assert "missing" in listed


def test_any_key_of_a_scenario_is_an_axis():
    sweep = {"pulses": [2, 4], "bins": 50, "snr_db": [0, 20]}
    run = ecgbench.run(
        "radar/snr-sweep", settings={"sweep": sweep, "trials": 5, "methods": ["ekf", "crb"]}
    )
    assert list(run.metrics)[:7] == "method scenario parameter pulses bins snr_db metric".split()
    bounds = run.metrics.query(
        "method == 'crb' and metric == 'rmse' and scenario == 1"
        " and parameter == 'doppler' and pulses == 4"
    )
    assert bounds["value"].iloc[0] == pytest.approx(10 * bounds["value"].iloc[1])


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("{doppler: [100, 700]}", "unambiguous range, -500 to 500 Hz"),
        ("{snr: [1]}", "did you mean 'snr_db'"),
        (f"{{bins: {list(range(2, 999))}, pulses: {list(range(2, 999))}}}", "the limit is"),
    ],
    ids=["range", "key", "size"],
)
def test_bad_sweeps(sweep, message, refused):
    assert message in refused("run", "table2", "--set", f"sweep={sweep}")
