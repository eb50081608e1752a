"""Sends a proposal's branches to the forge, and opens or updates their pull requests."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from loreleyd.cli.pull_requests.forge import SECONDS, Forge, PullRequest
from loreleyd.cli.terminal.status import verdict
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.domain.proposal import Proposal, ProposedChange
from loreleyd.git.command import Git, complaint
from loreleyd.text.words import count

LONGEST_BODY = 60_000  # GitHub takes 65,536 characters
_WRITTEN_BY = "A coding agent wrote this, and loreleyd tested and measured it."
# What was last sent from a clone. A branch that has moved on the forge since is not overwritten.
_SENT = "refs/loreleyd-sent/"


async def open_requests(forge: Forge, proposal: Proposal, *, together: bool) -> list[str]:
    requests = list(requests_for(proposal, together=together))
    if forge.clone:
        await _push(forge.clone, {each.head: proposal.branches[each.head] for each in requests})
    return [await forge.open_or_update(request) for request in requests]


def requests_for(proposal: Proposal, *, together: bool) -> Iterator[PullRequest]:
    base, changes = proposal.onto_branch, proposal.changes
    if base is None:
        raise UsageError("a pull request needs a branch to go into; name one with --onto")
    base = base.removeprefix("origin/")
    if not together:
        for change in changes:
            needs = "It needs " + ", ".join(f"`{branch}`" for branch in change.needs) + "."
            body = [_told(change), needs if change.needs else "", _WRITTEN_BY]
            yield PullRequest(
                head=change.branch,
                base=change.builds_on or base,
                title=change.title,
                body="\n\n".join(filter(None, body)),
            )
    elif proposal.branch:
        body = [_as_text(verdict(proposal.verification))] if proposal.verification else []
        for change in changes:
            if sum(map(len, body)) + len(told := _told(change)) < LONGEST_BODY:
                body.append(told)
        more = f", and {count(len(changes) - 1, 'more change')}" * (len(changes) > 1)
        text = "\n\n".join([*body, _WRITTEN_BY])
        yield PullRequest(head=proposal.branch, base=base, title=changes[0].title + more, body=text)


def _told(change: ProposedChange) -> str:
    parts = change.title, change.reasons[: LONGEST_BODY // 4], change.evidence
    return _as_text("\n\n".join(filter(None, parts)))


def _as_text(text: str) -> str:
    """In a fence that it cannot close, nothing is a link, a mention or a command."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{text}\n{fence}"


async def _push(clone: Path, branches: Mapping[str, str]) -> None:
    git = Git.as_user(clone)
    for branch, commit in branches.items():
        sent = await git.attempt("rev-parse", "--verify", "--quiet", _SENT + branch)
        there = await git.attempt("ls-remote", "origin", f"refs/heads/{branch}", timeout=SECONDS)
        expected = sent.stdout.decode().strip() if there.stdout else ""
        lease = f"--force-with-lease=refs/heads/{branch}:{expected}"
        pushed = await git.attempt(
            "push", "--quiet", lease, "origin", f"{commit}:refs/heads/{branch}", timeout=SECONDS
        )
        if not pushed.ok:
            raise CampaignError(
                f"cannot push {branch} to origin: {complaint(pushed)}. If someone has changed it"
                " there, rename or delete it there"
            )
        await git.output("update-ref", _SENT + branch, commit)
