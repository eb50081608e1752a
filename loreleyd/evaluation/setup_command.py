"""`campaign.setup`, which runs with the evaluator's environment and time limit."""

from collections.abc import Sequence
from pathlib import Path

from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.sandbox.system import mirror_settings
from loreleyd.settings.evaluator import EvaluatorSettings


def setup_command(
    argv: Sequence[str],
    settings: EvaluatorSettings,
    sandbox: Sandbox,
    readable: Sequence[Path],
    checkout: Path,
) -> Command:
    command = Command(
        argv=argv,
        cwd=checkout,
        env=child_environment(settings.pass_env, settings.env),
        timeout=settings.timeout_seconds,
    )
    # This is where dependencies are fetched, so it has the host's network and mirrors.
    access = Access(writable=[checkout], readable=[*readable, *mirror_settings()], network=True)
    return sandbox.confine(command, access)
