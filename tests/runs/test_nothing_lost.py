"""ecgbench deletes or overwrites only what it can show that it wrote."""

from pathlib import Path

import pytest

from ecgbench import load_run

CONFIG = "kind: radar\nseed: 1\ntitle: %s\nmethods: [crb]\nscenario: {pulses: 2, bins: 8}\n"


def write(path, text="mine"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path)


@pytest.fixture
def finished(cli):
    assert cli("run", write("exp.yaml", CONFIG % "One")).exit_code == 0


def test_clearing_a_cache_that_is_a_project_folder(finished, cli, refused):
    own = ["recordings/a.csv", "data/mitdb/100.dat", "data/notes.txt", "cells/ab/cd.json.gz"]
    files = [write(f"cache/{name}") for name in own]
    assert cli("data", "fetch", "synthetic").exit_code == 0
    files.append(write(next(Path("cache/data").glob("synthetic-*")) / "synthetic1.mine"))
    assert "ecgbench did not download" in cli("data", "fetch", "mitdb").stderr
    assert cli("cache", "clear", "--datasets").exit_code == 0
    assert sorted(file for file in Path("cache").rglob("*") if file.is_file()) == sorted(files)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("kept/reference/exp/manifest.json", '{"name": "an app", "format": 1}'),
        ("kept/reference/exp/table.md", "mine"),
        ("kept/README.md", "# Scoreboard of our league"),
        ("results/report.html", "<title>Mine</title>"),
    ],
)
def test_a_report_replaces_no_other_file(finished, cli, path, text):
    write(path, text)
    assert cli("report", "--keep", "kept").exit_code == 2
    assert Path(path).read_text() == text


def test_keeping_again_spares_notes_and_its_own_source(finished, cli):
    assert cli("report", "--keep", "res").exit_code == 0
    notes = write("res/reference/exp/notes.txt")
    assert cli("report", "--keep", "res").exit_code == 0
    assert cli("verify", "res/reference/exp").exit_code == 0
    cli("run", "exp.yaml", "--out", "res/reference")
    assert cli("report", "res", "--keep", "res").exit_code == 2
    assert notes.exists()
    assert cli("verify", "res/reference/exp/v001").exit_code == 0


def test_publishing_takes_no_stray_file_and_replaces_none(finished, cli):
    write("results/exp/v001/patients.csv")
    own = write("shelf/exp/v001/report.html")
    assert cli("publish", "results/exp", "shelf").exit_code == 2
    assert (list(own.parent.iterdir()), own.read_text()) == ([own], "mine")
    assert cli("publish", "results/exp", "other").exit_code == 0
    assert not list(Path("other").rglob("patients.csv"))


def test_a_link_of_the_users_called_latest_stays(cli):
    write("results/exp/elsewhere/file")
    Path("results/exp/latest").symlink_to("elsewhere")
    assert cli("run", write("exp.yaml", CONFIG % "One")).exit_code == 2
    assert Path("results/exp/latest/file").exists()


def test_two_configs_with_one_stem_never_share_a_name(cli):
    first, second = write("a/exp.yaml", CONFIG % "Alpha"), write("b/exp.yaml", CONFIG % "Beta")
    assert cli("run", first).exit_code == 0
    assert "another config, a/exp.yaml" in cli("run", second).stderr
    assert cli("run", second, "--name", "beta").exit_code == 0
    assert cli("run", first.rename("exp.yaml")).exit_code == 0  # a config may move
    assert load_run("results/exp").folder.name == "v002"

    assert cli("run", write(first, CONFIG % "Alpha"), second, "--out", "both").exit_code == 0
    cli("report", "both")
    assert all(title in Path("both/report.html").read_text() for title in ("Alpha", "Beta"))
