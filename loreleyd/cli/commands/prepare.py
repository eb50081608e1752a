"""`init` and `doctor`"""

import sys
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
    bench: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="The command that is to get faster.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an existing file, but for its goal.")
    ] = False,
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    """Write a loreleyd.toml for the project that you are in, and try it."""
    from loreleyd.cli.init.create import create_starter
    from loreleyd.cli.init.trying import try_draft
    from loreleyd.text.words import print_json

    starter = run_until_stopped(lambda: create_starter(file, goal, bench, force=force))
    findings = []
    if starter.has_tests:
        print(printable(f"Trying {file}, which builds and tests the project..."), file=sys.stderr)
        findings = run_until_stopped(lambda: try_draft(starter.draft, starter.save))
    passes = bool(findings) and findings[-1].status == "ok"
    advice = starter.advice()
    if as_json:
        print_json({"file": str(file), "passes": passes, "findings": findings, "advice": advice})
        return
    facts = (f"  {name:<11}{value}" for name, value in starter.facts())
    print(*map(printable, [f"Wrote {file}.", *facts, ""]), sep="\n", flush=True)
    for finding in findings:
        _show(finding)
    last = (
        "`loreleyd doctor` checks the rest, and spends nothing. `loreleyd run` starts the campaign."
    )
    if not passes:
        last = "Then run `loreleyd doctor`, which spends nothing, until it finds no failure."
    print("\nNext:", *(printable(f"  - {line}") for line in (*advice, last)), sep="\n")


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
