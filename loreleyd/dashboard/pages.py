"""What each view of the dashboard reads. A view's template has its name."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import urlencode
from uuid import UUID

import msgspec
from pydantic import Field, ValidationError

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.requests import Cursor
from loreleyd.api.status import current_status
from loreleyd.campaign import names, quarantine
from loreleyd.dashboard.changes import Line, line_to_result
from loreleyd.dashboard.render import notice, render_data
from loreleyd.domain.errors import CampaignError, Invalid, NotFound
from loreleyd.domain.proposal import Proposal
from loreleyd.domain.value import Value
from loreleyd.rules.measuring import verifying
from loreleyd.rules.search.model import Projection
from loreleyd.settings.base import Section
from loreleyd.settings.load import explain
from loreleyd.store import archive, hints, proposals
from loreleyd.store import candidates as ledger
from loreleyd.store.read_models import candidates as candidate_views
from loreleyd.store.read_models import epochs, progress
from loreleyd.store.read_models import failed as failed_views
from loreleyd.store.read_models import jobs as job_views
from loreleyd.store.read_models.paging import Window
from loreleyd.store.read_models.titles import titles
from loreleyd.store.transaction import Tx

T = TypeVar("T")

ROWS = 50
RECENT_JOBS = 6
GRAPH_ROWS = 100
MOST_ENTRIES = 10_000
MOST_CHANGES = 500
MOST_EPOCHS = 10


class Query(Section):
    id: str = ""
    before: Cursor | None = None
    mode: views.LineageMode = "viable"
    status: views.JobStatus | Literal["skipped"] | None = None
    q: str = Field("", max_length=200, pattern=r"^[^\x00]*$")

    def link(self, view: str, **changes: str | None) -> str:
        given = self.model_dump(exclude_defaults=True) | changes
        return f"{view}?{urlencode({k: v for k, v in given.items() if v})}".removesuffix("?")


class Asked(NamedTuple):
    query: Query
    status: views.Status
    waiting: job_views.Waiting


class Jobs(Value):
    jobs: views.Page[views.Job]
    newer: str | None  # the cursor of the page before, unless that is the first


class Overview(Value):
    jobs: views.Page[views.Job]
    results: list[progress.Result]
    failures: list[progress.Failures]
    epochs: list[epochs.EpochRow]
    hints: list[views.Hint]
    paused: bool  # or halted, which the state of a stopped campaign does not tell
    can_verify: bool


class Changes(Value):
    line: Line
    proposal: Proposal | None


class Archive(Value):
    entries: list[views.ArchiveEntry]
    side: int | None  # None until a projection is fitted
    jobs: dict[str, progress.Step]  # by commit
    competitors: list[progress.Competitor]


class Lineage(Value):
    nodes: views.Page[views.Node]
    above: list[views.Node]  # those of the newer pages, whose lines lead into this one
    newer: str | None
    trunk: list[str]  # from the best to the root
    titles: dict[UUID, str]


class Job(Value):
    job: views.JobDetail
    candidate: views.CandidateDetail | None
    reach: quarantine.Reach | None
    failed: views.FailedCandidate | None
    sources: dict[str, UUID]  # the jobs that made its base and its donor
    related: dict[UUID, views.Job]  # those that it continues or retries, and the other way round


class Failed(Value):
    failed: views.Page[views.FailedCandidate]
    newer: str | None
    sequels: dict[UUID, views.Job]
    unlisted: int


async def page(api: Api, view: str, parameters: dict[str, str]) -> tuple[str, int]:
    """The page, and its HTTP status."""
    try:
        query = Query.model_validate(parameters)
        status = await current_status(api)

        async def read(tx: Tx) -> Value:
            return await _READERS[view](tx, Asked(query, status, await api.waiting(tx)))

        data = await api.read(read)
    except ValidationError as error:
        return notice("That is not a page", explain(error, Query)), 400
    except (NotFound, Invalid) as error:
        return notice("Not found", str(error)), 404
    except CampaignError as error:
        return notice("The campaign cannot be read", str(error), follow="retry"), 503
    # With no daemon there are no events: `ui` tells the page when one starts.
    follow = f"../api/v1/events?after={status.last_event}" if api.controls else "wait"
    more = {"view": view, "query": query, "follow": follow, "daemon": api.controls is not None}
    return await render_data(api, f"{view}.html", status, data, **more), 200


async def _paged(
    query: Query, rows: int, fetch: Callable[[Window], Awaitable[views.Page[T]]]
) -> tuple[views.Page[T], str | None]:
    """Newest first, with the cursor that leads one page back."""
    before = int(query.before) if query.before else None
    found = await fetch(Window(rows, before, descending=True))
    last_of_newer = before and (await fetch(Window(rows, before - 1))).next
    return found, str(int(last_of_newer) + 1) if last_of_newer else None


async def _overview(tx: Tx, asked: Asked) -> Overview:
    health = tx.state.health
    return Overview(
        await job_views.jobs(tx, Window(RECENT_JOBS, descending=True), asked.waiting),
        await progress.results(tx),
        await progress.failures(tx),
        await epochs.latest(tx, MOST_EPOCHS) if tx.state.epoch.number > 1 else [],
        await hints.all_given(tx),
        paused=health.paused or health.halt is not None,
        can_verify=asked.status.result is not None and not verifying.obstacle(tx.state),
    )


async def _changes(tx: Tx, asked: Asked) -> Changes:
    line = await line_to_result(tx, asked.status, MOST_CHANGES)
    return Changes(line, next(iter(await proposals.latest(tx, 1)), None))


async def _jobs(tx: Tx, asked: Asked) -> Jobs:
    status, search = asked.query.status, asked.query.q.strip()
    filters = {"failed": ("failed", False), "skipped": ("failed", True)}
    stored, skipped = filters.get(status or "", (status, None))

    async def fetch(window: Window) -> views.Page[views.Job]:
        return await job_views.jobs(
            tx, window, asked.waiting, status=stored, skipped=skipped, search=search
        )

    return Jobs(*await _paged(asked.query, ROWS, fetch))


async def _archive(tx: Tx, _: Asked) -> Archive:
    entries = (await candidate_views.archive(tx, Window(MOST_ENTRIES), island=None)).items
    stored = await archive.projection(tx)
    side = msgspec.msgpack.decode(stored, type=Projection).side if stored else None
    steps = await progress.steps(tx, (entry.commit for entry in entries))
    competitors = await progress.competitors(tx) if len(tx.state.objectives.all) > 1 else []
    return Archive(entries, side, {step.commit: step for step in steps}, competitors)


async def _lineage(tx: Tx, asked: Asked) -> Lineage:
    query, above = asked.query, []
    fetch = partial(candidate_views.lineage, tx, mode=query.mode)
    nodes, newer = await _paged(query, GRAPH_ROWS, fetch)
    if query.before:
        above = (await fetch(Window(MOST_ENTRIES, int(query.before) - 1))).items[::-1]
    trunk = (await ledger.lineage(tx)).ancestry(tx.state.leader) if tx.state.leader else []
    named = await titles(tx, (node.job_id for node in nodes.items))
    return Lineage(nodes, above, newer, trunk, named)


async def _job(tx: Tx, asked: Asked) -> Job:
    job = await job_views.story(tx, await names.job_id(tx, asked.query.id), asked.waiting)
    sources = await progress.steps(tx, filter(None, [job.base_commit, job.donor_commit]))
    related = filter(None, [job.continues, job.retries, *job.continued_by, *job.retried_by])
    commit = job.result_commit
    return Job(
        job,
        candidate=await candidate_views.candidate(tx, commit) if commit else None,
        reach=await quarantine.reach_of(tx, commit) if commit else None,
        failed=await failed_views.failed_candidate(tx, job.id),
        sources={step.commit: step.job_id for step in sources},
        related=await job_views.several(tx, related, asked.waiting),
    )


async def _failed(tx: Tx, asked: Asked) -> Failed:
    fetch = partial(failed_views.failed_candidates, tx, skipped=False, search=asked.query.q.strip())
    failed, newer = await _paged(asked.query, ROWS, fetch)
    later = (job_id for each in failed.items for job_id in each.continued_by)
    sequels = await job_views.several(tx, later, asked.waiting)
    return Failed(failed, newer, sequels, await failed_views.count_without_attempt(tx))


_READERS: dict[str, Callable[[Tx, Asked], Awaitable[Value]]] = {
    "overview": _overview,
    "changes": _changes,
    "archive": _archive,
    "lineage": _lineage,
    "jobs": _jobs,
    "job": _job,
    "failed": _failed,
}
