"""How the campaign got where it is: each job's result in turn, and the steps to the best."""

from collections.abc import Iterable
from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.candidate import HAS_COMPETED, Gain
from loreleyd.domain.value import Metrics, Value
from loreleyd.store.read_models.jobs import TITLE
from loreleyd.store.transaction import Tx
from loreleyd.views.wording import title_of


class Result(Value):
    """A job that has ended."""

    job_id: str  # which is quicker to read by the thousand than a UUID
    failed: bool
    commit: str | None
    value: float | None  # the estimate of the primary objective
    active: bool  # false if its candidate is taken out, or may not compete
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
    estimates: Metrics
    parent_estimates: Metrics
    gain: Gain | None


async def results(tx: Tx) -> list[Result]:
    """In the order in which they ended."""
    primary = tx.state.objectives.primary
    return await tx.rows(
        Result,
        """
        select jobs.id::text as job_id, status = 'failed' as failed, c.commit,
            (estimates ->> $2)::float8 as value, coalesce(usd, 0) as known_usd,
            coalesce(c.archive_status = any($3), false) as active
        from jobs
        left join candidates as c on c.campaign_id = $1 and c.job_id = jobs.id
        left join present_scores as s on s.campaign_id = $1 and s.commit = c.commit
        left join (
            select job_id, sum(cost_usd) as usd from calls where campaign_id = $1 group by job_id
        ) as costs on costs.job_id = jobs.id
        where jobs.campaign_id = $1 and listed and status not in ('queued', 'running')
        order by finished_at, jobs.number
        """,
        primary.name if primary else "",
        HAS_COMPETED,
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


async def steps(tx: Tx, commits: Iterable[str]) -> list[Step]:
    """Oldest first. The root is no step."""
    found = await tx.rows(
        Step,
        f"""
        select c.commit, c.job_id, jobs.kind, c.attempt as attempts, {TITLE} as title,
            estimates_of($1, c.commit) as estimates, estimates_of($1, c.parent) as parent_estimates,
            (select gain from present_scores where campaign_id = $1 and commit = c.commit) as gain
        from candidates as c join jobs on jobs.campaign_id = $1 and jobs.id = c.job_id
        where c.campaign_id = $1 and c.commit = any($2) order by c.number
        """,
        list(commits),
    )
    return [replace(step, title=title_of(step.kind, step.title)) for step in found]


async def titles(tx: Tx, job_ids: Iterable[UUID | None]) -> dict[UUID, str]:
    found = await tx.column(
        f"select (id, kind, {TITLE}) from jobs where campaign_id = $1 and id = any($2)",
        list(set(filter(None, job_ids))),
    )
    return {job_id: title_of(kind, text) for job_id, kind, text in found}
