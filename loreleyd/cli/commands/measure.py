"""`evaluate` and `verify`"""

import logging
import signal
import sys
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import anyio
import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.connection import load
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.system.waits import waiting

T = TypeVar("T")


def evaluate(
    rev: Annotated[
        str | None,
        typer.Argument(metavar="[REV]", help="A revision, or `best`. Default: campaign.root."),
    ] = None,
    file: ConfigFile = DEFAULT_FILE,
    held_out: Annotated[
        bool, typer.Option("--held-out", help="Run the evaluator of [verify] instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run the evaluator once, and show what an agent would be told."""
    from loreleyd.cli import trial
    from loreleyd.cli.terminal.measured import Trial, describe_trial, trial_lines
    from loreleyd.cli.terminal.text import show
    from loreleyd.text.words import print_json

    settings = load(file)
    if held_out and settings.verify is None:
        raise UsageError(f"{settings.file} has no [verify] section")

    async def run() -> Trial:
        commit, evaluation = await trial.evaluate_revision(settings, rev, held_out=held_out)
        left_out = await trial.uncommitted(settings) if rev in (None, "HEAD") else []
        return describe_trial(settings, commit, evaluation, left_out, held_out=held_out)

    result = run_until_stopped(run)
    if as_json:
        print_json(result)
    else:
        show(trial_lines(result))
    if result.outcome not in ("passed", "candidate_failed"):
        raise CampaignError(result.summary.partition("\n")[0])


def verify(file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Measure the best candidates and the root again, and say whether the gain is real."""
    from loreleyd.cli import verifying
    from loreleyd.cli.terminal.measured import verification_lines
    from loreleyd.cli.terminal.text import show
    from loreleyd.text.words import one_line, print_json

    settings = load(file)
    with waiting("measuring the finalists and the root, once running jobs end"):
        result, status = run_until_stopped(lambda: verifying.verify(settings))
    if as_json:
        print_json(result)
    else:
        show(verification_lines(result, status))
    if result.root_failure:
        is_its_own = settings.verify is not None and settings.verify.differs_from_campaigns
        raise CampaignError(
            f"the root could not be measured: {one_line(result.root_failure)}"
            f" (`loreleyd evaluate{' --held-out' * is_its_own}` shows more)"
        )


def run_until_stopped(work: Callable[[], Awaitable[T]]) -> T:
    """A signal cancels the work, which so ends its processes and removes its files."""
    from loreleyd.cli.terminal.waits import waits_shown
    from loreleyd.system.background import running

    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    obeyed = [number for number in stops if signal.getsignal(number) != signal.SIG_IGN]

    async def main() -> list[T]:
        with anyio.open_signal_receiver(*obeyed) as signals, anyio.CancelScope() as scope:

            async def obey() -> None:
                await anext(signals)
                scope.cancel()

            async with running(obey):
                return [await work()]
        return []

    with waits_shown(logging.INFO if sys.stderr.isatty() else logging.WARNING):
        results = anyio.run(main)
    if not results:
        raise KeyboardInterrupt
    return results[0]
