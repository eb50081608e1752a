"""What is deleted with age. Each call does one batch and returns its size, so none holds long."""

from datetime import datetime

from loreleyd.store.transaction import Tx

BATCH = 500
_OLD = "campaign_id = $1 and created_at < $2"


async def with_branches(tx: Tx, before: datetime) -> dict[str, bool]:
    """The candidates whose jobs' branches exist. True for one that is pushed, and that old."""
    found = await tx.column(
        """
        select (commit, created_at < $3 and pushed is not distinct from wanted) from candidates
        join refs on refs.campaign_id = $1 and name = $2 || job_id::text and wanted is not null
        where candidates.campaign_id = $1
        """,
        tx.state.branch("job/"),
        before,
    )
    return dict(found)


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
