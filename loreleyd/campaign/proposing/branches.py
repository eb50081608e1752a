"""Stores a proposal, and makes its branches. One that a person has moved is left alone."""

from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.errors import WrongState
from loreleyd.domain.proposal import Proposal
from loreleyd.git.remote import Remote
from loreleyd.store import proposals
from loreleyd.store.transaction import Tx
from loreleyd.text.words import one_line, some_of


async def publish(campaign: Campaign, proposal: Proposal) -> None:
    """It is stored first, so that after a crash the next one knows these commits for its own."""
    earlier = await campaign.store.unlocked(proposals.latest)
    ours = {pair for each in earlier for pair in each.branches.items()}
    remote = Remote(campaign.repository, campaign.settings.remote)
    names = {name for name, _ in ours} | proposal.branches.keys()
    found = await remote.read(names) if names else {}
    if names and not found:
        raise WrongState("the remote cannot be read; `loreleyd doctor` says why")
    foreign = {name for name, commit in found.items() if commit and (name, commit) not in ours}
    if in_the_way := sorted(foreign & proposal.branches.keys()):
        raise WrongState(
            f"{some_of(in_the_way)} has commits that loreleyd did not put there;"
            " rename it with `git branch -m`, and propose again"
        )
    await campaign.store.write(_record, proposal)
    stale = {name: None for name, commit in found.items() if commit and name not in foreign}
    failures = await remote.push(stale | proposal.branches, found)
    if refused := sorted(failures.keys() & proposal.branches.keys()):
        raise WrongState(f"cannot push {refused[0]}: {one_line(failures[refused[0]].reason)}")


async def _record(tx: Tx, proposal: Proposal) -> None:
    await proposals.add(tx, proposal)
    tx.emit("proposed", branch=proposal.branch, changes=len(proposal.changes), gain=proposal.gain)
