"""What became of each agent's job, in whichever epoch it was last measured."""

from collections.abc import Collection
from uuid import UUID

from loreleyd.domain.candidate import Gain
from loreleyd.domain.objectives import Scores
from loreleyd.domain.value import Value
from loreleyd.store.attempts import last_change
from loreleyd.store.transaction import Tx

# Joins to `jobs` the candidate that it made, and its latest scores beside those of its base.
WITH_RESULT = """
    left join candidates made on (made.campaign_id, made.commit) = ($1, jobs.result_commit)
    left join lateral (
        select result.epoch, result.gain, result.scores, base.scores as base_scores
        from epochs
        join scores result
            on (result.campaign_id, result.epoch, result.commit) = ($1, number, jobs.result_commit)
        join scores base
            on (base.campaign_id, base.epoch, base.commit) = ($1, number, jobs.base_commit)
        where epochs.campaign_id = $1 and result.scores is not null and base.scores is not null
        order by number desc limit 1
    ) measured on true
"""


class EndedJob(Value, kw_only=True):
    id: UUID
    commit: str | None
    failure: str | None  # the kind, if the change was at fault
    epoch: int  # in which it was last measured, or else made
    gain: Gain | None
    scores: Scores | None
    base_scores: Scores | None
    archive_status: str | None
    archive_reason: str | None


class Written(Value):
    id: UUID
    report: str
    diff_summary: str


class UnfinishedMerge(Value):
    donor: str
    is_open: bool


async def ended(tx: Tx) -> list[EndedJob]:
    """Newest first. What failed on a commit goes out with all else that is built on it."""
    return await tx.rows(
        EndedJob,
        f"""
        select id, result_commit as commit, coalesce(measured.epoch, jobs.epoch) as epoch,
            gain, scores, base_scores, made.archive_status, made.archive_reason,
            case when failure_reason in ('candidate_failed', 'scope_violation', 'rework_deadline',
                'no_change') then coalesce(failure_kind, failure_reason) end as failure
        from jobs {WITH_RESULT}
        where jobs.campaign_id = $1 and kind in ('seed', 'evolution', 'manual')
            and status in ('succeeded', 'failed') and jobs.lifecycle = 'active'
            and coalesce(made.lifecycle = 'active', base_commit not in (
                select commit from candidates where campaign_id = $1 and lifecycle <> 'active'
                    and lifecycle_cause is not null
            ))
        order by jobs.number desc
        """,
    )


async def written(tx: Tx, job_ids: Collection[UUID]) -> list[Written]:
    """A job that left no report is known by its plan."""
    return await tx.rows(
        Written,
        f"""
        select id, coalesce(nullif(draft_json ->> 'report', ''), plan, '') as report,
            coalesce(draft_json ->> 'diff_summary', '') as diff_summary
        from jobs left join lateral (
            select document -> 'draft' as draft_json {last_change("jobs.id")}
        ) last on true
        where campaign_id = $1 and id = any($2)
        """,
        list(job_ids),
    )


async def held_by(tx: Tx, commit: str) -> set[str]:
    """The same as `Lineage.made_of`, without loading every candidate."""
    sql = """
        with recursive line as (
            select commit, parent, donor from candidates where campaign_id = $1 and commit = $2
            union all
            select older.commit, older.parent, older.donor from line
            join candidates older on (older.campaign_id, older.commit) = ($1, line.parent)
        )
        select commit from line union select donor from line where donor is not null
    """
    return set(await tx.column(sql, commit))


async def unfinished_merges(tx: Tx) -> list[UnfinishedMerge]:
    """Those that are under way, and those that ended in a conflict or a failed evaluation."""
    sql = """
        select donor_commit as donor, status <> 'failed' as is_open from jobs
        where campaign_id = $1 and kind = 'merge' and (
            status in ('queued', 'running')
            or failure_reason in ('merge_conflict', 'candidate_failed', 'scope_violation')
        )
    """
    return await tx.rows(UnfinishedMerge, sql)
