"""The commands: parse, call, print. Heavy imports wait until a command needs them."""

import os
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ecgbench.cores import granted_cores

if TYPE_CHECKING:
    from ecgbench.cli.outcome import Outcome

app = typer.Typer(
    help="Reproduce the tables of four papers, test their claims, and analyse ECG recordings.\n\n"
    "Try `ecgbench analyze demo` or `ecgbench run demo/radar`; neither downloads anything.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write results under.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Override a key of the config, such as seed=2. Nested keys are joined by dots, and"
        " the value is YAML. May be repeated.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=1024, metavar="N", help="How many cores to use; all by default."),
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Compute again, ignoring cached results.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Check the input and count the work, but compute nothing.")
]
FailFast = Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")]
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin",
        metavar="FILE.py",
        help="A Python file with your own methods, experiments or datasets, or RUN/code to run"
        " the code that a run has stored. May be repeated.",
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Compute on the Dask cluster at tcp://HOST:PORT."),
]
Publish = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Also copy the results there, such as s3://bucket/results."),
]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"ecgbench {version('ecgbench')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    pass


def command() -> AbstractContextManager["Outcome"]:
    """Return the context of a command's body, before NumPy or numba has started any thread."""
    if granted := granted_cores():
        for library in ("OMP", "NUMBA"):  # OpenBLAS and MKL follow OMP
            os.environ.setdefault(f"{library}_NUM_THREADS", str(granted))
    from ecgbench.cli import outcome

    return outcome.command()


@app.command()
def run(
    configs: Annotated[
        list[str],
        typer.Argument(help="YAML files, folders of them, or names from `ecgbench list`."),
    ],
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="The results' folder name; the config's by default."
        ),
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
    """Run experiments, and write their tables, figures and verdicts.

    A config is a YAML file that describes one experiment. Its work is a grid of cells, each one
    method on one part of the data. Finished cells are cached, so an interrupted run goes on where
    it stopped. Each run gets a new folder, such as results/table2/v001, with a report.html.
    """
    with command() as outcome:
        from ecgbench.cli.batch import run_all
        from ecgbench.errors import InputError
        from ecgbench.papers.catalogue import KINDS
        from ecgbench.runner.config import names
        from ecgbench.runner.execution import planning
        from ecgbench.runner.execution.running import RunOptions
        from ecgbench.runner.plugins import extensions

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
            outcome, planners, RunOptions(out, jobs, fresh, fail_fast), scheduler, publish, dry_run
        )


@app.command()
def analyze(
    recordings: Annotated[
        list[str],
        typer.Argument(help="ECG or RR files, folders or URLs. `demo` is a synthetic recording."),
    ],
    fs: Annotated[
        float | None,
        typer.Option(metavar="HZ", help="The sampling rate, if the file does not say."),
    ] = None,
    lead: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The lead's name or position; by default II, or the first."
        ),
    ] = None,
    units: Annotated[
        str | None,
        typer.Option(
            metavar="UNIT", help="mV, uV, V or counts, if the file does not say; ms or s for RR."
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Begin at this time, in seconds or h:mm:ss.")
    ] = None,
    end: Annotated[
        str | None, typer.Option(metavar="TIME", help="Stop at this time, in seconds or h:mm:ss.")
    ] = None,
    beats: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Use the beats of an edited beats.csv or a WFDB annotation file."
        ),
    ] = None,
    episodes: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use the episodes of an edited episodes.csv.")
    ] = None,
    reference: Annotated[
        str | None,
        typer.Option(
            metavar="EXT", help="Score the result against the record's annotations, such as atr."
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="The results' folder name; the file's by default."
        ),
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
    """Find the beats, intervals and rhythms of ECG recordings.

    Each recording gets a folder with a report.html, beats.csv, episodes.csv and metrics.csv.
    Several recordings also get a table with a row for each, in the folder `cohort`.
    """
    from ecgbench.cli.compiling import compiling_ahead

    # A cohort's own workers fill the cores.
    is_single = len(recordings) == 1 and not Path(recordings[0]).is_dir()
    is_core_free = is_single and not scheduler and not dry_run
    with command() as outcome, compiling_ahead(jobs if is_core_free else 1):
        from ecgbench.cli.recordings import Request, analyse
        from ecgbench.runner.execution.running import RunOptions
        from ecgbench.runner.plugins import extensions

        extensions.use_files(plugin or [])
        keys = {"fs": fs, "lead": lead, "units": units, "start": start, "end": end}
        keys |= {"beats": beats, "episodes": episodes, "reference": reference}
        options = RunOptions(out, jobs, fresh, fail_fast)
        request = Request(keys, settings or [], extensions.active(), options)
        analyse(outcome, request, recordings, name, scheduler, publish, dry_run)
