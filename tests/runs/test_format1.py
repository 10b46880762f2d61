"""Run folders that release 0.1.0 wrote: a table, an analysis, and a run with a plugin."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from ecgbench import load_run

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format1"
NAMES = ["table", "analysis", "plugin"]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.fixture(autouse=True)
def released(isolated):
    shutil.copytree(FIXTURES, ".", dirs_exist_ok=True)
    yield
    for name in NAMES:
        assert contents(f"results/{name}/v001") == contents(FIXTURES / "results" / name / "v001")


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole(name):
    run = load_run(f"results/{name}/v001")
    assert (run.manifest["format"], run.manifest["status"]) == (1, "complete")
    for table in ("metrics", "samples", "claims"):
        stored = pd.read_csv(run.folder / f"{table}.csv")
        assert getattr(run, table)[stored.columns].shape == stored.shape
    assert run.metrics["value"].tolist() == pd.read_csv(run.folder / "metrics.csv").value.tolist()


@pytest.mark.parametrize("name", NAMES)
def test_verify_diff_and_publish(name, cli):
    folder = f"results/{name}/v001"
    verified = cli("verify", folder, "--plugin", "my_methods.py")
    assert (verified.exit_code, "its values alone" in verified.stdout) == (0, True)
    assert cli("diff", "--check", folder, folder).exit_code == 0
    assert cli("redraw", folder, "--set", "title=Again", "--out", "again").exit_code == 0
    assert load_run(f"again/{name}").metrics.equals(load_run(folder).metrics)
    assert "numbers: the same" in cli("diff", folder, folder).stdout
    assert cli("publish", folder, "shelf").exit_code == 0
    assert contents(f"shelf/{name}/v001") == contents(folder)


def test_report_and_a_new_version_beside_it(cli):
    assert cli("report", "--keep", "kept").exit_code == 0
    assert "The EKF beats KLMS." in Path("results/report.html").read_text()
    assert load_run("kept/reference/table").claims["verdict"].tolist() == ["holds"]
    assert cli("analyze", "analysis.csv", "--fs", 250, "--name", "analysis").exit_code == 0
    assert "numbers: the same" in cli("diff", "results/analysis/v001", "results/analysis").stdout
