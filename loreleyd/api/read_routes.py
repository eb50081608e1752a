"""The routes that only look."""

import os
import re
from importlib.metadata import version
from urllib.parse import quote
from uuid import UUID

import anyio
from aiohttp import web

from loreleyd import views
from loreleyd.api import requests
from loreleyd.api.context import Api
from loreleyd.api.routing import Routes
from loreleyd.api.status import current_status
from loreleyd.campaign import names
from loreleyd.domain.errors import NotFound, WrongState
from loreleyd.store.read_models import candidates as candidate_views
from loreleyd.store.read_models import failed as failed_views
from loreleyd.store.read_models import jobs as job_views
from loreleyd.store.read_models import (
    overview,
)
from loreleyd.store.transaction import Tx

routes = Routes()

PING_SECONDS = 5
DIFF_LIMIT = 64 * 1024 * 1024
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)


@routes.get("/health")
async def health(api: Api) -> views.Health:
    """503 unless the database, the supervisor and the Scheduler all answer."""
    await api.read(lambda tx: anyio.sleep(0))
    if api.controls:
        with anyio.move_on_after(PING_SECONDS) as waiting:
            await api.controls.ping()
        if waiting.cancelled_caught:
            raise web.HTTPServiceUnavailable(text="the Scheduler does not answer")
    return views.Health(api.controls is not None, os.getpid(), version("loreleyd"))


@routes.get("/status")
async def status(api: Api) -> views.Status:
    """The campaign at a glance. While the database is away: the last status, with that outage."""
    return await current_status(api)


@routes.get("/jobs")
async def list_jobs(api: Api, query: requests.JobsQuery) -> views.Page[views.Job]:
    """Baselines and re-measurements are not listed."""

    async def read(tx: Tx) -> views.Page[views.Job]:
        waiting = await api.waiting(tx)
        return await job_views.jobs(
            tx, query.window, waiting, status=query.status, kind=query.kind, island=query.island
        )

    return await api.read(read)


@routes.get("/jobs/{id}")
async def show_job(api: Api, id: str) -> views.JobDetail:
    """A job's whole story. `id` may be a unique prefix."""

    async def read(tx: Tx) -> views.JobDetail:
        return await job_views.story(tx, await names.job_id(tx, id), await api.waiting(tx))

    return await api.read(read)


@routes.get("/jobs/{id}/logs")
async def job_logs(api: Api, id: str, query: requests.LogsQuery) -> views.Logs:
    """What its agents have said since `cursor`. Ask again until `next` is null."""
    job_id = await _job(api, id)
    return await api.read(lambda tx: job_views.logs(tx, job_id, int(query.cursor)))


@routes.get("/jobs/{id}/artifacts/{key}", media="*/*")
async def job_artifact(api: Api, id: str, key: str, query: requests.ArtifactQuery) -> web.Response:
    """An artifact's content, as a download. Hidden artifacts are never served."""
    job_id = await _job(api, id)
    found = await api.read(lambda tx: job_views.artifact(tx, job_id, key, query.attempt))
    if found is None:
        raise NotFound(f"job {job_id} has no artifact {key[:80]!r}")
    if found.content is None:
        raise NotFound(f"artifact {key!r} has no content, or is past its retention")
    media = _MEDIA_TYPE.match(found.mime_type)
    return web.Response(
        body=api.secrets.content(found.content),
        content_type=media[0] if media else "application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(key, safe='')}"},
    )


@routes.get("/failed-candidates")
async def list_failed(api: Api, query: requests.FailedQuery) -> views.Page[views.FailedCandidate]:
    """The last attempts of failed jobs."""
    return await api.read(
        lambda tx: failed_views.failed_candidates(
            tx, query.window, kind=query.kind, island=query.island, state=query.state
        )
    )


@routes.get("/candidates")
async def list_candidates(api: Api, query: requests.CandidatesQuery) -> views.Page[views.Candidate]:
    """The commits that passed, with the root if it did."""
    return await api.read(
        lambda tx: candidate_views.candidates(
            tx, query.window, state=query.state, island=query.island
        )
    )


@routes.get("/candidates/{hash}")
async def show_candidate(api: Api, hash: str) -> views.CandidateDetail:
    """`hash` may be a unique prefix, `best` or `root`."""

    async def read(tx: Tx) -> views.CandidateDetail | None:
        return await candidate_views.candidate(tx, await names.commit(tx, hash))

    found = await api.read(read)
    if found is None:
        raise NotFound("the root has not passed, so it is no candidate")
    return found


@routes.get("/candidates/{hash}/diff", media="text/x-diff")
async def candidate_diff(api: Api, hash: str, query: requests.DiffQuery) -> web.Response:
    """A patch that `git apply` takes."""
    candidate = await show_candidate(api, hash)
    if query.against == "parent":
        base = candidate.parent or candidate.commit
    else:
        base = await api.read(lambda tx: names.commit(tx, query.against))
    for commit in (base, candidate.commit):
        await api.campaign.restore(commit)
    diff = await api.campaign.repository.diff(base, candidate.commit, limit=DIFF_LIMIT)
    if not diff.complete:
        raise WrongState("the diff is larger than 64 MiB; use git on the candidate's branch")
    return web.Response(body=api.secrets.content(diff.patch), content_type="text/x-diff")


@routes.get("/archive")
async def list_archive(api: Api, query: requests.IslandQuery) -> views.Page[views.ArchiveEntry]:
    """The candidates that new jobs may start from."""
    return await api.read(lambda tx: candidate_views.archive(tx, query.window, island=query.island))


@routes.get("/lineage")
async def lineage(api: Api, query: requests.LineageQuery) -> views.Page[views.Node]:
    """`viable`: candidates and their parents. `provenance`: every attempt, and its sources."""
    return await api.read(lambda tx: candidate_views.lineage(tx, query.window, query.mode))


@routes.get("/usage")
async def usage(api: Api, query: requests.UsageQuery) -> views.Page[views.UsageRow]:
    """Tokens, cost and time of the calls that have ended."""
    return await api.read(lambda tx: job_views.usage(tx, query.window, query.by))


@routes.get("/verify/{id}")
async def show_verification(api: Api, id: str) -> views.VerificationRequest:
    """How far a requested verification is."""
    try:
        job_id = UUID(id)
    except ValueError:
        found = None
    else:
        found = await api.read(lambda tx: overview.verification_request(tx, job_id))
    if found is None:
        raise NotFound(f"there is no verification {id[:80]!r}")
    return found


async def _job(api: Api, prefix: str) -> UUID:
    return await api.read(lambda tx: names.job_id(tx, prefix))
