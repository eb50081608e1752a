"""What each view of the dashboard reads. A view's template has its name."""

from collections.abc import Awaitable, Callable
from uuid import UUID

import msgspec
from pydantic import ValidationError

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.requests import Cursor
from loreleyd.api.status import current_status
from loreleyd.campaign import names
from loreleyd.dashboard.render import notice, render_data
from loreleyd.domain.errors import CampaignError, Invalid, NotFound
from loreleyd.domain.value import Value
from loreleyd.rules.search.model import Projection
from loreleyd.settings.base import Section
from loreleyd.settings.load import explain
from loreleyd.store import archive
from loreleyd.store import candidates as ledger
from loreleyd.store.read_models import candidates as candidate_views
from loreleyd.store.read_models import failed as failed_views
from loreleyd.store.read_models import jobs as job_views
from loreleyd.store.read_models import (
    progress,
)
from loreleyd.store.read_models.paging import Window
from loreleyd.store.transaction import Tx

ROWS = 50
RECENT_JOBS = 6
GRAPH_ROWS = 100
MOST_ENTRIES = 10_000


class Query(Section):
    id: str = ""
    before: Cursor | None = None
    mode: views.LineageMode = "viable"
    status: views.JobStatus | None = None

    def window(self, rows: int) -> Window:
        return Window(rows, int(self.before) if self.before else None, descending=True)


class Jobs(Value):
    jobs: views.Page[views.Job]


class Overview(Jobs):
    results: list[progress.Result]
    failures: list[progress.Failures]
    paused: bool  # which the state of a stopped campaign does not tell


class Archive(Value):
    entries: list[views.ArchiveEntry]
    side: int | None  # None until a projection is fitted
    jobs: dict[str, progress.Step]  # by commit


class Lineage(Value):
    nodes: views.Page[views.Node]
    trunk: list[str]  # from the best to the root
    titles: dict[UUID, str]


class Job(Value):
    job: views.JobDetail
    title: str
    candidate: views.CandidateDetail | None
    failed: views.FailedCandidate | None
    sources: dict[str, UUID]  # the jobs that made its base and its donor


class Failed(Value):
    failed: views.Page[views.FailedCandidate]


async def page(api: Api, view: str, parameters: dict[str, str]) -> tuple[str, int]:
    """The page, and its HTTP status."""
    try:
        query = Query.model_validate(parameters)
        status = await current_status(api)
        data = await api.read(lambda tx: _READERS[view](tx, query))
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


async def _jobs(tx: Tx, query: Query, rows: int = ROWS) -> Jobs:
    window = query.window(rows)
    jobs = await job_views.jobs(tx, window, status=query.status, kind=None, island=None)
    return Jobs(jobs)


async def _overview(tx: Tx, _: Query) -> Overview:
    recent = await _jobs(tx, Query(), RECENT_JOBS)
    results, failures = await progress.results(tx), await progress.failures(tx)
    return Overview(recent.jobs, results, failures, tx.state.health.paused)


async def _archive(tx: Tx, _: Query) -> Archive:
    entries = (await candidate_views.archive(tx, Window(MOST_ENTRIES), island=None)).items
    stored = await archive.projection(tx)
    side = msgspec.msgpack.decode(stored, type=Projection).side if stored else None
    steps = await progress.steps(tx, (entry.commit for entry in entries))
    return Archive(entries, side, {step.commit: step for step in steps})


async def _lineage(tx: Tx, query: Query) -> Lineage:
    nodes = await candidate_views.lineage(tx, query.window(GRAPH_ROWS), query.mode)
    trunk = (await ledger.lineage(tx)).ancestry(tx.state.leader) if tx.state.leader else []
    titles = await progress.titles(tx, (node.job_id for node in nodes.items))
    return Lineage(nodes, trunk, titles)


async def _job(tx: Tx, query: Query) -> Job:
    job = await job_views.story(tx, await names.job_id(tx, query.id))
    sources = await progress.steps(tx, filter(None, [job.base_commit, job.donor_commit]))
    commit = job.result_commit
    return Job(
        job,
        title=job.title,
        candidate=await candidate_views.candidate(tx, commit) if commit else None,
        failed=await failed_views.failed_candidate(tx, job.id),
        sources={step.commit: step.job_id for step in sources},
    )


async def _failed(tx: Tx, query: Query) -> Failed:
    window = query.window(ROWS)
    return Failed(
        await failed_views.failed_candidates(tx, window, kind=None, island=None, state=None)
    )


_READERS: dict[str, Callable[[Tx, Query], Awaitable[Value]]] = {
    "overview": _overview,
    "archive": _archive,
    "lineage": _lineage,
    "jobs": _jobs,
    "job": _job,
    "failed": _failed,
}
