"""The commands: parse, call, print. Heavy imports wait until a command needs them."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ecgbench.batch import Outcome

app = typer.Typer(
    help="Reproduce the tables of four papers, and test their claims.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
data = typer.Typer(help="See and download datasets.", no_args_is_help=True)
app.add_typer(data, name="data")
cache = typer.Typer(help="See and clear the cache.", no_args_is_help=True)
app.add_typer(cache, name="cache")

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where run folders go.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY.PATH=VALUE", help="Change a config key.")
]
Jobs = Annotated[int | None, typer.Option(min=1, max=1024, help="Workers; all cores by default.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Ignore the cache.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Check configs and headers; count cells.")]
FailFast = Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")]
Plugins = Annotated[
    list[Path] | None, typer.Option("--plugin", metavar="FILE.py", help="Add your own methods.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Compute on a Dask cluster.")
]
Publish = Annotated[
    str | None, typer.Option(metavar="URL", help="Copy each finished folder there.")
]


def _command() -> AbstractContextManager["Outcome"]:
    from ecgbench.batch import command

    return command()


@app.command()
def run(
    configs: Annotated[list[str], typer.Argument(help="Files, folders or bundled names.")],
    name: Annotated[
        str | None, typer.Option(help="The run folder; the config's name by default.")
    ] = None,
    out: Out = Path("results"),
    settings: Settings = None,
    jobs: Jobs = None,
    fresh: Fresh = False,
    scheduler: Scheduler = None,
    plugin: Plugins = None,
    publish: Publish = None,
    dry_run: DryRun = False,
    fail_fast: FailFast = False,
) -> None:
    """Run configs, and write a run folder for each."""
    with _command() as outcome:
        from ecgbench.batch import run_all
        from ecgbench.errors import InputError
        from ecgbench.experiments import KINDS
        from ecgbench.runner import planning, plugins
        from ecgbench.runner.execution import Options

        plugins.use_files(plugin or [])
        paths: list[Path] = []
        for wanted in configs:
            with outcome.attempt():
                paths += planning.find(wanted)
        if outcome.code and fail_fast:
            return
        if name and len(paths) > 1:
            raise InputError("--name takes one config at a time")
        planners = (
            partial(planning.plan_file, path, KINDS, settings or [], name or usual, bool(name))
            for path, usual in planning.names_of(paths).items()
        )
        run_all(
            outcome, planners, Options(out, jobs, fresh, fail_fast), scheduler, publish, dry_run
        )


@app.command()
def analyze(
    recordings: Annotated[
        list[str], typer.Argument(help="WFDB records, CSV files, URLs, or `demo`.")
    ],
    fs: Annotated[float | None, typer.Option(metavar="HZ", help="The sampling rate.")] = None,
    lead: Annotated[
        str | None, typer.Option(metavar="NAME", help="The lead; II or the first by default.")
    ] = None,
    units: Annotated[
        str | None, typer.Option(help="mV, uV or V, if the file does not say.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The run folder; the file's stem by default.")
    ] = None,
    out: Out = Path("results"),
    settings: Settings = None,
    jobs: Jobs = None,
    fresh: Fresh = False,
    scheduler: Scheduler = None,
    plugin: Plugins = None,
    publish: Publish = None,
    dry_run: DryRun = False,
    fail_fast: FailFast = False,
) -> None:
    """Denoise a recording, find, delineate and classify its beats, and write a report."""
    with _command() as outcome:
        from ecgbench.api import plan_analysis
        from ecgbench.batch import run_all
        from ecgbench.errors import InputError
        from ecgbench.runner import plugins
        from ecgbench.runner.execution import Options

        if name and len(recordings) > 1:
            raise InputError("--name takes one recording at a time")
        plugins.use_files(plugin or [])
        keys = {"fs": fs, "lead": lead, "units": units}
        planners = (partial(plan_analysis, each, keys, name, settings or []) for each in recordings)
        options = Options(out, jobs, fresh, fail_fast)
        run_all(outcome, planners, options, scheduler, publish, dry_run)


@app.command()
def verify(
    runs: Annotated[list[Path], typer.Argument(help="Run folders, or folders of them.")],
    settings: Settings = None,
    jobs: Jobs = None,
    plugin: Plugins = None,
) -> None:
    """Compute runs again without the cache. Exit 1 if a number moved."""
    with _command() as outcome:
        from ecgbench import terminal
        from ecgbench.experiments import KINDS
        from ecgbench.report import folders
        from ecgbench.runner import plugins, verification
        from ecgbench.runner.execution import Options

        plugins.use_files(plugin or [])
        for stored in [run for folder in runs for run in folders.runs_meant(folder)]:
            name = stored.manifest["name"]
            with outcome.attempt():
                with terminal.progress(name) as progress:
                    problems = verification.verify(
                        stored, KINDS, settings or [], Options(jobs=jobs, progress=progress)
                    )
                terminal.section(f"{name}: {'NOT verified' if problems else 'verified'}", problems)
                outcome.fail(bool(problems))


@app.command()
def diff(first: Path, second: Path) -> None:
    """Show what differs between two runs: config, code, data, packages and numbers."""
    with _command():
        from ecgbench import load_run, terminal
        from ecgbench.report.comparison import differences

        for part, lines in differences(load_run(first), load_run(second)).items():
            terminal.section(f"{part}:{'' if lines else ' the same'}", lines)


@app.command()
def report(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path("results"),
    keep: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Also copy the runs to DIR/reference, and write DIR/README.md."
        ),
    ] = None,
) -> None:
    """Write one page over the latest runs under a folder: every table, every claim."""
    with _command():
        from ecgbench import terminal
        from ecgbench.report import overview
        from ecgbench.report.folders import find_runs

        latest, unfinished = find_runs(folder)
        rows = [[r.manifest["name"], r.manifest["status"], ""] for r in unfinished]
        rows += [
            [r.manifest["name"], r.manifest["status"], overview.tally(r.claims["verdict"])]
            for r in latest
        ]
        terminal.listing(["Config", "Status", "Claims"], rows)
        if not (folder / "manifest.json").exists():  # a run folder has its page, and never changes
            overview.write_page(latest, unfinished, folder / "report.html")
        terminal.say(f"Report: {folder / 'report.html'}")
        if keep:
            overview.keep(latest, keep)


@app.command("publish")
def publish_run(run: Path, url: str) -> None:
    """Copy a finished run folder to a URL, as --publish does."""
    with _command():
        from ecgbench import batch, load_run

        batch.publish(load_run(run), url)


def _state(dataset: str) -> str:
    from ecgbench.datasets.registry import locate

    return "generated" if dataset == "synthetic" else "present" if locate(dataset) else "missing"


@app.command("list")
def list_configs() -> None:
    """List the bundled configs, and the data that each needs."""
    with _command():
        from ecgbench import terminal
        from ecgbench.experiments import KINDS
        from ecgbench.runner import planning

        rows = []
        for name, path in planning.bundled().items():
            config, _ = planning.read(path, KINDS)
            needs = [f"{name} ({_state(name)})" for name in config.datasets()]
            rows.append(
                [name, config.paper, config.title, ", ".join(dict.fromkeys(needs)) or "none"]
            )
        terminal.listing(["Config", "Paper", "Table", "Data"], rows)


@data.command("list")
def list_data() -> None:
    """List the datasets, and where they are."""
    with _command():
        from ecgbench import terminal
        from ecgbench.datasets.registry import DATASETS, locate

        rows = [
            [name, dataset.title, f"present in {at}" if (at := locate(name)) else _state(name)]
            for name, dataset in DATASETS.items()
        ]
        terminal.listing(["Name", "Dataset", "State"], rows)


@data.command()
def fetch(names: Annotated[list[str], typer.Argument(help="Names from `data list`.")]) -> None:
    """Download datasets into the cache, checking every file."""
    with _command():
        from ecgbench import terminal
        from ecgbench.datasets import registry

        for name in names:
            terminal.say(f"{name} is in {registry.fetch(name)}")


@cache.command()
def show() -> None:
    """Show where the cache is, and what it holds."""
    with _command():
        from ecgbench import terminal
        from ecgbench.home import cache_folder
        from ecgbench.runner.cache import PARTS, usage

        terminal.say(str(cache_folder()))
        rows = [
            [PARTS[part], f"{files:,}", f"{size / 1e6:,.1f}"]
            for part, (files, size) in usage().items()
        ]
        terminal.listing(["Part", "Files", "MB"], rows)


@cache.command()
def clear(
    datasets: Annotated[
        bool, typer.Option("--datasets", help="Delete downloaded datasets too.")
    ] = False,
) -> None:
    """Delete cached results, compiled code and copies of remote recordings."""
    with _command():
        from ecgbench.runner import cache

        cache.clear([part for part in cache.PARTS if datasets or part != "data"])
