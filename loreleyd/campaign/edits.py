"""Keeps what was paid for, whatever has become of its job since the call began."""

from loreleyd.campaign import queue
from loreleyd.domain.attempt import Edit
from loreleyd.domain.job import Failure, Job, Lease
from loreleyd.domain.usage import CallRequest
from loreleyd.store import calls, jobs
from loreleyd.store.transaction import Tx

_HANDED_IN = "the work of an earlier run was handed in"


async def keep_reply(tx: Tx, lease: Lease, call: CallRequest, report: str) -> None:
    """A planner's reply is the job's plan, and a judge's is kept until its verdict is recorded."""
    job = await jobs.get(tx, lease.job_id)
    if call.phase == "coding" or not job.is_open or not await calls.is_latest(tx, job.id, call.id):
        return
    save = jobs.save_plan if call.phase == "planning" else jobs.save_review
    if await save(tx, job.id, report):
        await _restart_other_run(tx, job, lease)


async def keep_edit(tx: Tx, lease: Lease, edit: Edit) -> None:
    """For an edit whose run has ended. The job goes on from it, if it has bought no other."""
    call_id = edit.draft.call_id
    if call_id is None or not await calls.mark_kept(tx, call_id):
        return
    job = await jobs.get(tx, lease.job_id)
    is_latest = await calls.is_latest(tx, job.id, call_id)
    if is_latest and job.is_open:
        await jobs.save_draft(tx, job.id, edit, None)
        await _restart_other_run(tx, job, lease)
    elif edit.has_change and is_latest and job.status != "succeeded":
        await jobs.save_draft(tx, job.id, edit, None)
        await queue.keep_draft(tx, job.id, "the job was stopped while the agent worked")
    elif edit.has_change:
        await _set_apart(tx, job, edit)


async def _restart_other_run(tx: Tx, job: Job, lease: Lease) -> None:
    """A run that began without this work has called no agent yet, and now need not."""
    if job.is_running and not await jobs.held(tx, lease):
        tx.signal("revoked")
        await queue.requeue(tx, job, _HANDED_IN)


async def _set_apart(tx: Tx, job: Job, edit: Edit) -> None:
    """As a failed job of its own, so that it is listed, and can be continued or evaluated."""
    why = f"another run had taken over job {str(job.id)[:8]}, for which it was made"
    own = Job(
        kind="manual",
        base_commit=job.base_commit,
        island=job.island,
        goal=job.goal,
        criteria=job.criteria,
        only_evaluates=True,
    )
    own = await queue.add(tx, own)
    await jobs.save_draft(tx, own.id, edit, None)
    failure = Failure(reason="inconclusive", stage="taken_over", summary=f"An edit is kept: {why}")
    await queue.finish(tx, own, failure=failure)
