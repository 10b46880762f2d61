"""What `run` and `analyze` do with each plan, and how trouble becomes an exit code."""

import contextlib
import errno
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ecgbench.cli import terminal
from ecgbench.cli.summary import show_run
from ecgbench.errors import InputError, redact
from ecgbench.io import remote
from ecgbench.runner import cache, cluster, expectations, workers
from ecgbench.runner.execution import Options, execute
from ecgbench.runner.planning import Plan
from ecgbench.runs import publishing
from ecgbench.runs.run import Run

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def explain(error: Exception) -> tuple[int, str]:
    """The exit code for some trouble, and its message. A fault of ours gets its traceback."""
    if isinstance(error, InputError):
        return BAD_INPUT, f"error: {error}"
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        code = FAILED if full or isinstance(error, remote.TransferError) else BAD_INPUT
        return code, redact(f"error: {place}{error.strerror or error}")
    return FAILED, redact("".join(traceback.format_exception(error)))


class Outcome:
    """The worst exit code so far."""

    code = 0

    def fail(self, code: int = FAILED) -> None:
        self.code = max(self.code, code)

    @contextlib.contextmanager
    def attempt(self) -> Iterator[None]:
        """Turn bad input, or trouble with a file, into one message."""
        try:
            yield
        except Exception as error:  # a fault of ours must not cost the rest of a batch
            code, message = explain(error)
            terminal.say(message, "red", terminal.err)
            self.fail(code)


@contextlib.contextmanager
def command() -> Iterator[Outcome]:
    """The body of any command. It ends by leaving with the right exit code."""
    outcome = Outcome()
    for ending in [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]:
        if signal.getsignal(ending) == signal.SIG_DFL:  # nohup has asked to ignore SIGHUP
            signal.signal(ending, signal.default_int_handler)
    try:
        with outcome.attempt(), terminal.showing_downloads():
            yield outcome
    except KeyboardInterrupt:
        terminal.say(
            "Interrupted. Finished cells are kept: repeat the command to go on.",
            console=terminal.err,
        )
        outcome.fail(INTERRUPTED)
    sys.exit(outcome.code)


def publish(run: Run, url: str, is_quiet: bool = False) -> None:
    run.require_intact()
    url = remote.escape_secrets(url)
    link = publishing.publish(run.folder, run.files, f"{run.info.name}/{run.folder.name}", url)
    validity = f" (the link {link.validity})" if link.validity else ""
    if not is_quiet:
        terminal.say(f"Published{validity}: {link.url}")


def run_all(
    outcome: Outcome,
    planners: Iterable[Callable[[], Plan]],
    options: Options,
    scheduler: str | None,
    url: str | None,
    dry_run: bool,
) -> None:
    """Plan and run each in turn. One failure stops the rest only under `fail_fast`."""
    if url:
        remote.open_store(remote.escape_secrets(url))
    connection = (
        cluster.connect(scheduler) if scheduler and not dry_run else contextlib.nullcontext()
    )
    with connection as client, workers.pool() as idle:
        options = replace(options, cluster=client, idle=idle)
        for planner in planners:
            with outcome.attempt():
                plan = planner()
                for caution in plan.config.cautions(plan.cells):
                    terminal.say(f"{plan.name}: {caution}", "yellow", terminal.err)
                if dry_run:
                    keys = dict(plan.work())
                    cached = (
                        0 if options.fresh else sum(cache.load(key) is not None for key in keys)
                    )
                    terminal.say(f"{plan.name}: {len(keys)} cells, {cached} of them cached")
                    continue
                with terminal.progress(plan.name) as progress:
                    finished = execute(plan, replace(options, progress=progress))
                show_run(finished)
                for line in expectations.unmet(finished):
                    terminal.say(line, "red", terminal.err)
                    outcome.fail()
                if finished.info.failures:
                    outcome.fail()
                if url:
                    publish(finished, url)
            if outcome.code and options.fail_fast:
                break
