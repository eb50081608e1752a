"""Records what a worker's job came to. Every function is fenced by the run token."""

from typing import Any

from loreleyd.campaign import health
from loreleyd.model import Draft, Evaluation
from loreleyd.store import attempts, candidates, jobs, refs
from loreleyd.store.candidates import NewCandidate
from loreleyd.store.jobs import AGENT_KINDS
from loreleyd.store.transaction import Tx
from loreleyd.tasks import Evidence, Failure, Lease


async def save_draft(
    tx: Tx, lease: Lease, draft: Draft, pack: bytes | None, seconds_left: float | None
) -> Evaluation | None:
    await jobs.save_draft(tx, lease, draft, pack, seconds_left)
    return await attempts.recall(tx, draft.tree)


async def save_attempt(
    tx: Tx, lease: Lease, evidence: Evidence, seconds_left: float | None
) -> None:
    if job := await jobs.held(tx, lease):
        await attempts.add(tx, job.id, evidence)
        await jobs.await_rework(tx, job.id, seconds_left)


async def announce(tx: Tx, lease: Lease, event: str, data: dict[str, Any]) -> None:
    if await jobs.held(tx, lease):
        tx.emit(event, job_id=lease.job_id, **data)


async def park(tx: Tx, lease: Lease, reason: str, *, needs_agent: bool) -> None:
    if job := await jobs.held(tx, lease):
        await jobs.requeue(tx, job, reason, needs_agent=needs_agent)


async def fail(tx: Tx, lease: Lease, failure: Failure, evidence: Evidence | None) -> None:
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
    tx: Tx, lease: Lease, evidence: Evidence, embedding: bytes | None, *, flagged: bool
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
