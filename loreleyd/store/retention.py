"""What is deleted with age. Each call does one batch and returns its size, so none holds long."""

from datetime import datetime

from loreleyd.store.transaction import Tx

BATCH = 500
_OLD = "campaign_id = $1 and created_at < $2"


async def prune_branches(tx: Tx, before: datetime) -> int:
    """The ledger keeps every commit's objects, so a pruned branch loses nothing.

    Spared at any age: members of the archive, candidates yet to be offered a cell or to be pushed,
    quarantined ones (which await a decision), finalists, and what an open job is built on.
    """
    finalists = tx.state.verification.finalists if tx.state.verification else ()
    pruned = await tx.column(
        """
        update refs set wanted = null, updated_at = now() where campaign_id = $1 and name in (
            select name from candidates
            join refs on refs.campaign_id = $1 and name = $2 || job_id::text and wanted is not null
            where candidates.campaign_id = $1 and (lifecycle = 'discarded' or (
                lifecycle = 'active' and created_at < $3 and pushed = wanted
                and archive_status not in ('member', 'not_considered') and commit <> all($4)
                and commit not in (
                    select unnest(commits || base_commit || coalesce(donor_commit, '')) from jobs
                    where campaign_id = $1 and status in ('queued', 'running')
                )
            ))
            limit $5
        ) returning name
        """,
        tx.state.branch("job/"),
        before,
        [finalist.commit for finalist in finalists],
        BATCH,
    )
    if pruned:
        tx.emit("branches_pruned", count=len(pruned))  # which also wakes the Publisher
    return len(pruned)


async def expire_artifacts(tx: Tx, before: datetime) -> int:
    """Only the content goes; the record says what there was."""
    change = "update artifacts set content = null"
    return await _batch(tx, change, f"artifacts where {_OLD} and content is not null", before)


async def expire_transcripts(tx: Tx, before: datetime) -> int:
    return await _batch(tx, "delete from transcripts", f"transcripts where {_OLD}", before)


async def expire_events(tx: Tx, before: datetime) -> int:
    old = "events where campaign_id = $1 and at < $2"
    return await _batch(tx, "delete from events", old, before)


async def _batch(tx: Tx, change: str, old: str, before: datetime) -> int:
    sql = f"{change} where ctid = any(array(select ctid from {old} limit $3)) returning 1"
    return len(await tx.column(sql, before, BATCH))
