"""Ends a job that failed, and notes what that says about the campaign's health."""

from loreleyd.campaign import health, queue
from loreleyd.domain.job import Failure, Job
from loreleyd.rules.health import after_failure, needs_recheck
from loreleyd.store import jobs
from loreleyd.store.transaction import Tx


async def fail(tx: Tx, job: Job, failure: Failure) -> None:
    await queue.finish(tx, job, failure=failure)
    if not job.calls_agent:
        return
    health.save(tx, after_failure(tx.state.health, tx.state.budget.limits.patience, failure))
    if needs_recheck(tx.state.health, failure):
        await recheck_root(tx)


async def recheck_root(tx: Tx) -> None:
    """No job starts until the root has ended as it did for the baseline."""
    is_queued = any(job.kind == "recheck" for job in await jobs.all_open(tx))
    if tx.state.epoch.baseline and not is_queued:
        await queue.add(tx, Job(kind="recheck", base_commit=tx.state.root))
