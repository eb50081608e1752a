"""`propose` and `rebase`"""

from typing import Annotated

import typer

from loreleyd.cli.commands.measure import run_until_stopped
from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.connection import load
from loreleyd.domain.errors import UsageError, WrongState
from loreleyd.system.waits import waiting

_TIP = "Default: the tip of the branch that the campaign started from."


def propose(
    file: ConfigFile = DEFAULT_FILE,
    onto: Annotated[str | None, typer.Option(metavar="REV", help=_TIP)] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="JOB", help="Leave this job's change out.")
    ] = None,
    pr: Annotated[
        bool, typer.Option("--pr", help="Open a pull request for each change, with gh or glab.")
    ] = False,
    together: Annotated[
        bool, typer.Option("--together", help="With --pr: one pull request for all of them.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Turn the result into changes to review, on your branch as it is today."""
    import msgspec

    from loreleyd.cli.delivering import deliver
    from loreleyd.cli.pull_requests.forge import find_forge
    from loreleyd.cli.pull_requests.opening import open_requests
    from loreleyd.cli.terminal.delivery import proposal_lines
    from loreleyd.cli.terminal.text import show
    from loreleyd.text.words import print_json

    if together and not pr:
        raise UsageError("--together needs --pr")
    settings = load(file)
    forge = run_until_stopped(lambda: find_forge(settings)) if pr else None
    proposal = run_until_stopped(
        lambda: deliver(settings, lambda client: client.propose(onto, without or ()))
    )
    links: list[str] = []
    if not as_json:
        show(proposal_lines(proposal, settings))
    if forge and proposal.changes:
        with waiting("opening the pull requests"):
            links = run_until_stopped(lambda: open_requests(forge, proposal, together=together))
    if as_json:
        print_json(msgspec.to_builtins(proposal) | {"pull_requests": links})
    elif links:
        print("\nPull requests:", *links, sep="\n  ")
    if not proposal.changes:
        raise WrongState("there is nothing to propose: every change was left out")


def rebase(
    rev: Annotated[str | None, typer.Argument(metavar="[REV]", help=_TIP)] = None,
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    """Move the campaign, with its gains, onto a newer commit."""
    from loreleyd.cli.delivering import deliver
    from loreleyd.cli.terminal.delivery import rebase_lines
    from loreleyd.cli.terminal.text import show
    from loreleyd.text.words import print_json

    settings = load(file)
    result = run_until_stopped(lambda: deliver(settings, lambda client: client.rebase(rev)))
    if as_json:
        print_json(result)
    else:
        show(rebase_lines(result))
