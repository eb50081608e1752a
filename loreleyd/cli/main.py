"""The command line: which commands there are, and how a command's failure reaches the user."""

import atexit
import gc
import io
import os
import sys
from typing import TYPE_CHECKING

from loreleyd.domain.errors import CampaignError

if TYPE_CHECKING:
    import typer


def commands() -> "typer.Typer":
    import typer

    from loreleyd.cli.commands import (
        candidates,
        deliver,
        failed,
        hint,
        jobs,
        measure,
        prepare,
        report,
        run,
        status,
        steer,
        ui,
        units,
        watch,
    )

    app = typer.Typer(
        name="loreleyd",
        help="Improve a git repository unattended, with coding agents and your evaluator.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(run.version)
    app.command()(run.demo)
    app.command()(prepare.init)
    app.command()(prepare.doctor)
    app.command()(run.run)
    app.command()(run.serve)
    app.command()(status.status)
    app.command()(watch.watch)
    app.command()(steer.pause)
    app.command()(steer.resume)
    app.command()(steer.drain)
    app.command()(hint.hint)
    app.command()(measure.evaluate)
    app.command()(measure.verify)
    app.command()(deliver.propose)
    app.command()(deliver.rebase)
    app.command()(ui.ui)
    app.command()(report.report)
    app.command()(units.units)
    app.add_typer(jobs.app, name="jobs")
    app.add_typer(failed.app, name="failed-candidates")
    app.add_typer(candidates.app, name="candidates")
    app.add_typer(candidates.archive, name="archive")
    return app


def main() -> None:
    if sys.platform != "linux":
        sys.exit("error: loreleyd runs on Linux only. Use a container, a virtual machine or WSL 2.")
    gc.set_threshold(20_000)  # at the default, collections take a tenth of the time to start
    atexit.register(gc.freeze)  # nor is anything worth collecting on the way out
    # Our matrices are tiny, and numpy's idle threads would spin on the cores that benchmarks use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        if not _answered_quickly(sys.argv[1:]):
            commands()(prog_name="loreleyd")
    except (CampaignError, KeyboardInterrupt, BrokenPipeError, BaseExceptionGroup) as error:
        sys.exit(_report(error))


def _answered_quickly(arguments: list[str]) -> bool:
    if arguments[:1] != ["status"]:
        return False
    from loreleyd.cli.quick_status import quick_status

    return quick_status(arguments[1:])


def _report(error: BaseException) -> int:
    """Returns the exit status. Anything unexpected in a group is a bug, and keeps its traceback."""
    if isinstance(error, BaseExceptionGroup):
        if error.split((CampaignError, KeyboardInterrupt, BrokenPipeError))[1]:
            raise error
        return _report(error.exceptions[0])
    if isinstance(error, BrokenPipeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it exits
        return 1
    if not isinstance(error, CampaignError):
        return 130
    from loreleyd.daemon.systemd import logs_to_journal
    from loreleyd.text.sanitize import printable

    priority = "<3>" if logs_to_journal() else ""
    print(f"{priority}error: {printable(str(error))}", file=sys.stderr)
    return error.exit_status
