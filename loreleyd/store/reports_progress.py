"""How the campaign got where it is: each job's result in turn, and the steps to the best."""

from collections.abc import Iterable
from uuid import UUID

from loreleyd.domain.value import Metrics, Value
from loreleyd.store.transaction import Tx

# What a job did, in its agent's words, or for a merge in its donor's. Only the first line is shown.
_TITLE = """left(coalesce((
    select 'Merge: ' || nullif(ltrim(document #>> '{draft,report}', E'# \\n'), '')
    from candidates as donor join attempts using (campaign_id, job_id)
    where campaign_id = $1 and donor.commit = jobs.donor_commit and attempts.number = 1
), nullif((
    select document #>> '{draft,report}' from attempts
    where campaign_id = $1 and job_id = jobs.id order by number limit 1
), ''), jobs.goal, jobs.plan, ''), 2000)"""


class Result(Value):
    """A job that has ended."""

    job_id: str  # which is quicker to read by the thousand than a UUID
    failed: bool
    commit: str | None
    value: float | None  # of the primary objective
    active: bool  # false if its candidate is quarantined or discarded
    known_usd: float


class Failures(Value):
    reason: str
    kind: str | None  # of a failed candidate, such as `test`
    count: int


class Step(Value):
    commit: str
    job_id: UUID
    kind: str
    attempts: int
    title: str
    metrics: Metrics
    parent_metrics: Metrics


async def results(tx: Tx) -> list[Result]:
    """In the order in which they ended."""
    return await tx.rows(
        Result,
        """
        select jobs.id::text as job_id, status = 'failed' as failed, c.commit, value,
            c.lifecycle is not distinct from 'active' as active, coalesce(usd, 0) as known_usd
        from jobs
        left join candidates as c on c.campaign_id = $1 and c.job_id = jobs.id
        left join metrics on metrics.campaign_id = $1 and metrics.commit = c.commit and name = $2
        left join (
            select job_id, sum(cost_usd) as usd from calls where campaign_id = $1 group by job_id
        ) as costs on costs.job_id = jobs.id
        where jobs.campaign_id = $1 and listed and status not in ('queued', 'running')
        order by finished_at, jobs.number
        """,
        next(iter(tx.state.objectives), ""),
    )


async def failures(tx: Tx) -> list[Failures]:
    """The commonest first."""
    return await tx.rows(
        Failures,
        """
        select failure_reason as reason, count(*),
            case failure_reason when 'candidate_failed' then failure_kind end as kind
        from jobs where campaign_id = $1 and listed and status = 'failed'
        group by 1, 3 order by 2 desc, 1, 3
        """,
    )


async def ancestry(tx: Tx, commit: str | None) -> list[str]:
    """The commit, its parent, and so on to the root."""
    rows = await tx.rows(
        dict[str, str | None], "select commit, parent from candidates where campaign_id = $1"
    )
    parents = {row["commit"]: row["parent"] for row in rows}
    line = []
    while commit:
        line.append(commit)
        commit = parents.get(commit)
    return line


async def steps(tx: Tx, commits: Iterable[str]) -> list[Step]:
    """Oldest first. The root is no step."""
    return await tx.rows(
        Step,
        f"""
        select c.commit, c.job_id, jobs.kind, c.attempt as attempts, {_TITLE} as title,
            metrics_of($1, c.commit) as metrics, metrics_of($1, c.parent) as parent_metrics
        from candidates as c join jobs on jobs.campaign_id = $1 and jobs.id = c.job_id
        where c.campaign_id = $1 and c.commit = any($2) order by c.number
        """,
        list(commits),
    )


async def titles(tx: Tx, job_ids: Iterable[UUID | None]) -> dict[UUID, str]:
    found = await tx.column(
        f"select (id, {_TITLE}) from jobs where campaign_id = $1 and id = any($2)",
        list(set(filter(None, job_ids))),
    )
    return dict(found)
