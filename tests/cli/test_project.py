"""`ecgbench new` and `ecgbench schema`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from jsonschema import Draft202012Validator

from ecgbench import load_run
from ecgbench.home import CONFIGS, PACKAGE
from ecgbench.runner import names
from ecgbench.runner.document import Document


def test_the_starter_runs_from_an_installed_wheel():
    (wheel,) = WheelBuilder(str(PACKAGE.parent)).build(directory="dist", versions=["standard"])
    site = Path("site").resolve()
    install = ["install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *install], check=True)
    path = os.pathsep.join([str(site / "bin"), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "import ecgbench; print(ecgbench.__file__)"]
    assert subprocess.check_output(where, env=env, text=True).startswith(str(site))

    subprocess.run(["ecgbench", "new", "mine"], env=env, check=True)
    subprocess.run(["make"], cwd="mine", env=env, check=True)
    mean = load_run("mine/results/paper").metrics.query("method == 'mean'")
    assert mean["value"].tolist() == pytest.approx([1, 1.99, 3.97, 10.9], rel=0.1)  # 1 + 99 p
    assert len(Path("mine/paper.py").read_text().splitlines()) < 60
    schema = Draft202012Validator(json.loads(Path("mine/schema.json").read_text()))
    config = yaml.safe_load(Path("mine/paper.yaml").read_text())
    assert schema.is_valid(config)
    assert not schema.is_valid(config | {"trails": 3})


@pytest.mark.parametrize("name", ["Makefile", "paper.py", "paper.yaml", "schema.json"])
def test_new_overwrites_nothing(refused, name):
    Path("mine").mkdir()
    Path("mine", name).write_text("mine")
    assert name in refused("new", "mine")
    assert "is a file" in refused("new", f"mine/{name}")
    assert {path.name: path.read_text() for path in Path("mine").iterdir()} == {name: "mine"}


def test_the_manual_shows_the_starter():
    manual = (PACKAGE.parent / "docs/own-paper.md").read_text()
    for name in ("paper.py", "paper.yaml"):
        assert (PACKAGE / "cli/starter" / name).read_text() in manual


def test_the_schema_is_current_and_takes_every_bundled_config(cli):
    text = cli("schema").stdout
    schema = Draft202012Validator(json.loads(text))
    for name, path in names.bundled().items():
        config = Document.read(path, name).data
        assert [(e.json_path, e.message[:200]) for e in schema.iter_errors(config)] == [], name
        assert not schema.is_valid(config | {"sede": 1}), name
    assert not schema.is_valid(
        {"kind": "radar", "seed": 1, "methods": "ekf", "scenario": {"snr": 1}}
    )
    is_current = text == (CONFIGS / "schema.json").read_text("utf-8")
    assert is_current, "run `python docs/generate.py`"
