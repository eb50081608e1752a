"""The archive's cells, and the bounded history that the search reads."""

from collections.abc import Iterable, Mapping, Sequence

from loreleyd.domain.value import Metrics, Value
from loreleyd.store.transaction import Tx

Scores = tuple[float, ...]


class Scored(Value):
    commit: str
    island: int
    scores: Scores | None
    cell: int = 0


class Offered(Value):
    commit: str
    island: int
    scores: Scores | None
    twin: str | None  # a member with the same tree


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
    base_commit: str
    base_island: int
    base_scores: Scores
    result_commit: str | None
    result_scores: Scores | None


async def members(tx: Tx) -> list[Scored]:
    return await tx.rows(
        Scored,
        """
        select commit, cells.island, scores, cell from archive_cells cells
        join cards using (campaign_id, commit) join candidates using (campaign_id, commit)
        where campaign_id = $1 order by number
        """,
    )


async def waiting(tx: Tx) -> list[Offered]:
    return await tx.rows(
        Offered,
        """
        select commit, island, scores, (
            select min(commit) from candidates twin
            where campaign_id = $1 and tree = new.tree and archive_status = 'member'
        ) as twin
        from candidates new join cards using (campaign_id, commit)
        where campaign_id = $1 and archive_status = 'not_considered' and lifecycle = 'active'
        order by number
        """,
    )


async def considered(tx: Tx, last: int | None = None) -> list[Scored]:
    """The active candidates that have been offered a cell, oldest first."""
    newest_first = await tx.rows(
        Scored,
        """
        select commit, island, scores from candidates join cards using (campaign_id, commit)
        where campaign_id = $1 and lifecycle = 'active' and scores is not null
            and archive_status in ('member', 'rejected', 'superseded')
        order by number desc limit $2
        """,
        last,
    )
    return newest_first[::-1]


async def scored(tx: Tx, commits: Sequence[str]) -> list[Scored]:
    return await tx.rows(
        Scored,
        """
        select commit, island, scores from candidates join cards using (campaign_id, commit)
        where campaign_id = $1 and commit = any($2) and lifecycle = 'active' and scores is not null
        """,
        commits,
    )


async def features(tx: Tx, commits: Sequence[str]) -> list[Features]:
    return await tx.rows(
        Features,
        """
        select commit, embedding, descriptors, metrics_of($1, commit) as metrics from cards
        where campaign_id = $1 and commit = any($2)
        """,
        commits,
    )


async def recent_jobs(tx: Tx, window: int) -> list[PastJob]:
    """Oldest first, without those that were cancelled or that touch a quarantined commit."""
    return await tx.rows(
        PastJob,
        """
        select job.number, job.island, job.status, job.from_leader, job.donor_commit,
            job.failure_reason is not distinct from 'merge_conflict' as conflict,
            job.base_commit, base.island as base_island, base.scores as base_scores,
            job.result_commit, result.scores as result_scores
        from (
            select * from jobs where campaign_id = $1 and listed order by number desc limit $2
        ) job
        join lateral (
            select island, scores, lifecycle from candidates join cards using (campaign_id, commit)
            where campaign_id = $1 and commit = job.base_commit limit 1
        ) base on base.lifecycle = 'active' and base.scores is not null
        left join lateral (
            select case lifecycle when 'active' then scores end as scores, lifecycle
            from candidates join cards using (campaign_id, commit)
            where campaign_id = $1 and commit = job.result_commit limit 1
        ) result on true
        where job.status <> 'cancelled'
            and (coalesce(result.lifecycle, 'active') = 'active' or job.kind = 'merge')
        order by job.number
        """,
        window,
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


async def unseat(tx: Tx, commits: Iterable[str], status: str, reason: str) -> None:
    """Leaves these without a cell, and says why in the ledger, unless an operator already has."""
    await tx.execute(
        """
        with gone as (delete from archive_cells where campaign_id = $1 and commit = any($2))
        update candidates set archive_status = $3, archive_reason = $4
        where campaign_id = $1 and commit = any($2)
            and (lifecycle = 'active' or archive_status = 'member')
        """,
        list(commits),
        status,
        reason,
    )


async def offer_again(tx: Tx, commit: str) -> None:
    await tx.execute(
        """
        update candidates set archive_status = 'not_considered', archive_reason = null
        where campaign_id = $1 and commit = $2 and lifecycle = 'active'
            and archive_status <> 'member'
        """,
        commit,
    )
