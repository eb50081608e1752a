"""The archive's cells, and the bounded history that the search reads."""

from collections.abc import Iterable, Mapping, Sequence

from loreleyd.domain.candidate import HAS_COMPETED, ArchiveStatus, Candidate
from loreleyd.domain.objectives import Scores
from loreleyd.domain.value import Metrics, Value
from loreleyd.store.candidates import CANDIDATES
from loreleyd.store.transaction import Tx


class Seat(Value):
    commit: str
    island: int
    scores: Scores | None
    cell: int


class Features(Value):
    commit: str
    embedding: bytes | None
    descriptors: tuple[float, ...] | None
    metrics: Metrics


class PastJob(Value):
    number: int
    island: int
    status: str
    from_leader: bool
    donor_commit: str | None
    conflict: bool
    withdrawn: bool
    base_commit: str
    base_island: int
    base_scores: Scores
    result_commit: str | None
    result_scores: Scores | None
    result_status: ArchiveStatus | None


async def members(tx: Tx) -> list[Seat]:
    return await tx.rows(
        Seat,
        """
        select commit, cells.island, scores, cell from archive_cells cells
        join candidates using (campaign_id, commit)
        left join present_scores using (campaign_id, commit)
        where campaign_id = $1 order by number
        """,
    )


async def not_considered(tx: Tx) -> list[Candidate]:
    where = "archive_status = 'not_considered' and lifecycle = 'active'"
    return await tx.rows(Candidate, f"{CANDIDATES} and {where} order by number")


async def competitors(tx: Tx, last: int) -> list[Candidate]:
    """The active candidates that have been offered a cell, oldest first."""
    where = "lifecycle = 'active' and scores is not null and archive_status = any($2)"
    sql = f"{CANDIDATES} and {where} order by number desc limit $3"
    return (await tx.rows(Candidate, sql, HAS_COMPETED, last))[::-1]


async def features(tx: Tx, commits: Sequence[str]) -> list[Features]:
    return await tx.rows(
        Features,
        """
        select commit, embedding, descriptors, metrics
        from cards join present_scores using (campaign_id, commit)
        where campaign_id = $1 and commit = any($2)
        """,
        commits,
    )


async def recent_jobs(tx: Tx, window: int) -> list[PastJob]:
    """Oldest first, without those that touch a quarantined commit.

    Of cancelled jobs, only the merges that an operator withdrew are among them.
    """
    return await tx.rows(
        PastJob,
        """
        select job.number, job.island, job.status, job.from_leader, job.donor_commit,
            job.failure_reason is not distinct from 'merge_conflict' as conflict, job.withdrawn,
            job.base_commit, base.island as base_island, base.scores as base_scores,
            job.result_commit, result.scores as result_scores,
            result.archive_status as result_status
        from (
            select * from jobs where campaign_id = $1 and listed order by number desc limit $2
        ) job
        join lateral (
            select island, scores, lifecycle
            from candidates join scores using (campaign_id, commit)
            where campaign_id = $1 and epoch = $3 and commit = job.base_commit limit 1
        ) base on base.lifecycle = 'active' and base.scores is not null
        left join lateral (
            select scores, lifecycle, archive_status
            from candidates join scores using (campaign_id, commit)
            where campaign_id = $1 and epoch = $3 and commit = job.result_commit limit 1
        ) result on true
        where (job.status <> 'cancelled' or job.withdrawn and job.kind = 'merge')
            and (coalesce(result.lifecycle, 'active') = 'active' or job.kind = 'merge')
        order by job.number
        """,
        window,
        tx.state.epoch.number,
    )


async def projection(tx: Tx) -> bytes | None:
    stored: bytes | None = await tx.value("select projection from campaigns where id = $1")
    return stored


async def save_projection(tx: Tx, stored: bytes | None) -> None:
    await tx.execute("update campaigns set projection = $2 where id = $1", stored)


async def seat(tx: Tx, cells: Mapping[str, tuple[int, int]]) -> None:
    """Puts each commit in its (island, cell), and marks it a member in the ledger."""
    await tx.execute(
        """
        with ledger as (
            update candidates set archive_status = 'member', archive_reason = null
            where campaign_id = $1 and commit = any($2) and archive_status <> 'member'
        )
        insert into archive_cells (campaign_id, commit, island, cell)
        select $1, * from unnest($2::text[], $3::integer[], $4::bigint[])
        on conflict (campaign_id, commit) do update
            set island = excluded.island, cell = excluded.cell
        """,
        list(cells),
        [island for island, _ in cells.values()],
        [cell for _, cell in cells.values()],
    )


async def unseat(
    tx: Tx, commits: Iterable[str], status: ArchiveStatus, reason: str | None = None
) -> None:
    """Leaves these without a cell. For one that is taken out, the operator's reason stays."""
    await tx.execute(
        """
        with gone as (delete from archive_cells where campaign_id = $1 and commit = any($2))
        update candidates set archive_status = $3, archive_reason = $4
        where campaign_id = $1 and commit = any($2) and lifecycle = 'active'
        """,
        list(commits),
        status,
        reason,
    )
