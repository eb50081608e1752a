"""Takes a candidate out of the campaign, with all that is built on it, and puts it back."""

from collections.abc import Collection
from uuid import UUID

from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.operations import STATE_AFTER
from loreleyd.domain.errors import WrongState
from loreleyd.store import archive, jobs, lifecycle, refs
from loreleyd.store.jobs import NewJob
from loreleyd.store.lifecycle import Ledger
from loreleyd.store.transaction import Tx
from loreleyd.views import Action, Change, Lifecycle


async def act(
    tx: Tx, campaign: Campaign, commit: str, action: Action, *, descendants: bool
) -> Change:
    standing, state = await lifecycle.standing(tx, commit), STATE_AFTER[action]
    if standing is None or commit == tx.state.root:
        raise WrongState("the root is where the campaign starts; it cannot be taken out")
    # One that is out only for another's sake, or alone, may still become a cause of its own.
    widens = descendants and state != "active" and standing.cause != commit
    if standing.lifecycle == state and not widens:
        raise WrongState(f"{commit[:12]} is already {state}")

    cancelled: list[UUID] = []
    if state == "active":
        commits = await _restore(tx, campaign, commit)
    else:
        # Descendants that are out already are never left without their cause.
        whole = descendants or standing.cause is not None
        commits = await _take_out(tx, campaign, commit, state, descendants=whole)
        cancelled = await _cancel_work_on(tx, set(commits), with_jobs=whole)
    tx.emit("candidates_changed", commit=commit, state=state, count=len(commits))
    return Change(commits, state, cancelled, tx.state.leader)


async def _take_out(
    tx: Tx, campaign: Campaign, commit: str, state: Lifecycle, *, descendants: bool
) -> list[str]:
    along = list((await Ledger.load(tx)).tainted_by([commit])) if descendants else None
    commits = await lifecycle.take_out(tx, commit, state, along=along)
    await campaign.archive.rebuild(tx)
    await lifecycle.explain_absence(tx, commits)
    if tx.state.verification and tx.state.verification.commit in commits:
        tx.state.verification, tx.state.verified_at_candidate = None, 0
        await refs.want(tx, tx.state.branch("verified"), None)
    return commits


async def _cancel_work_on(tx: Tx, commits: Collection[str], *, with_jobs: bool) -> list[UUID]:
    """A verification under way could still name one of them the winner, so it goes too."""
    cancelled = []
    for job in await jobs.all_open(tx):
        if job.kind == "verify" and any(commit in commits for commit in job.commits):
            await jobs.cancel(tx, job.id)
            tx.state.verified_at_candidate = 0
        is_built_on = job.base_commit in commits or job.donor_commit in commits
        if with_jobs and job.kind in jobs.LISTED_KINDS and is_built_on:
            await jobs.cancel(tx, job.id)
            cancelled.append(job.id)
    return cancelled


async def _restore(tx: Tx, campaign: Campaign, commit: str) -> list[str]:
    others = [cause for cause in await lifecycle.causes(tx) if cause != commit]
    tainted = (await Ledger.load(tx)).tainted_by(others, sparing=commit)
    if cause := tainted.get(commit):
        raise WrongState(f"{commit[:12]} is out because of {cause[:12]}; restore that first")
    along = await lifecycle.caused_by(tx, commit)
    staying = {other: tainted[other] for other in along if other in tainted}
    await lifecycle.hand_over(tx, staying)
    await lifecycle.explain_absence(tx, list(staying))
    commits = [commit, *(other for other in along if other not in staying)]
    await lifecycle.put_back(tx, commits)
    for offered in await archive.waiting(tx):
        if offered.scores is None:  # a rescore may have passed it by while it was out
            await jobs.add(tx, NewJob(kind="rescore", base_commit=offered.commit))
    await campaign.archive.offer_pending(tx)
    return commits
