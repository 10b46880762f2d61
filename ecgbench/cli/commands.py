"""The commands: parse, call, print. Heavy imports wait until a command needs them."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ecgbench.cli.batch import Outcome

app = typer.Typer(
    help="Reproduce the tables of four papers, and test their claims.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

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


def command() -> AbstractContextManager["Outcome"]:
    from ecgbench.cli import batch

    return batch.command()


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
    with command() as outcome:
        from ecgbench.cli.batch import run_all
        from ecgbench.errors import InputError
        from ecgbench.papers.catalogue import KINDS
        from ecgbench.runner import extensions, names, planning
        from ecgbench.runner.execution import Options

        extensions.use_files(plugin or [])
        paths: list[Path] = []
        for wanted in configs:
            with outcome.attempt():
                paths += names.find(wanted)
        if outcome.code and fail_fast:
            return
        if name and len(paths) > 1:
            raise InputError("--name takes one config at a time")
        planners = (
            partial(planning.plan_file, path, KINDS, settings or [], name or usual, bool(name))
            for path, usual in names.names_of(paths).items()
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
    with command() as outcome:
        from ecgbench.analysis.config import plan_analysis
        from ecgbench.cli.batch import run_all
        from ecgbench.errors import InputError
        from ecgbench.papers import catalogue  # noqa: F401  a plugin may use any paper's roles
        from ecgbench.runner import extensions
        from ecgbench.runner.execution import Options

        if name and len(recordings) > 1:
            raise InputError("--name takes one recording at a time")
        extensions.use_files(plugin or [])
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
    with command() as outcome:
        from ecgbench.cli import terminal
        from ecgbench.papers.catalogue import KINDS
        from ecgbench.runner import extensions, verification
        from ecgbench.runner.execution import Options
        from ecgbench.runs import folders

        extensions.use_files(plugin or [])
        for stored in [run for folder in runs for run in folders.runs_meant(folder)]:
            name = stored.info.name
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
    with command():
        from ecgbench.cli import terminal
        from ecgbench.report.comparison import differences
        from ecgbench.runs.folders import load_run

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
    with command():
        from ecgbench.cli import terminal
        from ecgbench.report import overview
        from ecgbench.runs.folders import find_runs

        latest, unfinished = find_runs(folder)
        rows = [[r.info.name, r.info.status, ""] for r in unfinished]
        rows += [[r.info.name, r.info.status, overview.tally(r.claims["verdict"])] for r in latest]
        terminal.listing(["Config", "Status", "Claims"], rows)
        if not (folder / "manifest.json").exists():  # a run folder has its page, and never changes
            overview.write_page(latest, unfinished, folder / "report.html")
        terminal.say(f"Report: {folder / 'report.html'}")
        if keep:
            overview.keep(latest, keep)


@app.command("publish")
def publish_run(run: Path, url: str) -> None:
    """Copy a finished run folder to a URL, as --publish does."""
    with command():
        from ecgbench.cli import batch
        from ecgbench.runs.folders import load_run

        batch.publish(load_run(run), url)
