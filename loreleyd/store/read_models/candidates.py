"""What passed, as operators see it: the ledger, the archive, and the two lineages."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from loreleyd import views
from loreleyd.store.read_models.paging import Window, page
from loreleyd.store.read_models.titles import titles
from loreleyd.store.transaction import Tx

AnyCandidate = TypeVar("AnyCandidate", views.Candidate, views.CandidateDetail)

# In each statement, $2 is the leader.
_CANDIDATE = """
    c.number as position, c.commit, c.number, c.parent, c.donor, c.island, c.job_id,
    jobs.number as job_number, jobs.kind, jobs.continues, c.lifecycle as state,
    nullif(c.lifecycle_cause, c.commit) as state_cause, c.flagged,
    c.commit is not distinct from $2 as best, c.archive_status, c.archive_reason,
    (
        select name from refs
        where campaign_id = $1 and name = $3 || c.job_id::text and pushed is not null
    ) as branch,
    '' as title, coalesce(cards.summary, '') as summary, c.created_at,
    coalesce(metrics, '{}') as metrics, coalesce(estimates, '{}') as estimates,
    gain -> 'gain' as gain, gain -> 'interval' as interval
"""
_LEDGER = """
    from candidates as c
    left join jobs on jobs.campaign_id = $1 and jobs.id = c.job_id
    left join cards on cards.campaign_id = $1 and cards.commit = c.commit
    left join present_scores as s on s.campaign_id = $1 and s.commit = c.commit
    where c.campaign_id = $1
"""

_VIABLE = """
    select coalesce(jobs.number, 0) as position, c.commit as id, 'candidate' as type, c.job_id,
        coalesce(jobs.number, 0) as job_number, jobs.kind, c.island, c.lifecycle as state,
        c.archive_status = 'member' as in_archive, c.commit is not distinct from $2 as best,
        null as failure_kind, c.commit,
        json_build_object('parent', c.parent) as links
    from candidates as c left join jobs on jobs.campaign_id = $1 and jobs.id = c.job_id
    where c.campaign_id = $1 and (c.lifecycle = 'active' or c.lifecycle_cause is null and exists (
        -- Taken out alone: what is built on it still needs it as a parent.
        select from candidates where campaign_id = $1 and parent = c.commit
    ))
"""
_PROVENANCE = """
    select coalesce(jobs.number::bigint * 1000000 + a.number, 0) as position,
        coalesce(c.commit, a.job_id || '/' || a.number) as id,
        case when c.commit is null then 'failed_attempt' else 'candidate' end as type, a.job_id,
        coalesce(jobs.number, 0) as job_number, jobs.kind, coalesce(jobs.island, 0) as island,
        coalesce(c.lifecycle, jobs.lifecycle) as state,
        c.archive_status is not distinct from 'member' as in_archive,
        coalesce(c.commit = $2, false) as best, a.failure_kind, c.commit,
        json_build_object(
            'parent', jobs.base_commit, 'donor', jobs.donor_commit,
            'reworks', a.job_id || '/' || nullif(a.number - 1, 0),
            'continues', (
                select job_id || '/' || number from attempts
                where campaign_id = $1 and job_id = jobs.continues and a.number = 1
                order by failure_kind is not distinct from 'no_change', number desc limit 1
            )
        ) as links
    from (select * from attempts where campaign_id = $1) as a
    join jobs on jobs.campaign_id = $1 and jobs.id = a.job_id and listed
    full join (select * from candidates where campaign_id = $1) as c
        on c.job_id = a.job_id and c.attempt = a.number
"""


async def candidates(
    tx: Tx, window: Window, *, state: str | None, island: int | None
) -> views.Page[views.Candidate]:
    sql = f"""
        select {_CANDIDATE} {_LEDGER}
        and ($4::text is null or c.lifecycle = $4) and ($5::integer is null or c.island = $5)
    """
    values = (tx.state.leader, tx.state.branch("job/"), state, island)
    found = await page(tx, views.Candidate, window, sql, *values)
    return views.Page(await _titled(tx, found.items), found.next)


async def candidate(tx: Tx, commit: str) -> views.CandidateDetail | None:
    found = await tx.rows(
        views.CandidateDetail,
        f"""
        select {_CANDIDATE}, coalesce(report, '') as report,
            coalesce(diff_summary, '') as diff_summary, metrics_of($1, c.parent) as parent_metrics,
            estimates_of($1, c.parent) as parent_estimates,
            (
                select document -> 'verdict' from attempts
                where campaign_id = $1 and job_id = c.job_id and number = c.attempt
            ) as verdict
        {_LEDGER} and c.commit = $4
        """,
        tx.state.leader,
        tx.state.branch("job/"),
        commit,
    )
    return next(iter(await _titled(tx, found)), None)


async def archive(tx: Tx, window: Window, *, island: int | None) -> views.Page[views.ArchiveEntry]:
    sql = """
        select number as position, commit, number, cells.island, cell, descriptors,
            metrics, estimates, commit is not distinct from $2 as best
        from archive_cells as cells
        join candidates using (campaign_id, commit) join present_scores using (campaign_id, commit)
        where campaign_id = $1 and ($3::integer is null or cells.island = $3)
    """
    return await page(tx, views.ArchiveEntry, window, sql, tx.state.leader, island)


async def lineage(tx: Tx, window: Window, mode: views.LineageMode) -> views.Page[views.Node]:
    sql = f"""
        select position, id, type, job_id, job_number, kind, island, state, in_archive, best,
            failure_kind, metrics_of($1, commit) as metrics,
            estimates_of($1, commit) as estimates, (
                select coalesce(json_agg(json_build_object('kind', key, 'to', value)), '[]')
                from json_each_text(links) where value is not null
            ) as edges
        from ({_VIABLE if mode == "viable" else _PROVENANCE}) as nodes
    """
    return await page(tx, views.Node, window, sql, tx.state.leader)


async def _titled(tx: Tx, found: Sequence[AnyCandidate]) -> list[AnyCandidate]:
    named = await titles(tx, (each.job_id for each in found))
    return [replace(each, title=named[each.job_id]) if each.job_id else each for each in found]
