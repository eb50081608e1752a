"""Plans and records the rounds in which commits are measured beside their base."""

import random
from collections.abc import Mapping

from msgspec.structs import replace

from loreleyd.campaign import headline, queue
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import checks, scoring
from loreleyd.domain.assignment import Measurement
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Job
from loreleyd.rules.measuring import comparing
from loreleyd.rules.measuring.estimates import failure_in
from loreleyd.settings.root import Settings
from loreleyd.store import candidates, comparisons, jobs
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx


async def plan(tx: Tx, settings: Settings, host: Host, worker: int) -> Measurement | None:
    """No comparison is in two rounds at once."""
    busy = {
        (commit, job.base_commit)
        for job in await jobs.all_open(tx)
        if job.kind == "compare"
        for commit in job.commits
    }
    waiting = [
        each for each in await comparisons.waiting(tx) if (each.commit, each.against) not in busy
    ]
    sharing = comparing.next_round(waiting, tx.state.leader)
    if not sharing:
        return None
    commits = list({sharing[0].against, *(each.commit for each in sharing)})
    random.shuffle(commits)
    job = Job(kind="compare", base_commit=sharing[0].against, commits=tuple(commits))
    lease = await queue.start_round(tx, job, host, worker)
    return replace(Measurement.of(lease, "compare", commits, settings.campaign.goal), is_round=True)


async def record(
    tx: Tx, campaign: Campaign, job: Job, runs: Mapping[str, Evaluation], seconds: float
) -> None:
    await queue.end_round(tx, job)
    waiting = await comparisons.waiting(tx)
    sharing = comparing.measured_by(waiting, job.base_commit, runs)
    if not sharing:  # it is no longer wanted, and may have kept the campaign from winding up
        tx.signal("changed")
    for each in sharing:
        ours, theirs = runs[each.commit], runs[each.against]
        each = comparing.with_round(each, ours, theirs, tx.state.objectives, seconds / len(sharing))
        if each.reason == "check":
            await checks.record(tx, campaign, each)
        else:
            await _assess(tx, campaign, each)


async def _assess(tx: Tx, campaign: Campaign, comparison: Comparison) -> None:
    latest = comparison.rounds[-1]
    if len(tx.state.epoch.noisy) < len(tx.state.objectives.measured):
        await checks.notice(tx, campaign, {comparison.commit: latest.ours})
    recent = await comparisons.latest(tx, ["change", "headline"], comparing.RECENT_COMPARISONS)
    comparison = comparing.assessed(
        comparison,
        [metric for metric in tx.state.objectives.measured if metric.name in tx.state.epoch.noisy],
        [
            each
            for each in recent
            if (each.commit, each.reason) != (comparison.commit, comparison.reason)
        ],
        max_seconds=campaign.settings.search.measure_seconds,
    )
    await comparisons.save(tx, comparison)
    if comparison.is_open:
        return
    tx.signal("changed")
    if comparison.reason == "change":
        await scoring.conclude(tx, campaign, comparison)
        return
    await headline.show(tx, comparison)
    if (failure := failure_in(comparison)) and (
        leader := await candidates.get(tx, comparison.commit)
    ):
        await candidates.save_scores(tx, replace(leader, failure=failure))
        await campaign.archive.rebuild(tx)
