"""How the campaign got where it is: each job's result in turn, and the steps to the best."""

from collections.abc import Iterable
from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.candidate import HAS_COMPETED, Gain, Lifecycle
from loreleyd.domain.value import Metrics, Value
from loreleyd.store.read_models.jobs import SKIPPED
from loreleyd.store.read_models.titles import titles
from loreleyd.store.transaction import Tx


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
    author: UUID  # the job that made the change, which for a merge is another
    attempts: int  # of that job
    title: str
    diff_summary: str
    state: Lifecycle
    estimates: Metrics
    parent_estimates: Metrics
    gain: Gain | None


class Competitor(Value):
    commit: str
    job_id: str | None
    estimates: Metrics


async def results(tx: Tx) -> list[Result]:
    """In the order in which they ended."""
    primary = tx.state.objectives.primary
    return await tx.rows(
        Result,
        f"""
        select jobs.id::text as job_id, status = 'failed' and not {SKIPPED} as failed, c.commit,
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
        f"""
        select failure_reason as reason, count(*),
            case failure_reason when 'candidate_failed' then failure_kind end as kind
        from jobs where campaign_id = $1 and listed and status = 'failed' and not {SKIPPED}
        group by 1, 3 order by 2 desc, 1, 3
        """,
    )


async def steps(tx: Tx, commits: Iterable[str]) -> list[Step]:
    """Oldest first. The root is no step."""
    found = await tx.rows(
        Step,
        """
        select c.commit, c.job_id, coalesce(donor.job_id, c.job_id) as author,
            coalesce(donor.attempt, c.attempt) as attempts, '' as title, cards.diff_summary,
            c.lifecycle as state,
            estimates_of($1, c.commit) as estimates, estimates_of($1, c.parent) as parent_estimates,
            (select gain from present_scores where campaign_id = $1 and commit = c.commit) as gain
        from candidates as c join cards on cards.campaign_id = $1 and cards.commit = c.commit
        left join candidates as donor on donor.campaign_id = $1 and donor.commit = c.donor
        where c.campaign_id = $1 and c.commit = any($2) and c.job_id is not null order by c.number
        """,
        list(commits),
    )
    named = await titles(tx, (step.job_id for step in found))
    return [replace(step, title=named[step.job_id]) for step in found]


async def competitors(tx: Tx) -> list[Competitor]:
    """Every commit that may lead, whether or not it holds a cell."""
    return await tx.rows(
        Competitor,
        """
        select commit, job_id::text, estimates
        from candidates join present_scores using (campaign_id, commit)
        where campaign_id = $1 and archive_status = any($2) and scores is not null order by number
        """,
        HAS_COMPETED,
    )
