"""What other jobs did, for the prompts. Every list is bounded; nothing quarantined is in one."""

from collections.abc import Sequence
from uuid import UUID

import msgspec
from msgspec.structs import asdict

from loreleyd.domain.brief import Precedent
from loreleyd.domain.candidate import Gain
from loreleyd.domain.value import Metrics, Value
from loreleyd.store.transaction import Tx

PATCH_BYTES = 64 * 1024
MOST = 8


class _Inspiration(Value):
    summary: str
    commit: str
    donor: str | None
    diff_summary: str
    patch: bytes
    metrics: Metrics
    base_metrics: Metrics
    gain: Gain | None


async def inspirations(tx: Tx, commits: Sequence[str]) -> tuple[Precedent, ...]:
    rows = await tx.rows(
        _Inspiration,
        """
        select cards.report as summary, cards.commit, donor, cards.diff_summary,
            substring(attempts.patch for $3) as patch,
            coalesce(estimates, '{}') as metrics, estimates_of($1, parent) as base_metrics, gain
        from candidates join cards using (campaign_id, commit)
        left join present_scores using (campaign_id, commit)
        join attempts on (attempts.campaign_id, attempts.job_id, attempts.number)
            = ($1, candidates.job_id, candidates.attempt)
        where candidates.campaign_id = $1 and candidates.commit = any($2) and lifecycle = 'active'
        order by array_position($2, candidates.commit)
        """,
        commits,
        PATCH_BYTES,
    )
    return tuple(
        msgspec.convert(asdict(row) | {"patch": row.patch.decode(errors="replace")}, Precedent)
        for row in rows
    )


async def tried_in_vain(tx: Tx, base: str) -> tuple[Precedent, ...]:
    """The latest agent jobs from `base` that failed, or passed and clearly gained nothing."""
    rows = await tx.rows(
        Precedent,
        """
        select coalesce(nullif(last.document -> 'draft' ->> 'report', ''), plan, '') as summary,
            last.document -> 'draft' ->> 'diff_summary' as diff_summary,
            jobs.failure_kind as failure, result_commit as commit,
            estimates_of($1, result_commit) as metrics, estimates_of($1, $2) as base_metrics,
            (select gain from present_scores where campaign_id = $1 and commit = result_commit)
        from jobs
        join lateral (
            select document from attempts where campaign_id = $1 and job_id = jobs.id
            order by number desc limit 1
        ) last on true
        where campaign_id = $1 and base_commit = $2 and kind in ('seed', 'evolution')
            and lifecycle = 'active'
            and (failure_reason in ('candidate_failed', 'scope_violation', 'rework_deadline')
                or exists (
                    select from candidates join present_scores result using (campaign_id, commit)
                    join present_scores base on (base.campaign_id, base.commit) = ($1, $2)
                    where candidates.campaign_id = $1 and candidates.commit = result_commit
                        and candidates.lifecycle = 'active' and result.scores is not null
                        and coalesce((result.gain #>> '{interval,1}')::float8, 0) <= 0
                        and not exists (
                            select from unnest(result.scores, base.scores) as pair (new, old)
                            where pair.new > pair.old
                        )
                ))
        order by number desc limit $3
        """,
        base,
        MOST,
    )
    return tuple(rows)


async def under_way(tx: Tx, besides: UUID) -> tuple[Precedent, ...]:
    sql = """
        select summary from jobs, coalesce(draft ->> 'report', plan) as summary
        where campaign_id = $1 and status in ('queued', 'running') and kind <> 'merge'
            and summary <> '' and id <> $2
        order by number desc limit $3
    """
    return tuple(await tx.rows(Precedent, sql, besides, MOST))
