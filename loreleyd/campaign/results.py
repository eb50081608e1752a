"""Records what a worker's job came to. All but a charge is fenced by the run token."""

from typing import Any

from loreleyd.campaign import budget, health, recovery
from loreleyd.domain.attempt import AttemptRecord, Draft
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Failure, Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.store import attempts, calls, candidates, jobs, refs
from loreleyd.store.candidates import NewCandidate
from loreleyd.store.jobs import AGENT_KINDS
from loreleyd.store.transaction import Tx


async def settle(
    tx: Tx, lease: Lease, call: CallRequest, usage: Usage, reply: AgentReply | None, text: str
) -> None:
    """A plan is saved with its charge, so that no crash can come between the two."""
    if text and await calls.is_open(tx, call.id):
        await calls.transcribe(tx, call.id, text)
    await budget.settle(tx, call.id, usage, reply)
    if call.phase == "planning" and reply and reply.status == "ok":
        await jobs.save_plan(tx, lease, reply.report)


async def save_draft(
    tx: Tx, lease: Lease, draft: Draft, pack: bytes | None, seconds_left: float | None
) -> Evaluation | None:
    await jobs.save_draft(tx, lease, draft, pack, seconds_left)
    return await attempts.recall(tx, draft.tree)


async def save_attempt(
    tx: Tx, lease: Lease, evidence: AttemptRecord, seconds_left: float | None
) -> None:
    if job := await jobs.held(tx, lease):
        await attempts.add(tx, job.id, evidence)
        await jobs.await_rework(tx, job.id, seconds_left)


async def announce(tx: Tx, lease: Lease, event: str, data: dict[str, Any]) -> None:
    if await jobs.held(tx, lease):
        tx.emit(event, job_id=lease.job_id, **data)


async def park(tx: Tx, lease: Lease, reason: str, *, needs_agent: bool) -> None:
    job = await jobs.held(tx, lease)
    if job and needs_agent:
        await jobs.requeue(tx, job, reason, needs_agent=True)
    elif job:  # a full disk, which the job itself may fill every time
        await recovery.interrupt(tx, job, reason)


async def fail(tx: Tx, lease: Lease, failure: Failure, evidence: AttemptRecord | None) -> None:
    job = await jobs.held(tx, lease)
    if job is None:
        return
    if evidence:
        await attempts.add(tx, job.id, evidence)
    await jobs.finish(tx, job, failure=failure)
    if job.kind in AGENT_KINDS:
        await health.note_failure(tx, failure)
    elif failure.reason in ("merge_conflict", "no_change"):
        tx.state.merge_jobs -= 1  # the bound is on merges that cost an evaluation


async def publish(
    tx: Tx, lease: Lease, evidence: AttemptRecord, embedding: bytes | None, *, flagged: bool
) -> bool:
    job = await jobs.held(tx, lease)
    if job is None:
        return await jobs.succeeded_under(tx, lease)
    attempt, draft = evidence.attempt, evidence.attempt.draft
    await attempts.add(tx, job.id, evidence)
    await candidates.add(
        tx,
        NewCandidate(
            commit=draft.commit,
            tree=draft.tree,
            evaluation=attempt.evaluation,
            embedding=embedding,
            parent=job.base_commit,
            job_id=job.id,
            attempt=attempt.number,
            donor=job.donor_commit,
            island=job.island,
            flagged=flagged,
            report=draft.report,
            diff_summary=draft.diff_summary,
        ),
    )
    await refs.want(tx, tx.state.branch(f"job/{job.id}"), draft.commit)
    await jobs.finish(tx, job, commit=draft.commit)
    if job.kind in AGENT_KINDS:
        health.note_pass(tx, flagged=flagged)
    return True
