"""The audit list of failed candidates: what failed and cancelled jobs have left."""

from uuid import UUID

from msgspec import convert
from msgspec.structs import asdict

from loreleyd import views
from loreleyd.rules.continuation import Remains, refusal
from loreleyd.store.attempts import last_change
from loreleyd.store.read_models.jobs import MATCHES, SKIPPED
from loreleyd.store.read_models.paging import Window, page
from loreleyd.store.read_models.titles import titles
from loreleyd.store.transaction import Tx

_FAILED = f"""
    select jobs.number as position, id, jobs.number, '' as title, kind, island, base_commit,
        last.number as attempt, last.outcome,
        coalesce(failure_reason, status) as failure_reason,
        coalesce(jobs.failure_kind, last.failure_kind) as failure_kind,
        coalesce(failure_summary, last.document #>> '{{evaluation,summary}}', '') as summary,
        last.document #>> '{{draft,diff_summary}}' as diff_summary, lifecycle as state,
        (
            select count(*) from artifacts where campaign_id = $1 and job_id = jobs.id
                and attempt = last.number and visibility <> 'hidden'
        ) as artifacts,
        array(
            select id from jobs as later where campaign_id = $1 and continues = jobs.id
            order by number
        ) as continued_by,
        null as cannot_continue, jobs.finished_at,
        json_build_object(
            'state', lifecycle, 'has_diff', last.has_diff,
            'diff_is_whole', last.is_whole,
            'call_is_open', exists (
                select from calls
                where campaign_id = $1 and job_id = jobs.id and calls.status = 'running'
            ),
            'sources', (
                select coalesce(json_object_agg(commit, lifecycle), '{{}}') from candidates
                where campaign_id = $1 and commit in (base_commit, donor_commit)
            ),
            'being_continued_by', (
                select id from jobs as later
                where campaign_id = $1 and continues = jobs.id and status in ('queued', 'running')
            )
        ) as remains
    from jobs cross join lateral (
        select number, outcome, failure_kind, document,
            patch_complete or pack is not null as is_whole,
            octet_length(patch) > 0 or pack is not null as has_diff
        {last_change("jobs.id")}
    ) as last
    where campaign_id = $1 and listed and status in ('failed', 'cancelled')
"""


class _Row(views.FailedCandidate):
    remains: Remains

    def view(self, title: str) -> views.FailedCandidate:
        fields = asdict(self) | {"cannot_continue": refusal(self.remains), "title": title}
        return convert(fields, views.FailedCandidate)


async def failed_candidates(
    tx: Tx,
    window: Window,
    *,
    kind: str | None = None,
    island: int | None = None,
    state: str | None = None,
    skipped: bool | None = None,
    search: str = "",
) -> views.Page[views.FailedCandidate]:
    filters = f"""
        and ($2::text is null or coalesce(jobs.failure_kind, last.failure_kind) = $2)
        and ($3::integer is null or island = $3) and ($4::text is null or lifecycle = $4)
        and ($5::boolean is null or {SKIPPED} = $5) and {MATCHES.format("$6")}
    """
    rows = await page(tx, _Row, window, _FAILED + filters, kind, island, state, skipped, search)
    named = await titles(tx, (row.id for row in rows.items))
    return views.Page([row.view(named[row.id]) for row in rows.items], rows.next)


async def failed_candidate(tx: Tx, job_id: UUID) -> views.FailedCandidate | None:
    row = await tx.row(_Row, _FAILED + " and id = $2", job_id)
    return row and row.view((await titles(tx, [job_id]))[job_id])


async def count_without_attempt(tx: Tx) -> int:
    """Failed jobs that have left nothing to list."""
    sql = f"""
        select count(*) from jobs where campaign_id = $1 and listed and status = 'failed'
            and not {SKIPPED}
            and not exists (select from attempts where campaign_id = $1 and job_id = jobs.id)
    """
    return int(await tx.value(sql))
