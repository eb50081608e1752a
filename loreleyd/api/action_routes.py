"""The routes that change something. Each is one transaction, so a refusal changes nothing."""

from collections.abc import Awaitable, Callable
from uuid import UUID

import structlog
from msgspec.structs import replace

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.requests import Reach, Submission
from loreleyd.api.routing import Routes
from loreleyd.api.status import current_status
from loreleyd.campaign import branches, manual_jobs, names, pausing, quarantine
from loreleyd.campaign.measuring import verification
from loreleyd.domain.errors import CampaignError, WrongState
from loreleyd.store.read_models import jobs as job_views
from loreleyd.store.read_models import (
    overview,
)
from loreleyd.store.transaction import Tx

log = structlog.get_logger()
routes = Routes()

_STATE_AFTER: dict[views.Action, views.Lifecycle] = {
    "quarantine": "quarantined",
    "restore": "active",
    "discard": "discarded",
}
_JOB_ACTIONS: dict[str, Callable[[Tx, UUID], Awaitable[UUID]]] = {
    "cancel": manual_jobs.cancel,
    "retry": manual_jobs.retry,
    "continue": manual_jobs.continue_,
    "evaluate": manual_jobs.evaluate,
}


@routes.post("/pause")
async def pause(api: Api) -> views.Status:
    """No job starts on any host until `resume`; running ones finish."""
    await api.write(pausing.pause)
    return await current_status(api)


@routes.post("/resume")
async def resume(api: Api) -> views.Status:
    """Lifts a pause, and lets a campaign that stopped spending try again."""
    await api.write(pausing.resume)
    return await current_status(api)


@routes.post("/drain")
async def drain(api: Api) -> views.Status:
    """This daemon finishes its running jobs, however long they take, and exits."""
    if api.controls is None:
        raise WrongState("no daemon is running, so there is nothing to drain")
    status = await current_status(api)  # first, since an idle daemon exits at once
    api.controls.drain()
    return replace(status, state="draining")


@routes.post("/jobs", status=201)
async def submit(api: Api, body: Submission) -> views.Job:
    """Queues a manual job. It runs ahead of sampled ones, but never past a spending cap."""
    settings = api.campaign.settings
    criteria = [criterion.as_value() for criterion in body.criteria or ()]
    bases = []
    if body.base:
        bases = [body.base, await names.in_repository(settings, body.base)]

    async def work(tx: Tx) -> views.Job:
        job_id = await manual_jobs.submit(tx, settings, body.goal, [*filter(None, bases)], criteria)
        return await job_views.job(tx, job_id, await api.waiting(tx))

    return await api.write(work)


async def _act_on_job(api: Api, prefix: str, action: str) -> views.Job:
    async def work(tx: Tx) -> views.Job:
        job_id = await _JOB_ACTIONS[action](tx, await names.job_id(tx, prefix))
        return await job_views.job(tx, job_id, await api.waiting(tx))

    return await api.write(work)


@routes.post("/jobs/{id}/cancel")
async def cancel_job(api: Api, id: str) -> views.Job:
    """Ends a queued or running job, and its processes, on whatever host."""
    return await _act_on_job(api, id, "cancel")


@routes.post("/jobs/{id}/retry", status=201)
async def retry_job(api: Api, id: str) -> views.Job:
    """Queues a failed or cancelled job again, from its base. Answers with the new job."""
    return await _act_on_job(api, id, "retry")


@routes.post("/jobs/{id}/continue", status=201)
async def continue_job(api: Api, id: str) -> views.Job:
    """Queues a job that starts with a failed job's last diff applied. Answers with the new job."""
    return await _act_on_job(api, id, "continue")


@routes.post("/jobs/{id}/evaluate", status=201)
async def evaluate_job(api: Api, id: str) -> views.Job:
    """Queues a job that evaluates a failed or cancelled job's last diff, with no coding agent."""
    return await _act_on_job(api, id, "evaluate")


@routes.post("/failed-candidates/{id}/{action}")
async def act_on_failed(api: Api, id: str, action: views.Action) -> views.FailedCandidate:
    """One that is quarantined or discarded cannot be continued."""

    async def work(tx: Tx) -> views.FailedCandidate:
        return await manual_jobs.set_failed_state(
            tx, await names.job_id(tx, id), _STATE_AFTER[action]
        )

    return await api.write(work)


@routes.post("/candidates/{hash}/{action}")
async def act_on_candidate(api: Api, hash: str, action: views.Action, body: Reach) -> views.Change:
    """Takes a commit out of the archive and out of `best`, or puts it back.

    It answers once the branches show that. If they cannot be moved it fails, but the change stands.
    """

    async def work(tx: Tx) -> views.Change:
        commit = await names.commit(tx, hash)
        if action == "restore":
            return await quarantine.restore(tx, api.campaign, commit)
        return await quarantine.take_out(
            tx, api.campaign, commit, _STATE_AFTER[action], descendants=body.descendants
        )

    change = await api.write(work)
    for branch, why in (await branches.push_for_command(api.campaign)).items():
        if not branch.startswith(f"loreleyd/{api.campaign.settings.campaign.name}/job/"):
            raise CampaignError(
                f"{change.commits[0][:12]} is now {change.state}, but {branch} does not show"
                f" that yet: {why}. A daemon, or the next command, tries again"
            )
    return change


@routes.post("/push")
async def push(api: Api) -> views.Pushed:
    """Pushes at once whatever the remote's branches lack."""
    return views.Pushed(await branches.push_for_command(api.campaign))


@routes.post("/verify", status=202)
async def verify(api: Api) -> views.VerificationRequest:
    """Queues a verification of the finalists, or answers with the one that is under way."""

    async def work(tx: Tx) -> views.VerificationRequest:
        job = await verification.request(tx)
        request = await overview.verification_request(tx, job.id)
        assert request is not None
        return request

    return await api.write(work)


@routes.post("/repair/schedule-one")
async def schedule_repair(api: Api) -> views.Disabled:
    """Deprecated: schedules nothing. Continue a failed job instead."""
    message = "repair scheduling is deprecated and disabled; use POST /api/v1/jobs/{id}/continue"
    log.warning(message)
    return views.Disabled(scheduled=False, disabled=True, deprecated=True, message=message)
