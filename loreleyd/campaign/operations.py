"""What an operator does to the campaign and its jobs. Each runs under the campaign's lock."""

from collections.abc import Sequence
from uuid import UUID

from msgspec import convert
from msgspec.structs import asdict, replace

from loreleyd import views
from loreleyd.campaign import health, verification
from loreleyd.domain.errors import Invalid, NotFound, WrongState
from loreleyd.domain.job import JobKind
from loreleyd.domain.verdict import Criterion
from loreleyd.git.command import Git
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.store import jobs, lifecycle, lookup, reports_failed, reports_jobs
from loreleyd.store.jobs import NewJob
from loreleyd.store.transaction import Tx

STATE_AFTER: dict[views.Action, views.Lifecycle] = {
    "quarantine": "quarantined",
    "restore": "active",
    "discard": "discarded",
}


async def pause(tx: Tx) -> None:
    if not tx.state.paused:
        tx.state.paused = True
        tx.emit("paused")


async def resume(tx: Tx) -> None:
    if tx.state.paused and not tx.state.halt:
        tx.emit("resumed")
    tx.state.paused = False
    await health.resume_spending(tx)


async def resolve_in_repository(settings: Settings, rev: str) -> str | None:
    """What a branch, a tag or any other revision names in the user's own repository."""
    if is_url(settings.campaign.repo):
        return None
    found = await Git.as_user(settings.state_dir).attempt(
        *("-C", settings.campaign.repo, "rev-parse", "--verify", "--quiet", "--end-of-options"),
        rev + "^{commit}",
        timeout=30,
    )
    return found.stdout.decode().strip() if found.ok else None


async def submit(
    tx: Tx, settings: Settings, goal: str, bases: Sequence[str], criteria: Sequence[Criterion]
) -> UUID:
    """`bases` are readings of what the operator typed, tried in order; none means the best."""
    if criteria and settings.judge is None:
        raise Invalid("criteria: they need a [judge] section in the campaign file")
    needed = {name for name in tx.state.objectives if name.startswith("judge.")} - {"judge.total"}
    if criteria and (missing := needed - {f"judge.{criterion.name}" for criterion in criteria}):
        raise Invalid(f"criteria: {min(missing)} is an objective, so they must include it")
    base = await _first_known(tx, bases) if bases else tx.state.leader or tx.state.root
    island = await _require_viable(tx, base)
    new = NewJob(
        kind="manual", base_commit=base, island=island, goal=goal, criteria=tuple(criteria) or None
    )
    return await jobs.add(tx, new)


async def cancel(tx: Tx, job_id: UUID) -> UUID:
    if not await jobs.cancel(tx, job_id):
        job = await jobs.get(tx, job_id)
        raise WrongState(f"job {job_id} has already ended ({job.status})")
    return job_id


async def retry(tx: Tx, job_id: UUID) -> UUID:
    """The same job again, from its base. It is the operator's now, unless it calls no agent."""
    job = await jobs.get(tx, job_id)
    if job.status not in ("failed", "cancelled"):
        raise WrongState(f"job {job_id} is {job.status}; only a failed or cancelled one is retried")
    for other in await jobs.all_open(tx):
        if other.retries == job_id:
            raise WrongState(f"job {other.id} is already retrying job {job_id}")
    for commit in filter(None, (job.base_commit, job.donor_commit)):
        await _require_viable(tx, commit)
    if job.continues:
        await _require_continuable(tx, job.continues)
    same = convert(asdict(job), NewJob)
    kind: JobKind = "merge" if job.kind == "merge" else "manual"
    return await jobs.add(tx, replace(same, kind=kind, from_leader=False, retries=job_id))


async def continue_(tx: Tx, job_id: UUID) -> UUID:
    """A manual job from the same base, with the failed diff applied and its capsule shown."""
    await _require_continuable(tx, job_id)
    job = await jobs.get(tx, job_id)
    new = NewJob(
        kind="manual",
        base_commit=job.base_commit,
        island=job.island,
        goal=job.goal,
        criteria=job.criteria,
        continues=job_id,
    )
    return await jobs.add(tx, new)


async def act_on_failed(tx: Tx, job_id: UUID, action: views.Action) -> views.FailedCandidate:
    failed, state = await _failed(tx, job_id), STATE_AFTER[action]
    if failed.state == state:
        raise WrongState(f"the failed candidate of job {job_id} is already {state}")
    if state != "active":
        for other in await jobs.all_open(tx):
            if other.continues == job_id:
                raise WrongState(f"job {other.id} is continuing it; cancel that job first")
    await lifecycle.set_failed_state(tx, job_id, state)
    tx.emit("failed_candidate_changed", job_id=job_id, state=state)
    return await _failed(tx, job_id)


async def verify(tx: Tx) -> UUID:
    if obstacle := verification.obstacle(tx.state):
        raise WrongState(obstacle)
    return await verification.request(tx)


async def _first_known(tx: Tx, names: Sequence[str]) -> str:
    for name in names:
        try:
            return await lookup.commit(tx, name)
        except NotFound:
            continue
    raise Invalid(f"base: {names[0][:80]!r} is neither the root nor a candidate of this campaign")


async def _require_viable(tx: Tx, commit: str) -> int:
    """Returns its island. A root that fails is not in the ledger, but is a base all the same."""
    standing = await lifecycle.standing(tx, commit)
    if standing and standing.lifecycle != "active":
        raise WrongState(f"no job may build on {commit[:12]}, which is {standing.lifecycle}")
    return standing.island if standing else 0


async def _failed(tx: Tx, job_id: UUID) -> views.FailedCandidate:
    failed = await reports_failed.failed_candidate(tx, job_id)
    if failed is None:
        job = await reports_jobs.job(tx, job_id)
        why = "made no attempt" if job.status == "failed" else f"is {job.status}"
        raise WrongState(f"job {job_id} left no failed candidate: it {why}")
    return failed


async def _require_continuable(tx: Tx, job_id: UUID) -> None:
    if reason := (await _failed(tx, job_id)).cannot_continue:
        raise WrongState(f"job {job_id} cannot be continued: {reason}")
