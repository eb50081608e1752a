"""What each agent's jobs have cost and gained."""

from loreleyd import views
from loreleyd.domain.objectives import Scores
from loreleyd.domain.value import Value
from loreleyd.store.read_models.ideas import WITH_RESULT
from loreleyd.store.transaction import Tx

# A new epoch takes every cell away, so only in the present one does having none mean anything.
_COUNTS = """
    made.lifecycle = 'active' and (measured.epoch <> $2 or made.archive_status <> 'not_applicable')
"""


class AgentsJob(Value):
    agent: str
    is_open: bool  # it is running, or is still being measured
    agent_failed: bool
    cost_usd: float | None
    counts: bool
    scores: Scores | None
    base_scores: Scores | None


async def latest_jobs(tx: Tx, most: int) -> list[AgentsJob]:
    """Only sampled jobs, since one that an operator submits may have another goal."""
    return await tx.rows(
        AgentsJob,
        f"""
        select agent, scores, base_scores, coalesce({_COUNTS}, false) as counts,
            status in ('queued', 'running')
                or made.archive_status is not distinct from 'not_considered' as is_open,
            failure_reason is not distinct from 'agent_failed' as agent_failed,
            (
                select sum(cost_usd) from calls
                where (campaign_id, job_id, calls.agent) = ($1, jobs.id, jobs.agent)
            ) as cost_usd
        from jobs {WITH_RESULT}
        where jobs.campaign_id = $1 and kind in ('seed', 'evolution') and agent is not null
            and status <> 'cancelled'
        order by jobs.number desc limit $3
        """,
        tx.state.epoch.number,
        most,
    )


async def totals(tx: Tx) -> list[views.AgentTotals]:
    """Gains from an earlier epoch count if it had the same primary objective."""
    primary = tx.state.objectives.primary
    return await tx.rows(
        views.AgentTotals,
        f"""
        with alike as (
            select number from epochs where campaign_id = $1 and (ending is null or $3 = (
                select json_object_keys(ending #> '{{epoch,objectives,directions}}') limit 1
            ))
        ), worked as (
            select agent as name, count(*) as jobs, count(result_commit) as passed,
                sum((gain ->> 'gain')::float8) filter (
                    where (gain #>> '{{interval,0}}')::float8 > 0 and {_COUNTS}
                        and measured.epoch in (select number from alike)
                ) as gain
            from jobs {WITH_RESULT}
            where jobs.campaign_id = $1 and agent is not null group by agent
        ), paid as (
            select agent as name, sum(cost_usd) as known_usd,
                bool_or(cost_usd is null and status <> 'running') as is_unpriced
            from calls where campaign_id = $1 and agent is not null group by agent
        )
        select name, coalesce(jobs, 0) as jobs, coalesce(passed, 0) as passed,
            case when is_unpriced then null else coalesce(known_usd, 0) end as cost_usd,
            case when $3::text is not null then coalesce(gain, 0) end as gain
        from worked full join paid using (name) order by name
        """,
        tx.state.epoch.number,
        primary and primary.name,
    )
