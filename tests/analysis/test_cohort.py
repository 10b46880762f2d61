import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from made_up import plan_toy, write_record

from ecgbench import load_run
from ecgbench.analysis.cohort_names import members
from ecgbench.datasets.synthetic import heart
from ecgbench.report.plots import svg
from ecgbench.runner.execution import progress, workers
from ecgbench.runner.execution.cells import Cell

HEART = heart(1, 30)
DEADLY = """
import os, ecgbench

@ecgbench.method("denoiser")
def deadly(x, fs):
    return os._exit(1) if len(x) < 15 * fs else x
"""
STUCK = """
import pathlib, time, ecgbench

@ecgbench.method("detector")
def stuck(x, fs):
    pathlib.Path("started").touch()
    time.sleep(600)
"""


def stored_statuses(name):
    manifests = sorted(Path("results", name).glob("v*/manifest.json"))
    return [json.loads(path.read_text())["status"] for path in manifests]


def touch(*names):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def cohort():
    return pd.read_csv("results/cohort/latest/cohort.csv", dtype={"recording": str}, index_col=0)


def test_a_folder_gives_a_row_and_a_report_for_each_recording(cli, tmp_path):
    lengths = {"a/ecg": 5000, "b/ecg": 7500, "cohort": 2500}
    for name, length in lengths.items():
        write_record(f"my study/{name}", HEART.signal[:length], 250)
    Path("my study/<i>.csv").write_text("no numbers here\n")
    result = cli("analyze", tmp_path / "my study", "--jobs", 1, "--publish", "shelf")
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 5)

    table, metrics = cohort(), load_run("results/a/ecg").metrics
    assert list(table.index) == ["<i>", "a/ecg", "b/ecg", "cohort_"]
    assert list(table.columns) == ["status", *metrics["metric"]]
    assert list(table["status"][1:]) == ["complete"] * 3
    assert table["status"].iloc[0].startswith("failed: <i>.csv: ")
    assert list(table["beats"][1:]) == [np.sum(HEART.beats < n) for n in lengths.values()]

    for folder in (Path("results/cohort/v001"), Path("shelf/cohort/v001")):
        page = (folder / "report.html").read_text()
        links = re.findall(r'href="(\.\./[^"]+)"', page)
        assert [(folder / unquote(link)).is_file() for link in links] == [True] * 3
        assert "<i>" not in page
        assert not any(b"study" in file.read_bytes() for file in folder.rglob("*.*"))

    assert cli("report").exit_code == 0
    assert cli("diff", "--check", "results/cohort", "results/cohort").exit_code == 0
    verified = cli("verify", "results/cohort")
    assert (verified.exit_code, verified.stdout.count(": verified")) == (0, 4)
    Path("results/b/ecg/v001/metrics.csv").write_text("edited")
    assert "the run b/ecg/v001 was changed" in cli("verify", "results/cohort").stdout


def test_a_worker_that_dies_costs_one_row_and_a_rerun_uses_the_cache(cli):
    write_record("short", HEART.signal[:2500], 250)
    write_record("long", HEART.signal, 250)
    Path("p.py").write_text(DEADLY)
    options = ["--plugin", "p.py", "--set", "methods=[deadly]", "--jobs", 1]
    assert cli("analyze", "long", *options).exit_code == 0
    result = cli("analyze", "long", "short", *options)
    assert (result.exit_code, "0 computed, 1 cached, 1 failed" in result.stdout) == (1, True)
    assert cohort().loc["long", "beats"] == len(HEART.beats)
    assert "its worker died" in cohort().loc["short", "status"]
    assert stored_statuses("short") == ["interrupted"] * 2


def test_ctrl_c_leaves_no_manifest_running():
    write_record("in/a", HEART.signal, 250)
    write_record("in/b", HEART.signal, 250)
    Path("p.py").write_text(STUCK)
    options = ["--plugin", "p.py", "--set", "detector=stuck", "--jobs", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "ecgbench", "analyze", "in", *options],
        # Tests that were started with `&` would pass on an ignored signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not Path("started").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert (stored_statuses("a"), stored_statuses("b")) == (["interrupted"], [])
    assert not list(Path("results").rglob(".running"))


def test_fail_fast_starts_nothing_after_a_failure(cli):
    write_record("good", HEART.signal, 250)
    assert cli("analyze", "absent.csv", "good", "--fail-fast").exit_code == 2
    assert "--fail-fast" in cohort().loc["good", "status"]
    assert not Path("results/good").exists()


def test_what_is_refused_before_any_recording(cli, refused):
    write_record("in/a", HEART.signal, 250)
    touch("empty/notes.pdf")
    assert "holds no recordings" in refused("analyze", "empty")
    assert "one recording at a time" in refused("analyze", "in", "--name", "x")
    assert "fs" in refused("analyze", "in", "demo", "--fs", 1)
    assert cli("analyze", "in", "--dry-run").stdout == "a: 1 cells, 0 of them cached\n"
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("places", "names"),
    [
        (["x/a.csv", "y/b.hea", "y/b", "y/../y/b.dat"], ["a", "b"]),
        (["x/1/a.csv", "x/2/A.csv"], ["1/a", "2/A"]),
        (["a.csv", "a.txt", "sub/a.csv"], ["a.csv", "a.txt", "sub/a"]),
        (["Cohort.csv", "cohort_.csv"], ["Cohort_", "cohort_-2"]),
        (["http://me:secret@host/x/a.csv", "http://host/y/a.csv?key=secret"], ["x/a", "y/a"]),
    ],
)
def test_names_never_collide(places, names):
    assert list(members(places)) == names


def test_a_folder_leaves_out_results_and_hidden_files():
    touch("p.csv", "p/latest.csv", "p/._q.csv", ".trash/q.csv")
    run = "manifest.json", "config.yaml", "a.csv", "details/b.csv"
    touch(*(f"results/p/v001/{name}" for name in run))
    assert members(["."]) == {"p": "p.csv", "p/latest_": "p/latest.csv"}


def test_a_recordings_figures_are_svg_and_its_pages_show_them(cli):
    write_record("a", HEART.signal, 250)
    assert cli("analyze", "a").exit_code == cli("report", "--keep", "kept").exit_code == 0
    for folder in (Path("results/a/v001"), Path("kept/reference/a")):
        shown = re.findall(r"\]\((figures/.+)\)", (folder / "table.md").read_text())
        assert sorted(folder / file for file in shown) == sorted(folder.glob("figures/*"))
    strip = ElementTree.parse("results/a/v001/figures/strip-n.svg")
    marks = load_run("results/a").detail("strips").query("example == 'N'")["mark"].dropna()
    assert [label.text for label in strip.findall("{*}text")] == list(marks)


def test_a_line_breaks_at_gaps_and_keeps_its_spikes():
    assert 'd="M0 10 10 20h0M30 40h0"' in svg.line([0, 1, 2, 3], [1, 2, np.nan, 4], "red")
    y = np.zeros(100_000)
    y[54_321] = 7
    thinned = svg.line(np.arange(len(y)), y, "red")
    assert " 543210 70 " in thinned
    assert thinned.count(" ") < 2 * svg.MAX_POINTS + 20


def test_a_cell_in_this_process_reports_its_pieces_and_learns_its_threads():
    heard = []
    token = progress.LISTENER.set(lambda *counts: heard.append(counts))
    cell = Cell(lambda: progress.report(1, progress.JOBS.get()) or {}, {}, {})
    list(workers.compute_here({"key": cell}, plan_toy("methods: [a]"), threads=3))
    progress.LISTENER.reset(token)
    assert (heard, progress.JOBS.get()) == ([(1, 3)], None)
