"""One pass of upkeep: old branches, artifacts, transcripts and events, and loose git objects."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

import structlog

from loreleyd.campaign.campaign import Campaign
from loreleyd.git.command import GitError
from loreleyd.rules.retention import may_prune
from loreleyd.store import candidates, jobs, refs, retention
from loreleyd.store.transaction import Tx

log = structlog.get_logger()

FOREVER_DAYS = 365_000  # more would reach back before the calendar's start
# Even with no retention, a subscriber or `jobs logs -f` must get to read what was just written.
SHORTEST_DAYS = 1 / 24


async def keep_house(campaign: Campaign) -> None:
    own = campaign.settings.campaign
    days = own.artifact_retention_days
    removed = {
        "branches": await _expire(
            campaign, _prune_branches, own.branch_retention_days, locked=True
        ),
        "artifacts": await _expire(campaign, retention.expire_artifacts, days),
        "transcripts": await _expire(
            campaign, retention.expire_transcripts, max(days, SHORTEST_DAYS)
        ),
        "events": await _expire(campaign, retention.expire_events, max(days, SHORTEST_DAYS)),
    }
    if any(removed.values()):
        log.info("removed what is past its retention", **removed)
    try:
        await campaign.repository.tidy()
    except (GitError, OSError) as error:  # a full disk, most likely; the next pass tries again
        log.warning("could not tidy the private repository", error=str(error))


async def _prune_branches(tx: Tx, before: datetime) -> int:
    is_old = await retention.with_branches(tx, before)
    in_use = {commit for job in await jobs.all_open(tx) for commit in (*job.sources, *job.commits)}
    if verification := tx.state.standing.verification:
        in_use.update(finalist.commit for finalist in verification.finalists)
    pruned = [
        each
        for each in await candidates.several(tx, is_old)
        if may_prune(each, is_old=is_old[each.commit], in_use=in_use)
    ][: retention.BATCH]
    for each in pruned:
        await refs.want(tx, tx.state.branch(f"job/{each.job_id}"), None)
    if pruned:
        tx.emit("branches_pruned", count=len(pruned))  # which also wakes the Publisher
    return len(pruned)


async def _expire(
    campaign: Campaign,
    step: Callable[[Tx, datetime], Awaitable[int]],
    days: float,
    *,
    locked: bool = False,
) -> int:
    transact = campaign.store.write if locked else campaign.store.unlocked
    age, total = timedelta(days=min(days, FOREVER_DAYS)), 0
    while True:
        count = await transact(lambda tx: step(tx, tx.now - age))
        total += count
        if count < retention.BATCH:
            return total
