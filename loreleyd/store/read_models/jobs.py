"""Jobs as operators see them: the list, one job's whole story, its logs and its artifacts."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from msgspec.structs import replace

from loreleyd import views
from loreleyd.domain.attempt import Attempt
from loreleyd.domain.evaluation import OutcomeKind
from loreleyd.domain.job import SKIPPED_MERGE
from loreleyd.domain.value import Value
from loreleyd.store.read_models.paging import Window, page
from loreleyd.store.read_models.titles import titles
from loreleyd.store.transaction import Tx

AnyJob = TypeVar("AnyJob", views.Job, views.JobDetail)
Waiting = Mapping[UUID, str]  # each open job that is not really running, and what it waits for

LOG_BATCH = 200

SKIPPED = f"(kind = 'merge' and coalesce(failure_reason, '') in {SKIPPED_MERGE})"
# Whether a job, or the change that it merges, mentions a text. {0} is the text's parameter.
MATCHES = """({0}::text = '' or strpos(lower(concat_ws(
    ' ', jobs.id, jobs.result_commit, jobs.goal, jobs.agent, jobs.failure_summary, (
        select string_agg(document #>> '{{draft,report}}', ' ') from attempts
        where campaign_id = $1 and job_id = jobs.id
    ), (select report from cards where campaign_id = $1 and commit = jobs.donor_commit)
)), lower({0})) > 0)"""
_GAIN = "(select gain from present_scores where campaign_id = $1 and commit = result_commit)"
_FACTS = f"""
    jobs.id, jobs.number, kind, status, case when status = 'running' then phase end as phase,
    island, goal, base_commit, donor_commit, result_commit, continues, retries,
    failure_reason, failure_stage, failure_kind, failure_summary,
    metrics_of($1, result_commit) as metrics, estimates_of($1, result_commit) as estimates,
    {_GAIN} -> 'gain' as gain, {_GAIN} -> 'interval' as interval, '' as title, agent, epoch,
    estimates_of($1, base_commit) as base_estimates, null as waits_for, {SKIPPED} as skipped,
    coalesce(
        (select lifecycle from candidates where campaign_id = $1 and commit = result_commit),
        jobs.lifecycle
    ) as state,
    (
        select case when count(*) = count(cost_usd) then coalesce(sum(cost_usd), 0) end from calls
        where campaign_id = $1 and job_id = jobs.id and calls.status <> 'running'
    ) as cost_usd,
    created_at, started_at, finished_at
"""
_JOBS = f"""
    select jobs.number as position, {_FACTS}, (
        select coalesce(json_agg(json_build_object(
            'number', number, 'outcome', outcome, 'failure_kind', attempts.failure_kind,
            'verdict', document -> 'verdict'
        ) order by number), '[]')
        from attempts where campaign_id = $1 and job_id = jobs.id
    ) as attempts
    from jobs where campaign_id = $1 and listed
"""


class _StoredAttempt(Value):
    document: Attempt
    outcome: OutcomeKind
    failure_kind: str | None
    patch: bytes
    patch_complete: bool
    finished_at: datetime


class _StoredArtifact(Value):
    attempt: int
    document: dict[str, Any]
    size: int | None


class Download(Value):
    mime_type: str
    content: bytes | None


async def jobs(
    tx: Tx,
    window: Window,
    waiting: Waiting,
    *,
    status: str | None = None,
    kind: str | None = None,
    island: int | None = None,
    skipped: bool | None = None,
    search: str = "",
) -> views.Page[views.Job]:
    filters = f"""
        and ($2::text is null or $2 = case when id = any($3) then 'queued' else status end)
        and ($4::text is null or kind = $4) and ($5::integer is null or island = $5)
        and ($6::boolean is null or {SKIPPED} = $6) and {MATCHES.format("$7")}
    """
    values = (status, list(waiting), kind, island, skipped, search)
    found = await page(tx, views.Job, window, _JOBS + filters, *values)
    return views.Page(await _completed(tx, found.items, waiting), found.next)


async def several(tx: Tx, job_ids: Iterable[UUID], waiting: Waiting) -> dict[UUID, views.Job]:
    found = await tx.rows(views.Job, _JOBS + " and id = any($2)", list(job_ids))
    return {each.id: each for each in await _completed(tx, found, waiting)}


async def job(tx: Tx, job_id: UUID, waiting: Waiting) -> views.Job:
    return (await several(tx, [job_id], waiting))[job_id]


async def story(tx: Tx, job_id: UUID, waiting: Waiting) -> views.JobDetail:
    (facts,) = await tx.rows(
        dict[str, Any],
        f"""
        select {_FACTS}, plan, criteria, inspirations, metrics_of($1, base_commit) as base_metrics,
            (select name from hosts where campaign_id = $1 and id = host_id) as host,
            array(select id from jobs as later where campaign_id = $1 and continues = $2
                  order by number) as continued_by,
            array(select id from jobs as later where campaign_id = $1 and retries = $2
                  order by number) as retried_by
        from jobs where campaign_id = $1 and id = $2
        """,
        job_id,
    )
    facts["attempts"] = await _attempts(tx, job_id)
    facts["calls"] = await tx.rows(
        views.Call,
        "select * from calls where campaign_id = $1 and job_id = $2 order by started_at",
        job_id,
    )
    [found] = await _completed(tx, [msgspec.convert(facts, views.JobDetail)], waiting)
    if found.status != "queued":
        return found
    calls = [each if each.finished_at else replace(each, status="lost") for each in found.calls]
    return replace(found, calls=calls, host=None)


async def logs(tx: Tx, job_id: UUID, after: int) -> views.Logs:
    # Asked first: whatever is written before the job ends is then among the rows read next.
    is_open = await tx.value(
        "select status in ('queued', 'running') from jobs where campaign_id = $1 and id = $2",
        job_id,
    )
    entries = await tx.rows(
        views.LogEntry,
        """
        select transcripts.id, phase, attempt, created_at as at, text
        from calls join transcripts on transcripts.campaign_id = $1 and call_id = calls.id
        where calls.campaign_id = $1 and job_id = $2 and transcripts.id > $3
        order by transcripts.id limit $4
        """,
        job_id,
        after,
        LOG_BATCH,
    )
    more = is_open or len(entries) == LOG_BATCH
    return views.Logs(entries, str(entries[-1].id if entries else after) if more else None)


async def artifact(tx: Tx, job_id: UUID, key: str, attempt: int | None) -> Download | None:
    """By default, of the last attempt that has it. A hidden one is as good as absent."""
    if "\0" in key:
        return None
    return await tx.row(
        Download,
        """
        select document ->> 'mime_type' as mime_type, content from artifacts
        where campaign_id = $1 and job_id = $2 and key = $3 and visibility <> 'hidden'
            and ($4::integer is null or attempt = $4)
        order by attempt desc limit 1
        """,
        job_id,
        key,
        attempt,
    )


async def usage(tx: Tx, window: Window, by: str) -> views.Page[views.UsageRow]:
    """Finished calls, summed by job, phase or model, in order of first appearance."""
    key = {"job": "job_id::text", "phase": "calls.phase", "model": "coalesce(model, backend)"}[by]
    first = "row_number() over (order by min(calls.started_at), min(calls.id::text))"
    sql = f"""
        select {"min(jobs.number)" if by == "job" else first} as position, {key} as key,
            count(*) as calls, count(*) - count(cost_usd) as unpriced_calls,
            sum(input_tokens)::bigint as input_tokens, sum(cached_tokens)::bigint as cached_tokens,
            sum(output_tokens)::bigint as output_tokens, coalesce(sum(cost_usd), 0) as known_usd,
            case when count(*) = count(cost_usd) then sum(cost_usd) end as cost_usd,
            coalesce(extract(epoch from sum(calls.finished_at - calls.started_at)), 0)::float8
                as seconds
        from calls join jobs on jobs.campaign_id = $1 and jobs.id = job_id
        where calls.campaign_id = $1 and calls.status <> 'running' group by {key}
    """
    return await page(tx, views.UsageRow, window, sql)


async def _completed(tx: Tx, found: Sequence[AnyJob], waiting: Waiting) -> list[AnyJob]:
    named = await titles(tx, (each.id for each in found))

    def completed(job: AnyJob) -> AnyJob:
        if job.id in waiting and job.finished_at is None:
            job = replace(job, status="queued", phase=None, waits_for=waiting[job.id])
        return replace(job, title=named[job.id])

    return [completed(each) for each in found]


async def _attempts(tx: Tx, job_id: UUID) -> list[views.AttemptDetail]:
    attempts = await tx.rows(
        _StoredAttempt,
        "select * from attempts where campaign_id = $1 and job_id = $2 order by number",
        job_id,
    )
    artifacts: dict[int, list[views.ArtifactInfo]] = {}
    for stored in await tx.rows(
        _StoredArtifact,
        """
        select attempt, document, octet_length(content) as size from artifacts
        where campaign_id = $1 and job_id = $2 and visibility <> 'hidden' order by key
        """,
        job_id,
    ):
        info = msgspec.convert(stored.document | {"size": stored.size}, views.ArtifactInfo)
        artifacts.setdefault(stored.attempt, []).append(info)
    return [_detail(stored, artifacts.get(stored.document.number, [])) for stored in attempts]


def _detail(stored: _StoredAttempt, artifacts: list[views.ArtifactInfo]) -> views.AttemptDetail:
    attempt = stored.document
    draft, evaluation = attempt.draft, attempt.evaluation
    return views.AttemptDetail(
        number=attempt.number,
        outcome=stored.outcome,
        failure_kind=stored.failure_kind,
        verdict=attempt.verdict,
        commit=draft.commit,
        report=draft.report,
        diff_summary=draft.diff_summary,
        diff=stored.patch.decode(errors="replace"),
        diff_complete=stored.patch_complete,
        summary=evaluation.summary,
        details=evaluation.details,
        failure_stage=evaluation.failure_stage,
        metrics=evaluation.metrics,
        warnings=list(evaluation.warnings),
        flaky_tests=list(evaluation.flaky_tests),
        evaluation_seconds=evaluation.seconds,
        capsule=evaluation.capsule,
        reworked=attempt.reworked,
        decision=attempt.decision,
        artifacts=artifacts,
        started_at=draft.started_at,
        finished_at=stored.finished_at,
    )
