"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

import ecgbench
from ecgbench.analysis.report.notes import MEASURED
from ecgbench.home import PACKAGE
from ecgbench.papers.catalogue import KINDS
from ecgbench.report.pages.scoreboard import scoreboard
from ecgbench.runner.config import comparability, names
from ecgbench.runner.execution import planning
from ecgbench.runs import folders

ROOT = PACKAGE.parent
REFERENCE = ROOT / "results" / "reference"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
GENERATE = runpy.run_path(ROOT / "docs/generate.py")


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def anchors(page):
    """The headings' anchors, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def run_examples(page):
    """Return the names that a page's Python examples leave behind."""
    examples, names = [c for c in blocks(text_of(page), "python") if "@ecgbench." not in c], {}
    exec("\n".join(examples), names)
    return names


def test_the_python_examples_name_the_right_person(capsys):
    run_examples("python.md")
    assert "['c']" in capsys.readouterr().out.splitlines()


def test_the_plant_example_follows_its_plant():
    names = run_examples("plants.md")
    assert names["model"].family_ == "anfis"
    assert np.std(names["run"] - names["y"][200:]) < 0.05 * np.std(names["y"])


def test_the_echo_example_finds_the_target_that_it_made():
    found = run_examples("own-data.md")["found"]
    assert (found.delay, found.doppler) == pytest.approx((40e-9, 300), rel=1e-3, abs=0)


def test_the_hrv_example_prints_the_rmssd_of_its_normal_beats(capsys):
    names = run_examples("hrv.md")
    intervals = 1000 * np.diff(np.where(names["normal"], names["times"], np.nan))
    rmssd = np.sqrt(np.nanmean(np.diff(intervals) ** 2))
    assert float(capsys.readouterr().out.splitlines()[0]) == pytest.approx(rmssd)


@pytest.mark.parametrize("package", GENERATE["PACKAGES"])
def test_the_api_references_examples_run_with_the_imports_that_it_shows(package):
    section = text_of("api.md").split(f"\n## {package}\n")[1].split("\n## ")[0]
    names, runner = {}, doctest.DocTestRunner()
    exec("import numpy as np\n" + blocks(section, "python")[0], names)
    for example in blocks(section, "pycon"):
        runner.run(doctest.DocTestParser().get_doctest(example, names, package, "api.md", 0))
    assert (runner.tries, runner.failures) == (section.count(">>> "), 0)


def test_command_examples(cli):
    Path("mine.py").write_text(blocks(text_of("own-methods.md"), "python")[0])
    plugin = "ecgbench run demo/sine-denoising --plugin mine.py --set methods.smooth.width=7"
    for line in [*blocks(text_of("cli.md"), "sh")[0].splitlines(), "ecgbench analyze demo", plugin]:
        assert cli(*shlex.split(line)[1:]).exit_code == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / (file or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    ("writer", "file"),
    [
        ("configs_page", ROOT / "docs/configs.md"),
        ("api_page", ROOT / "docs/api.md"),
        ("published", comparability.PUBLISHED),
        ("config_index", ROOT / "configs/index.json"),
    ],
    ids=["configs", "api", "published", "index"],
)
def test_the_generated_files_are_current(writer, file):
    is_current = GENERATE[writer]() == file.read_text("utf-8")
    assert is_current, "run `python docs/generate.py`"


def test_the_walk_through_a_report_quotes_the_committed_runs():
    walk = text_of("report.md") + text_of("analyze.md")
    reports = "".join(
        (REFERENCE / name / "table.md").read_text("utf-8") for name in ("table2", "demo/analysis")
    )
    entries = re.findall(r"^\| \d+ (\| .*)", walk, re.MULTILINE)
    answers = re.findall(r"\n\n> (\w.*?)\n\n", walk, re.DOTALL)
    quoted = [*entries, *(answer.replace("\n> ", " ") for answer in answers)]
    assert len(quoted) == 5
    assert [text for text in quoted if text not in reports] == []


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
