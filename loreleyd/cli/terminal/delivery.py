"""A proposal and a rebase in words."""

import os
import shlex
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from loreleyd import views
from loreleyd.cli.terminal.status import verdict
from loreleyd.cli.terminal.text import plain, table
from loreleyd.domain.proposal import Proposal
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.text.words import NOTHING, count, short
from loreleyd.views.wording import gain_in_words

_OUTCOMES: dict[views.CarryState, str] = {
    "carried": "carried over",
    "merged": "the new root has it",
    "conflict": "it conflicts; an agent's job will redo it",
    "failed": "it fails on the new root",
    "worse": "it is a loss on the new root",
    "cancelled": "its merge was cancelled",
    "waiting": "waits for `loreleyd run`",
}


def proposal_lines(proposal: Proposal, settings: Settings) -> Iterator[RenderableType]:
    if proposal.branch:
        changes = count(len(proposal.changes), "change")
        yield plain(f"{proposal.branch} has {changes} on {short(proposal.onto)}", "bold")
    if proposal.verification:
        yield plain(verdict(proposal.verification))
    numbers = {change.branch: number for number, change in enumerate(proposal.changes, 1)}
    for number, change in enumerate(proposal.changes, 1):
        gain = (
            NOTHING
            if change.gain is None
            else gain_in_words(change.gain, change.interval, change.base)
        )
        needs = ", ".join(str(numbers[branch]) for branch in change.needs)
        yield Text()
        yield plain(f"{number}. {change.title}", "bold")
        yield plain(
            f"   {gain}; job {', '.join(map(short, change.jobs))}"
            + f"; needs {needs}" * bool(needs)
        )
        yield plain(f"   {change.branch}")
    if proposal.dropped:
        yield Text()
        rows = ([short(each.job), each.title, each.reason] for each in proposal.dropped)
        yield table(("left out", "change", "why"), rows)
    if proposal.branch and not is_url(settings.remote):
        place = [] if os.path.realpath(settings.remote) == os.getcwd() else ["-C", settings.remote]
        yield Text("\nReview it:")
        log = [
            "git",
            *place,
            "log",
            "-p",
            "--reverse",
            f"{short(proposal.onto)}..{proposal.branch}",
        ]
        yield plain(f"  {shlex.join(log)}", "cyan")


def rebase_lines(result: views.Rebase) -> Iterator[RenderableType]:
    if result.root == result.previous:
        yield plain(f"The campaign is on {short(result.root)} already.")
    else:
        yield plain(f"The root was {short(result.previous)}, and is {short(result.root)}.", "bold")
    if result.changes:
        rows = ([short(each.job), each.title, _OUTCOMES[each.outcome]] for each in result.changes)
        yield table(("job", "change", "outcome"), rows)
    if not result.is_complete:
        yield Text("It is not finished. `loreleyd status` says what it waits for.")
