"""Takes a candidate out of the campaign, with all that is built on it, and puts it back."""

from collections.abc import Collection
from uuid import UUID

from loreleyd import views
from loreleyd.campaign import queue, standing
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import scoring
from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import Job
from loreleyd.rules import quarantine as rules
from loreleyd.store import candidates, jobs, refs
from loreleyd.store.transaction import Tx


async def take_out(
    tx: Tx, campaign: Campaign, commit: str, state: Lifecycle, *, descendants: bool
) -> views.Change:
    changed = rules.taken_out(await candidates.lineage(tx), commit, state, descendants=descendants)
    commits = [each.commit for each in changed]
    await candidates.save_lifecycles(tx, changed)
    await campaign.archive.rebuild(tx)
    await standing.withdraw_verdict_on(tx, commits)
    cancelled = await _cancel_work_on(tx, set(commits), with_jobs=changed[0].cause is not None)
    tx.emit("candidates_changed", commit=commit, state=state, count=len(commits))
    return views.Change(commits, state, cancelled, tx.state.leader)


async def restore(tx: Tx, campaign: Campaign, commit: str) -> views.Change:
    changed = rules.restored(await candidates.lineage(tx), commit)
    await candidates.save_lifecycles(tx, changed)
    back = [each for each in changed if each.is_active]
    for each in back:
        await refs.want(tx, tx.state.branch(f"job/{each.job_id}"), each.commit)  # if it was pruned
        if each.metrics is None:  # a new epoch began while it was out
            await queue.add(tx, Job(kind="rescore", base_commit=each.commit))
        elif each.estimates is None:
            await scoring.compare_with_base(tx, each)
    leader = await candidates.get(tx, tx.state.leader)
    await campaign.archive.rebuild(tx, favourite=rules.rightful_leader(back, leader))
    commits = [each.commit for each in back]
    await standing.restore_verdict_on(tx, commits)
    tx.emit("candidates_changed", commit=commit, state="active", count=len(commits))
    return views.Change(commits, "active", [], tx.state.leader)


async def _cancel_work_on(tx: Tx, commits: Collection[str], *, with_jobs: bool) -> list[UUID]:
    """A verification under way could still name one of them the winner, so it goes too."""
    cancelled = []
    for job in await jobs.all_open(tx):
        if job.kind == "verify" and any(commit in commits for commit in job.commits):
            await queue.cancel(tx, job)
            standing.mark_verified(tx, 0)
        if with_jobs and job.makes_commit and any(commit in commits for commit in job.sources):
            cancelled.append(await queue.cancel(tx, job))
    return cancelled
