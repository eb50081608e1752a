"""The jobs that an operator submits, cancels, retries, continues and has evaluated."""

from collections.abc import Sequence
from uuid import UUID

from loreleyd import views
from loreleyd.campaign import names, queue
from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.errors import Invalid, NotFound, WrongState
from loreleyd.domain.job import Job
from loreleyd.domain.objectives import is_judged
from loreleyd.domain.verdict import Criterion
from loreleyd.settings.root import Settings
from loreleyd.store import calls, candidates, jobs
from loreleyd.store.read_models.failed import failed_candidate
from loreleyd.store.transaction import Tx


async def submit(
    tx: Tx, settings: Settings, goal: str, bases: Sequence[str], criteria: Sequence[Criterion]
) -> UUID:
    """`bases` are readings of what the operator typed, tried in order; none means the best."""
    if criteria and settings.judge is None:
        raise Invalid("criteria: they need a [judge] section in the campaign file")
    needed = set(filter(is_judged, tx.state.objectives.directions)) - {"judge.total"}
    if criteria and (missing := needed - {f"judge.{criterion.name}" for criterion in criteria}):
        raise Invalid(f"criteria: {min(missing)} is an objective, so they must include it")
    base = await _first_known(tx, bases) if bases else tx.state.leader or tx.state.root
    island = await _require_viable(tx, base)
    job = Job(
        kind="manual", base_commit=base, island=island, goal=goal, criteria=tuple(criteria) or None
    )
    return (await queue.add(tx, job)).id


async def cancel(tx: Tx, job_id: UUID) -> UUID:
    """A merge that is cancelled here is not sampled again."""
    job = await jobs.get(tx, job_id)
    if job.status not in ("queued", "running"):
        raise WrongState(f"job {job_id} has already ended ({job.status})")
    return await queue.cancel(tx, job, withdrawn=True)


async def retry(tx: Tx, job_id: UUID) -> UUID:
    """The same job again, from its base. It is the operator's now, unless it calls no agent."""
    job = await jobs.get(tx, job_id)
    if job.status not in ("failed", "cancelled"):
        raise WrongState(f"job {job_id} {_stands(job)}; only a failed or cancelled one is retried")
    for other in await jobs.all_open(tx):
        if other.retries == job_id:
            raise WrongState(f"job {other.id} is already retrying job {job_id}")
    for commit in job.sources:
        await _require_viable(tx, commit)
    if job.continues:
        await _require_continuable(tx, job.continues)
    again = Job(
        kind="merge" if job.kind == "merge" else "manual",
        base_commit=job.base_commit,
        donor_commit=job.donor_commit,
        island=job.island,
        inspirations=job.inspirations,
        goal=job.goal,
        criteria=job.criteria,
        continues=job.continues,
        retries=job_id,
        only_evaluates=job.only_evaluates and job.continues is not None,
    )
    return (await queue.add(tx, again)).id


async def evaluate(tx: Tx, job_id: UUID) -> UUID:
    """A job that takes the failed diff as it is, and calls no coding agent."""
    if (await jobs.get(tx, job_id)).kind == "merge":
        return await retry(tx, job_id)
    return await continue_(tx, job_id, only_evaluates=True)


async def continue_(tx: Tx, job_id: UUID, *, only_evaluates: bool = False) -> UUID:
    """A manual job from the same base, with the failed diff applied and its capsule shown."""
    await _require_continuable(tx, job_id)
    job = await jobs.get(tx, job_id)
    sequel = Job(
        kind="manual",
        base_commit=job.base_commit,
        island=job.island,
        goal=job.goal,
        criteria=job.criteria,
        continues=job_id,
        only_evaluates=only_evaluates,
    )
    return (await queue.add(tx, sequel)).id


async def set_failed_state(tx: Tx, job_id: UUID, state: Lifecycle) -> views.FailedCandidate:
    if (await _failed(tx, job_id)).state == state:
        raise WrongState(f"the failed candidate of job {job_id} is already {state}")
    if state != "active":
        for other in await jobs.all_open(tx):
            if other.continues == job_id:
                raise WrongState(f"job {other.id} is continuing it; cancel that job first")
    await jobs.set_lifecycle(tx, job_id, state)
    tx.emit("failed_candidate_changed", job_id=job_id, state=state)
    return await _failed(tx, job_id)


async def _first_known(tx: Tx, readings: Sequence[str]) -> str:
    for name in readings:
        try:
            return await names.commit(tx, name)
        except NotFound:
            continue
    raise Invalid(
        f"base: {readings[0][:80]!r} is neither the root nor a candidate of this campaign"
    )


async def _require_viable(tx: Tx, commit: str) -> int:
    """Returns its island. A root that fails is not in the ledger, but is a base all the same."""
    base = await candidates.get(tx, commit)
    if base and not base.is_active:
        raise WrongState(f"no job may build on {commit[:12]}, which is {base.lifecycle}")
    return base.island if base else 0


async def _failed(tx: Tx, job_id: UUID) -> views.FailedCandidate:
    failed = await failed_candidate(tx, job_id)
    if failed is None:
        job = await jobs.get(tx, job_id)
        why = "made no attempt" if job.status == "failed" else _stands(job)
        if any(call.job_id == job_id for call in await calls.all_open(tx)) and not job.is_open:
            why += ", and the daemon that made its last call has yet to hand in the edit"
        elif job.status == "cancelled":
            why += ", and made no attempt"
        elif job.is_open and await jobs.draft_of(tx, job_id):
            why += "; cancel it first, which keeps its edit"
        raise WrongState(f"job {job_id} left no failed candidate: it {why}")
    return failed


async def _require_continuable(tx: Tx, job_id: UUID) -> None:
    if reason := (await _failed(tx, job_id)).cannot_continue:
        raise WrongState(f"job {job_id} cannot be continued: {reason}")


def _stands(job: Job) -> str:
    return "has succeeded" if job.status == "succeeded" else f"is {job.status}"
