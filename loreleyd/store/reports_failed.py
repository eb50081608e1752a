"""The audit list of failed candidates: the last attempts of failed jobs."""

from uuid import UUID

from loreleyd import views
from loreleyd.store.paging import Window, page
from loreleyd.store.transaction import Tx

# The list shows the very reason for which `continue` would refuse.
_CANNOT_CONTINUE = """
    coalesce((
        select coalesce(case
            when jobs.lifecycle <> 'active' then 'it is ' || jobs.lifecycle || '; restore it first'
            when (document #>> '{evaluation,capsule,safe}') is distinct from 'true'
                then 'its diagnostics did not pass the capsule''s policy'
            when not patch_complete then 'its diff was too large to be stored whole'
            when octet_length(patch) = 0 then 'it changed nothing'
            else (
                select 'it is built on ' || left(commit, 12) || ', which is ' || lifecycle
                from candidates where campaign_id = $1 and lifecycle <> 'active'
                    and commit in (base_commit, donor_commit) limit 1
            )
        end, (
            select 'job ' || later.id || ' is already continuing it' from jobs as later
            where campaign_id = $1 and continues = jobs.id and status in ('queued', 'running')
        ), '')
        from attempts
        where campaign_id = $1 and job_id = jobs.id and outcome = 'candidate_failed'
        order by number desc limit 1
    ), 'none of its attempts ended in candidate_failed')
"""
_FAILED = f"""
    select jobs.number as position, id, jobs.number, kind, island, base_commit,
        last.number as attempt, last.outcome, failure_reason,
        coalesce(jobs.failure_kind, last.failure_kind) as failure_kind,
        coalesce(failure_summary, '') as summary,
        last.document #>> '{{draft,diff_summary}}' as diff_summary, lifecycle as state,
        (
            select count(*) from artifacts where campaign_id = $1 and job_id = jobs.id
                and attempt = last.number and visibility <> 'hidden'
        ) as artifacts,
        array(
            select id from jobs as later where campaign_id = $1 and continues = jobs.id
            order by number
        ) as continued_by,
        nullif({_CANNOT_CONTINUE}, '') as cannot_continue, jobs.finished_at
    from jobs cross join lateral (
        select number, outcome, failure_kind, document from attempts
        where campaign_id = $1 and job_id = jobs.id order by number desc limit 1
    ) as last
    where campaign_id = $1 and listed and status = 'failed'
"""


async def failed_candidates(
    tx: Tx, window: Window, *, kind: str | None, island: int | None, state: str | None
) -> views.Page[views.FailedCandidate]:
    filters = """
        and ($2::text is null or coalesce(jobs.failure_kind, last.failure_kind) = $2)
        and ($3::integer is null or island = $3) and ($4::text is null or lifecycle = $4)
    """
    return await page(tx, views.FailedCandidate, window, _FAILED + filters, kind, island, state)


async def failed_candidate(tx: Tx, job_id: UUID) -> views.FailedCandidate | None:
    return await tx.row(views.FailedCandidate, _FAILED + " and id = $2", job_id)
