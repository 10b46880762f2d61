"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import ecgbench
from ecgbench.analysis.notes import MEASURED
from ecgbench.home import PACKAGE
from ecgbench.papers.catalogue import KINDS
from ecgbench.report.scoreboard import scoreboard
from ecgbench.runner import comparability, names, planning
from ecgbench.runs import folders

ROOT = PACKAGE.parent
REFERENCE = ROOT / "results" / "reference"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_python_examples(capsys):
    exec("\n".join(blocks("python.md", "python")), {})
    assert "['c']" in capsys.readouterr().out


def test_command_examples(cli):
    Path("mine.py").write_text(blocks("own-methods.md", "python")[0])
    plugin = "ecgbench run demo/sine-denoising --plugin mine.py --set methods.smooth.width=7"
    for line in [*blocks("cli.md", "sh")[0].splitlines(), "ecgbench analyze demo", plugin]:
        assert cli(*shlex.split(line)[1:]).exit_code == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_config_reference_is_current():
    assert (
        runpy.run_path(ROOT / "docs/generate.py")["page"]()
        == (ROOT / "docs/configs.md").read_text()
    )


def test_the_published_settings_are_current():
    generated = runpy.run_path(ROOT / "docs/generate.py")["published"]()
    assert generated == comparability.PUBLISHED.read_text()


def test_every_config_is_committed_as_it_stands_and_on_the_scoreboard():
    runs, _ = folders.find_runs(REFERENCE)
    configs = {name: planning.read(path, KINDS)[0] for name, path in names.bundled().items()}
    assert {run.manifest["name"] for run in runs} == set(configs)
    assert {config.kind for name, config in configs.items() if name.startswith("demo/")} == set(
        KINDS
    )
    assert scoreboard(runs) == (ROOT / "results/README.md").read_text()


def test_a_fresh_clone_can_report_on_the_committed_runs(cli):
    shutil.copytree(REFERENCE, "results/reference")
    assert cli("report").exit_code == 0
    assert cli("report", "--keep", "kept").exit_code == 0
    assert Path("kept/README.md").read_text() == (ROOT / "results/README.md").read_text()
    assert "Wave boundaries on the QT Database" in Path("results/report.html").read_text()


def test_analyze_quotes_the_measured_accuracy():
    metrics = ecgbench.load_run(REFERENCE / "ecg/beat-classes-svdb").metrics.query(
        "method == 'own beats'"
    )
    measured = metrics.set_index("metric")["value"]
    assert {
        name: round(measured[name], 1 if name == "accuracy" else 2) for name in MEASURED
    } == MEASURED
