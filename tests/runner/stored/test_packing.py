"""The code that a run keeps, and `ecgbench pack`. tests/install repeats a pack from nothing."""

import getpass
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import ecgbench
from ecgbench.runner.execution import running, workers
from ecgbench.runner.plugins import program
from ecgbench.runner.plugins.stored_code import _redacted

SECRET = "hunter2-hunter2"
PLUGIN = """
import ecgbench, numpy as np
from lab.inner import SCALE
open("ran", "w").close()
ROLE = ecgbench.Role("number")

@ecgbench.method("number")
def mine(weights="w.txt"):
    return SCALE * np.loadtxt(weights)

def score(method):
    return {"samples": {"trial": [0], "x": [float(method.build()())]}}

@ecgbench.kind("numbers")
class Numbers(ecgbench.Experiment):
    metrics = [ecgbench.mean("x", "X", "lower")]
    def unit(self): return "trial"
    def axes(self): return ["method"]
    def cells(self):
        for label, method in ROLE.choose(self.methods).items():
            yield ecgbench.Cell(score, {"method": method}, {"method": label})
"""
RUN = "results/numbers/v001"


@pytest.fixture(autouse=True)
def project(monkeypatch):
    monkeypatch.setattr(program, "_marked", {})
    monkeypatch.setattr(running, "_compute", lambda c, plan, _: workers.compute_here(c, plan, 1))
    Path("project/lab").mkdir(parents=True)
    monkeypatch.chdir("project")
    Path("lab/inner.py").write_text("SCALE = 2")
    Path("w.txt").write_text("314159")


def run(method="mine", more=""):
    Path("paper.py").write_text(PLUGIN + more)
    return ecgbench.run({"kind": "numbers", "seed": 1, "methods": method}, plugins="paper.py")


def unpack(cli, monkeypatch, *options):
    """Pack the run, delete the project, and return the pack's files and its README's command."""
    result = cli("pack", RUN, "--out", "../pack.zip", *options)
    assert result.exit_code == 0, result.output
    monkeypatch.chdir("..")
    shutil.rmtree("project")
    with ZipFile("pack.zip") as archive:
        archive.extractall("elsewhere")
        files = {name: archive.read(name) for name in archive.namelist()}
    monkeypatch.chdir("elsewhere")
    line = next(x for x in files["README.md"].decode().splitlines() if "ecgbench verify" in x)
    return files, shlex.split(line)[1:]


def test_stored_code_runs_only_when_it_is_asked_for(cli):
    run()
    for file in ("ran", "paper.py", "lab/inner.py"):
        Path(file).unlink()
    ecgbench.load_run(RUN)._repr_html_()
    assert [cli(*words).exit_code for words in (["report"], ["pack", RUN])] == [0, 0]
    assert f"{RUN}/code" in cli("verify", RUN).stderr
    assert cli("run", f"{RUN}/config.yaml").exit_code == 2
    assert not Path("ran").exists()
    result = cli("verify", RUN, "--plugin", f"{RUN}/code")
    assert (result.exit_code, "changed" in result.output, Path("ran").exists()) == (0, False, True)
    Path(f"{RUN}/code/paper/lab/inner.py").write_text("SCALE = 3")
    assert "inner.py was changed" in cli("verify", RUN, "--plugin", f"{RUN}/code").stdout


@pytest.mark.parametrize("options", [(), ("--include", "w.txt")])
def test_a_pack_holds_a_file_only_if_asked(options, cli, monkeypatch, tmp_path):
    run(more=f"import filterpy\nURL = 'https://anna:{SECRET}@example.org/a?sig={SECRET}'")
    files, command = unpack(cli, monkeypatch, *options)
    assert ("w.txt" in files, b"`w.txt`, which" in files["README.md"]) == (
        bool(options),
        not options,
    )
    assert (cli(*command).exit_code == 0) == bool(options)
    private = SECRET, str(tmp_path), f"/{getpass.getuser()}/"
    plain = {name: content for name, content in files.items() if not name.endswith(".whl")}
    assert [name for name in plain for text in private if text.encode() in files[name]] == []
    pins = (files["requirements.txt"] + files["constraints.txt"]).decode().split()
    assert {"filterpy", "numpy", "llvmlite"} <= {pin.partition("==")[0] for pin in pins}
    assert [pin for pin in pins if "ecgbench" in pin] == [f"./{n}" for n in files if ".whl" in n]


@pytest.mark.parametrize("options", [(), ("--values",)])
def test_a_notebooks_values_are_packed_only_if_asked(options, cli, monkeypatch):
    word, table, width = SECRET, list(range(7000, 7100)), 3
    run()  # which makes the role
    shutil.rmtree("results")

    @ecgbench.method("number")
    def own(text=word):
        return len(text) + table[-1] + width

    folder = run("own").folder
    assert not any(SECRET.encode() in f.read_bytes() for f in folder.rglob("*") if f.is_file())
    listing = (folder / "code/own/own.listing.py").read_text()
    assert "width = 3" in listing and "table = ...  # left out: list" in listing
    files, command = unpack(cli, monkeypatch, *options)
    assert any(SECRET.encode() in content for content in files.values()) == bool(options)
    result = cli(*command)
    assert ("verified" if options else "needs own(text), table") in result.output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("FILE = '/data/anna/a.csv'", "an absolute path"),
        ("api_key = 'abcdefgh'", "a password or key"),
        (f"# {SECRET}", "the value of LAB_TOKEN"),
    ],
)
def test_code_that_shows_something_private_is_packed_only_if_asked(line, message, cli, monkeypatch):
    monkeypatch.setenv("LAB_TOKEN", SECRET)
    run(more=line)
    assert f"paper.py, line 22: shows {message}" in cli("pack", RUN).stderr
    assert not list(Path().glob("*.zip*"))


def test_bad_requests(cli, monkeypatch):
    run(more="FILE = '/data/anna/a.csv'")
    pack = "pack", RUN, "--as-written"
    assert "in the current one" in cli(*pack, "--include", "..").stderr
    assert "Packed: numbers-v001.zip" in cli(*pack).stdout
    assert "exists already" in cli(*pack).stderr
    monkeypatch.setattr("ecgbench.runner.stored.packing.source_hash", lambda: "other")
    assert "another version of ecgbench" in cli(*pack, "--out", "b.zip").stderr


def test_stored_code_keeps_a_pattern_for_urls_and_loses_a_urls_secrets():
    pattern = rb'r"https?://(www\.)?x"'
    assert _redacted(pattern) == pattern
    assert _redacted(b'f"{scheme}://me:pw@host/a?key=1"') == b'f"{scheme}://host/a"'
