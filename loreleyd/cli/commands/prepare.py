"""`init` and `doctor`"""

from typing import TYPE_CHECKING, Annotated

import typer

from loreleyd.cli.commands.measure import run_until_stopped
from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.connection import load
from loreleyd.domain.errors import CampaignError
from loreleyd.text.sanitize import printable

if TYPE_CHECKING:
    from loreleyd.cli.doctor.findings import Finding

_STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red", "skipped": "dim"}
_MARGIN = 20


def init(
    goal: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the agents are to achieve.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write a starter loreleyd.toml for the repository that you are in."""
    from loreleyd.cli.init.create import create_starter

    lines = run_until_stopped(lambda: create_starter(DEFAULT_FILE, goal, force=force))
    print(*map(printable, lines), sep="\n")


def doctor(
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
    live: Annotated[
        bool, typer.Option("--live", help="Pay for one tiny call of each agent, to prove its key.")
    ] = False,
) -> None:
    """Check everything that a campaign needs. Only --live spends anything."""
    from loreleyd.cli.doctor.checks import examine
    from loreleyd.text.words import count, print_json

    settings = load(file)
    findings: list[Finding] = []

    def tell(finding: "Finding") -> None:
        findings.append(finding)
        if not as_json:
            _show(finding)

    run_until_stopped(lambda: examine(settings, tell, live=live))
    if as_json:
        print_json(findings)
    if failed := [finding.check for finding in findings if finding.status == "failed"]:
        raise CampaignError(f"{count(len(failed), 'check')} failed: {', '.join(failed)}")
    if not as_json:
        warnings = sum(finding.status == "warning" for finding in findings)
        caveat = f", with {count(warnings, 'warning')}" if warnings else ""
        print(f"\nReady for `loreleyd run`{caveat}.")


def _show(finding: "Finding") -> None:
    from rich.text import Text

    from loreleyd.cli.terminal.text import block, show
    from loreleyd.text.words import one_line

    status = (f"{finding.status:<9}", _STYLES[finding.status])
    line = Text.assemble(status, f"{finding.check:<11}", one_line(finding.message, 1000))
    output = [block(finding.output, indent=_MARGIN + 2)] if finding.output else []
    show([line, *output, *([block(finding.remedy, indent=_MARGIN)] if finding.remedy else [])])
