"""The commands: parse, call, print. Heavy imports wait until a command needs them."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ecgbench.cli.outcome import Outcome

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
    from ecgbench.cli import outcome

    return outcome.command()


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
        planners = [
            partial(planning.plan_file, path, KINDS, settings or [], name or usual, bool(name))
            for path, usual in names.names_of(paths).items()
        ]
        run_all(
            outcome, planners, Options(out, jobs, fresh, fail_fast), scheduler, publish, dry_run
        )


@app.command()
def analyze(
    recordings: Annotated[
        list[str], typer.Argument(help="Recordings, folders of them, URLs, or `demo`.")
    ],
    fs: Annotated[float | None, typer.Option(metavar="HZ", help="The sampling rate.")] = None,
    lead: Annotated[
        str | None, typer.Option(metavar="NAME", help="The lead; II or the first by default.")
    ] = None,
    units: Annotated[
        str | None, typer.Option(help="mV, uV, V or counts, if the file does not say.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Begin there: seconds or h:mm:ss.")
    ] = None,
    end: Annotated[
        str | None, typer.Option(metavar="TIME", help="Stop there: seconds or h:mm:ss.")
    ] = None,
    beats: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Corrected beats: a beats.csv or WFDB annotations."),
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
        from ecgbench.cli.recordings import Request, analyse
        from ecgbench.runner import extensions
        from ecgbench.runner.execution import Options

        extensions.use_files(plugin or [])
        keys = {"fs": fs, "lead": lead, "units": units, "start": start, "end": end, "beats": beats}
        options = Options(out, jobs, fresh, fail_fast)
        request = Request(keys, settings or [], extensions.active(), options)
        analyse(outcome, request, recordings, name, scheduler, publish, dry_run)
