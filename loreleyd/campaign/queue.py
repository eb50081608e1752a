"""A job's way through the queue, with the event for each step. Writes the campaign's counters."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from loreleyd.campaign import health
from loreleyd.domain.attempt import Attempt, AttemptRecord, Progress
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import SKIPPED_MERGE, Failure, Job, Lease
from loreleyd.store import attempts, comparisons, jobs
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx


async def add(tx: Tx, job: Job) -> Job:
    job, counters = replace(job, needs_agent=job.calls_agent), tx.state.counters
    tx.update(
        counters=replace(
            counters,
            jobs=counters.jobs + 1,
            agent_jobs=counters.agent_jobs + job.calls_agent,
            merge_jobs=counters.merge_jobs + (job.kind == "merge"),
        )
    )
    health.set_idle(tx, None)
    await jobs.add(tx, job, tx.state.counters.jobs)
    if job.makes_commit:
        tx.emit("job_queued", job_id=job.id, kind=job.kind, base_commit=job.base_commit)
    else:
        tx.emit("measurement_queued", purpose=job.kind)
    return job


async def start(
    tx: Tx, job: Job, host: Host, worker: int, agent: str | None = None
) -> tuple[Lease, Progress]:
    lease = Lease(job.id, uuid4())
    progress = await jobs.start(tx, lease, host.id, worker, agent)
    health.set_idle(tx, None)
    if job.makes_commit:
        tx.emit("job_started", job_id=job.id, kind=job.kind, worker=worker)
    else:
        tx.emit("measurement_started", purpose=job.kind, worker=worker)
    return lease, progress


async def add_comparison(tx: Tx, comparison: Comparison) -> None:
    """Puts it in line for its rounds."""
    await comparisons.save(tx, comparison)
    health.set_idle(tx, None)
    tx.signal("rounds")


async def start_round(tx: Tx, job: Job, host: Host, worker: int) -> Lease:
    """Rounds are many and brief, so they have no number and no events, and leave no row."""
    lease = Lease(job.id, uuid4())
    await jobs.add(tx, job, None)
    await jobs.start(tx, lease, host.id, worker, None)
    return lease


async def end_round(tx: Tx, job: Job) -> None:
    await jobs.delete(tx, job.id)
    tx.signal("rounds")


async def requeue(
    tx: Tx, job: Job, reason: str, *, interrupted: bool = False, needs_agent: bool = False
) -> None:
    if job.kind == "compare":
        tx.signal("changed")  # it may have been all that kept the campaign from winding up
        return await end_round(tx, job)
    await jobs.requeue(tx, job.id, interrupted=interrupted, needs_agent=needs_agent)
    return tx.emit("job_requeued", job_id=job.id, kind=job.kind, reason=reason)


async def finish(
    tx: Tx, job: Job, *, commit: str | None = None, failure: Failure | None = None
) -> None:
    if failure:
        await keep_draft(tx, job.id, failure.summary)
    await jobs.finish(tx, job.id, commit, failure)
    if job.kind == "merge" and failure and failure.reason in SKIPPED_MERGE:
        counters = tx.state.counters
        tx.update(counters=replace(counters, merge_jobs=counters.merge_jobs - 1))
    _announce_end(
        tx,
        job,
        status="failed" if failure else "succeeded",
        commit=commit,
        failure_reason=failure and failure.reason,
        summary=failure and failure.summary[:300],
    )


async def cancel(tx: Tx, job: Job, *, withdrawn: bool = False) -> UUID:
    """Its worker, on whatever host, hears of it at once."""
    tx.signal("revoked")
    if job.kind == "compare":
        await end_round(tx, job)
    else:
        await keep_draft(tx, job.id, "the job was cancelled")
        await jobs.cancel(tx, job.id, withdrawn=withdrawn)
        _announce_end(tx, job, status="cancelled")
    return job.id


async def keep_draft(tx: Tx, job_id: UUID, why: str) -> None:
    """A job that ends with a draft unchecked keeps it as an attempt, which can be continued."""
    edit = await jobs.draft_of(tx, job_id)
    if edit is None:
        return
    earlier = await attempts.of_job(tx, job_id)
    is_checked = earlier and earlier[-1].draft.commit == edit.draft.commit
    if not is_checked and (edit.has_change or not edit.patch_complete):
        evaluation = Evaluation(
            outcome="inconclusive",
            summary=f"It was kept without an evaluation. {why[:1].upper()}{why[1:]}",
            capsule=earlier[-1].evaluation.capsule if earlier else None,  # what it was to mend
        )
        attempt = Attempt(
            number=len(earlier) + 1,
            draft=edit.draft,
            evaluation=evaluation,
            decision="the job ended",
        )
        record = AttemptRecord(
            attempt=attempt, patch=edit.patch, patch_complete=edit.patch_complete
        )
        await attempts.add(tx, job_id, record)
    await jobs.drop_draft(tx, job_id)


async def enter_phase(tx: Tx, job_id: UUID, phase: str, attempt: int) -> None:
    await jobs.set_phase(tx, job_id, phase, attempt)
    tx.emit("phase", job_id=job_id, phase=phase, attempt=attempt)


def forget_merges(tx: Tx) -> None:
    """The bound on merges holds for each root."""
    tx.update(counters=replace(tx.state.counters, merge_jobs=0))


def next_candidate_number(tx: Tx) -> int:
    counters = tx.state.counters
    tx.update(counters=replace(counters, candidates=counters.candidates + 1))
    return tx.state.counters.candidates


def _announce_end(tx: Tx, job: Job, **how: object) -> None:
    if job.makes_commit:
        tx.emit("job_finished", job_id=job.id, kind=job.kind, **how)
    else:
        tx.emit("measurement_finished", purpose=job.kind)
