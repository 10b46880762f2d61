import pandas as pd
import pytest

import ecgbench

FILES = """config.yaml manifest.json metrics.csv samples.csv claims.csv table.md table.csv table.tex
report.html figures/nmse.png figures/nmse.svg"""


def numbers(run):
    return run.metrics[~run.metrics["metric"].str.endswith("seconds")]


def test_table2_writes_the_whole_folder_and_its_config_repeats_it(cli):
    result = cli("run", "table2", "--set", "trials=20", "--jobs", 2)
    assert result.exit_code == 0
    assert "paper 0.0032" in result.stdout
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
    assert run.metrics["verdict"].value_counts().to_dict() == {"not comparable": 40}
    assert len(run.claims) == 4
    trials = run.samples.query("method == 'ukf' and parameter == 'delay' and k == 5000")["nmse"]
    row = run.metrics.query("method == 'ukf' and parameter == 'delay' and k == 5000")
    assert row.set_index("metric")["value"]["nmse_median"] == trials.median()

    again = ecgbench.run(run.folder / "config.yaml", jobs=1, fresh=True)
    pd.testing.assert_frame_equal(numbers(run), numbers(again), check_exact=True)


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
