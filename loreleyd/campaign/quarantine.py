"""Takes a candidate out of the campaign, with all that is built on it, and puts it back."""

from collections.abc import Collection
from uuid import UUID

from loreleyd import views
from loreleyd.campaign import carrying, queue, standing
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.epochs import ON_AN_EARLIER_ROOT
from loreleyd.campaign.measuring import scoring
from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import Job
from loreleyd.domain.upstream import Carried
from loreleyd.domain.value import Value
from loreleyd.rules import quarantine as rules
from loreleyd.rules.carrying import after_quarantine, is_banned
from loreleyd.store import archive, candidates, jobs, refs
from loreleyd.store.transaction import Tx


class Reach(Value):
    """What taking a candidate out would take along."""

    commits: int  # others
    jobs: int  # that would be cancelled
    has_best: bool


async def reach_of(tx: Tx, commit: str) -> Reach | None:
    """None if it cannot be taken out, or any further out."""
    lineage = await candidates.lineage(tx)
    if lineage[commit].parent is None or lineage[commit].lifecycle == "discarded":
        return None
    state: Lifecycle = "quarantined" if lineage[commit].is_active else "discarded"
    out = {each.commit for each in rules.taken_out(lineage, commit, state, descendants=True)}
    doomed = [job for job in await jobs.all_open(tx) if _builds_on(job, out)]
    return Reach(len(out) - 1, len(doomed), tx.state.leader in out)


async def take_out(
    tx: Tx, campaign: Campaign, commit: str, state: Lifecycle, *, descendants: bool
) -> views.Change:
    changed = rules.taken_out(await candidates.lineage(tx), commit, state, descendants=descendants)
    commits, former_leader = [each.commit for each in changed], tx.state.leader
    await candidates.save_lifecycles(tx, changed)
    await campaign.archive.rebuild(tx)
    await standing.withdraw_verdict_on(tx, commits)
    cancelled = await _cancel_work_on(tx, set(commits), with_jobs=changed[0].cause is not None)
    if descendants and former_leader in commits:
        lineage = await candidates.lineage(tx)
        lost = after_quarantine(lineage, former_leader, tx.state.leader)
        carrying.add(tx, [each for each in lost if not is_banned(lineage, each.change)])
    tx.emit("candidates_changed", commit=commit, state=state, count=len(commits))
    return views.Change(commits, state, cancelled, tx.state.leader)


async def restore(tx: Tx, campaign: Campaign, commit: str) -> views.Change:
    lineage = await candidates.lineage(tx)
    changed = rules.restored(lineage, commit)
    await candidates.save_lifecycles(tx, changed)
    back = [each for each in changed if each.is_active]
    for each in back:
        await refs.want(tx, tx.state.branch(f"job/{each.job_id}"), each.commit)  # if it was pruned
        if lineage.root_of(each.commit) != tx.state.root:
            await archive.unseat(tx, [each.commit], "not_applicable", ON_AN_EARLIER_ROOT)
        elif each.metrics is None:  # a new epoch began while it was out
            await queue.add(tx, Job(kind="rescore", base_commit=each.commit))
        elif each.estimates is None:
            await scoring.compare_with_base(tx, each)
    leader = await candidates.get(tx, tx.state.leader)
    await campaign.archive.rebuild(tx, favourite=rules.rightful_leader(back, leader))
    commits = [each.commit for each in back]
    await standing.restore_verdict_on(tx, commits)
    carrying.drop(tx, lineage.made_of(tx.state.leader or tx.state.root))
    if not any(lineage.root_of(each) == tx.state.root for each in commits):
        carrying.add(tx, [Carried(each.commit) for each in lineage.changes(commit)[-1:]])
    tx.emit("candidates_changed", commit=commit, state="active", count=len(commits))
    return views.Change(commits, "active", [], tx.state.leader)


async def _cancel_work_on(tx: Tx, commits: Collection[str], *, with_jobs: bool) -> list[UUID]:
    """A verification under way could still name one of them the winner, so it goes too."""
    cancelled = []
    for job in await jobs.all_open(tx):
        if job.kind == "verify" and any(commit in commits for commit in job.commits):
            await queue.cancel(tx, job)
            standing.mark_verified(tx, 0)
        if with_jobs and _builds_on(job, commits):
            cancelled.append(await queue.cancel(tx, job))
    return cancelled


def _builds_on(job: Job, commits: Collection[str]) -> bool:
    return job.makes_commit and any(commit in commits for commit in job.sources)
