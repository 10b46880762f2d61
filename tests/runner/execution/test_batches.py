"""Real processes: killed runs, a full disk, and a Dask cluster on loopback."""

import json
import os
import random
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import distributed
import psutil
import pytest
from made_up import run_toy

from ecgbench import load_run
from ecgbench.home import PACKAGE
from ecgbench.report.statistics.comparison import moved
from ecgbench.runner.config import names
from ecgbench.runner.execution import cluster

PLUGIN = """
import time
import ecgbench

def dawdle(seed, part):
    time.sleep(0.03)
    draws = ecgbench.stream(seed, part).normal(size=10)
    return {"samples": {"trial": range(10 * part, 10 * part + 10), "loss": draws}}

@ecgbench.kind("slow")
class Slow(ecgbench.Experiment):
    metrics = [ecgbench.mean("loss", "Loss", "lower")]
    parts: int

    def unit(self):
        return "trial"

    def axes(self):
        return ["method"]

    def cells(self):
        for part in range(self.parts):
            yield ecgbench.Cell(dawdle, {"seed": self.seed, "part": part}, {"method": "a"})
"""
ECGBENCH = [sys.executable, "-m", "ecgbench"]
RUN = [*ECGBENCH, "run", "sweep.yaml", "--plugin", "slow.py", "--jobs", "2"]
CELLS = 60
ENDINGS = (signal.SIGKILL, signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
KILLS = int(os.environ.get("ECGBENCH_TEST_KILLS", "4"))


@pytest.fixture
def undisturbed(cli):
    Path("slow.py").write_text(PLUGIN)
    Path("sweep.yaml").write_text(f"{{kind: slow, seed: 1, methods: a, parts: {CELLS}}}")
    assert cli(*RUN[3:], "--out", "calm").exit_code == 0
    shutil.rmtree("cache/cells")
    return load_run("calm/sweep")


def finished_cells():
    return len(list(Path("cache/cells").rglob("*.gz")))


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def heed_signals():
    """A run would inherit the ignored signals of tests started with `&` or `nohup`."""
    for ending in ENDINGS[1:]:
        signal.signal(ending, signal.SIG_DFL)


def test_after_any_kill_the_same_command_finishes_the_job(undisturbed, cli):
    chance = random.Random(0)
    for kill in range(KILLS):
        shutil.rmtree("cache/cells", ignore_errors=True)
        process = subprocess.Popen(
            [*RUN, "--out", f"out{kill}"],
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=heed_signals,
        )
        wait_for(lambda enough=chance.randint(1, CELLS - 20): finished_cells() >= enough)  # noqa: B008
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ENDINGS[kill % len(ENDINGS)])
        assert "Traceback" not in process.communicate()[1]
        wait_for(lambda own=children: not any(map(is_alive, own)), 10)
        assert load_run(f"out{kill}/sweep/v001").manifest["status"] == "interrupted"
        assert not Path(f"out{kill}/sweep/latest").exists()

        kept = finished_cells()
        assert cli(*RUN[3:], "--out", f"out{kill}").exit_code == 0
        resumed = load_run(f"out{kill}/sweep")
        assert resumed.manifest["cells"] == {
            "total": CELLS,
            "computed": CELLS - kept,
            "cached": kept,
            "failed": 0,
        }
        assert moved(undisturbed, resumed, 0, 0) == []
        assert (
            json.loads(Path(f"out{kill}/sweep/v001/manifest.json").read_text())["status"]
            == "interrupted"
        )


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_running_out_of_room_loses_no_cell(undisturbed, cli):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    result = subprocess.run(RUN, preexec_fn=small_files_only, capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert f"0 computed, {CELLS} cached" in cli(*RUN[3:]).stdout
    assert moved(undisturbed, load_run("results/sweep"), 0, 0) == []


def test_one_bad_config_does_not_stop_a_batch(cli):
    Path("bad.yaml").write_text("kind: nothing")
    result = cli("run", "bad.yaml", "absent.yaml", "demo/radar", "--set", "methods=[crb]")
    assert result.exit_code == 2
    assert load_run("results/demo/radar").manifest["status"] == "complete"


@pytest.fixture
def dask():
    """Starts a scheduler on loopback, and gives its address and a way to add workers."""
    processes = []

    def start(*words, **environment):
        command = [
            sys.executable,
            "-m",
            "dask",
            *words,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        processes.append(
            subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | environment)
        )
        return processes[-1]

    start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
    wait_for(
        lambda: Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}")
    )
    address = json.loads(Path("scheduler.json").read_text())["address"]
    yield (
        address,
        lambda **environment: start(
            "worker", address, "--nthreads", "1", "--no-nanny", **environment
        ),
    )
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_gives_the_same_numbers_though_a_worker_dies(undisturbed, dask):
    address, add_worker = dask
    doomed = add_worker()
    process = subprocess.Popen([*RUN, "--scheduler", address], stdout=subprocess.DEVNULL)
    wait_for(lambda: finished_cells() >= 5)
    doomed.kill()
    add_worker()
    assert process.wait(60) == 0
    assert moved(undisturbed, load_run("results/sweep"), 0, 0) == []


def test_a_cluster_reads_a_plugins_file_again_when_the_workers_copy_changes(dask, cli):
    address, add_worker = dask
    add_worker(LEVEL_FOLDER="theirs")
    Path("theirs").mkdir()
    reading = "LEVEL = float(open(os.environ.get('LEVEL_FOLDER', 'ours') + '/level').read())"
    Path("slow.py").write_text(
        f"import os\n{reading}" + PLUGIN.replace("normal(", "normal(LEVEL, 0, ")
    )
    Path("sweep.yaml").write_text("{kind: slow, seed: 1, methods: a, parts: 3}")
    Path("ours").mkdir()
    Path("ours/level").write_text("0")
    for level, computed in ((1, 3), (None, 0), (2, 3)):
        if level:
            Path("theirs/level").write_text(str(last := level))
        assert cli(*RUN[3:], "--scheduler", address).exit_code == 0
        run = load_run("results/sweep")
        assert (run.metrics["value"].item(), run.info.cells.computed) == (last, computed)


def test_a_worker_that_dies_while_it_is_checked_is_passed_over(dask):
    address, add_worker = dask
    shutil.copytree(PACKAGE, "edited/ecgbench")
    with Path("edited/ecgbench/runner/execution/cluster.py").open("a") as file:
        file.write("import os\n_check = lambda expected: os._exit(1)")
    doomed = add_worker(PYTHONPATH="edited")
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(1, timeout=60)
    with cluster.connect(address):
        assert doomed.wait(10) == 1


def test_a_worker_with_other_code_or_data_is_refused(dask, refused):
    address, add_worker = dask
    shutil.copytree(PACKAGE, "edited/ecgbench")
    Path("edited/ecgbench/extra.py").write_text("")
    odd = add_worker(PYTHONPATH="edited")
    assert "a worker has ecgbench source" in refused("run", "demo/radar", "--scheduler", address)
    odd.kill()
    Path("elsewhere/synthetic").mkdir(parents=True)
    add_worker(ECGBENCH_DATA="elsewhere")
    assert "other data" in refused("run", "demo/sine-denoising", "--scheduler", address)


def test_a_scheduler_that_has_gone(refused):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert f"no Dask scheduler answers at {address}" in refused(
            "run", "demo/radar", "--scheduler", address
        )


def test_a_folders_configs_leave_out_stored_runs_and_hidden_files():
    run_toy("methods: a", jobs=1)
    Path(".github").mkdir()
    Path(".github/ci.yml").write_text("on: push")
    assert [path.name for path in names.find(".")] == ["toy.yaml"]
