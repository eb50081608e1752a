"""What each job is called, in every view, report and proposal."""

from collections.abc import Iterable
from uuid import UUID

from loreleyd.domain.value import Value
from loreleyd.store.attempts import last_change
from loreleyd.store.transaction import Tx
from loreleyd.text.commit_message import subject_and_reasons, subject_of
from loreleyd.text.words import first_line

_REPORT = "document #>> '{draft,report}'"


class _Texts(Value):
    """Of the job itself or, for a merge, of the job whose change it carries."""

    id: UUID
    has_passed: bool
    is_submitted: bool
    goal: str | None
    report: str
    plan: str


async def titles(tx: Tx, job_ids: Iterable[UUID | None]) -> dict[UUID, str]:
    """A change that passed has its commit's subject. Until then a submitted job has its goal."""
    found = await tx.rows(
        _Texts,
        f"""
        select jobs.id, author.result_commit is not null as has_passed,
            author.kind = 'manual' as is_submitted, author.goal,
            left(coalesce(
                (select report from cards where campaign_id = $1 and commit = author.result_commit),
                (select {_REPORT} {last_change("author.id")}),
                (select {_REPORT} {last_change("author.continues")}),
                ''
            ), 4000) as report,
            left(coalesce(author.plan, ''), 4000) as plan
        from jobs join jobs as author on author.campaign_id = $1 and author.id = coalesce((
            select job_id from candidates where campaign_id = $1 and commit = jobs.donor_commit
        ), jobs.id)
        where jobs.campaign_id = $1 and jobs.id = any($2)
        """,
        list(set(filter(None, job_ids))),
    )
    return {each.id: _title(each, tx.state.goal) for each in found}


def _title(texts: _Texts, campaign_goal: str) -> str:
    if texts.has_passed:
        return subject_of(texts.report, texts.plan, texts.goal or campaign_goal)
    if texts.is_submitted and texts.goal:
        return first_line(texts.goal)
    return subject_and_reasons(texts.report)[0] or subject_and_reasons(texts.plan)[0]
