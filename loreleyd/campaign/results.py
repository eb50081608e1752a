"""Records what a worker's job came to. An outcome is fenced by the run token."""

from typing import Any

from loreleyd.campaign import carrying, edits, epochs, failures, health, queue, recovery, spending
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.epochs import ON_AN_EARLIER_ROOT, is_on_an_earlier_root
from loreleyd.campaign.measuring import checks, scoring
from loreleyd.domain.attempt import AttemptRecord, Edit, Leftover
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Failure, Job, Lease
from loreleyd.domain.upstream import Carried
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.rules.health import after_pass
from loreleyd.rules.quarantine import on_arrival
from loreleyd.store import archive, attempts, calls, candidates, jobs, refs
from loreleyd.store.transaction import Tx


async def settle(
    tx: Tx, lease: Lease, call: CallRequest, usage: Usage, reply: AgentReply | None, text: str
) -> None:
    """A plan is saved with its charge, so that no crash can come between the two."""
    if text and await calls.is_open(tx, call.id):
        await calls.transcribe(tx, call.id, text)
    await spending.settle(tx, call, usage, reply)
    epochs.add_blocked_hosts(tx, reply.blocked_hosts if reply else ())
    if reply and reply.status == "ok":
        await edits.keep_reply(tx, lease, call, reply.report)
    elif reply and reply.was_interrupted and await jobs.held(tx, lease):
        await jobs.clock_rework(tx, lease.job_id, running=False)


async def hand_in(tx: Tx, left: Leftover) -> None:
    """Takes what a call left when its run ended. A second time changes nothing."""
    if left.lost and left.reply is None:
        await spending.charge(tx, left.call.id, "lost", left.usage)
    await settle(tx, left.lease, left.call, left.usage, left.reply, left.text)
    if left.edit:
        await edits.keep_edit(tx, left.lease, left.edit)


async def save_draft(
    tx: Tx, lease: Lease, edit: Edit, seconds_left: float | None
) -> Evaluation | None:
    draft = edit.draft
    if not await jobs.held(tx, lease):
        await edits.keep_edit(tx, lease, edit)
        return None
    if draft.call_id:
        await calls.mark_kept(tx, draft.call_id)
    attempt = await jobs.save_draft(tx, lease.job_id, edit, seconds_left)
    if draft.unfinished:
        return None
    await queue.enter_phase(tx, lease.job_id, "evaluating", attempt)
    return await attempts.recall(tx, draft.tree)


async def save_attempt(
    tx: Tx, lease: Lease, record: AttemptRecord, seconds_left: float | None
) -> None:
    if job := await jobs.held(tx, lease):
        await _add_attempt(tx, job, record)
        await jobs.await_rework(tx, job.id, seconds_left)


async def announce(tx: Tx, lease: Lease, event: str, data: dict[str, Any]) -> None:
    if await jobs.held(tx, lease):
        tx.emit(event, job_id=lease.job_id, **data)


async def park(
    tx: Tx, lease: Lease, reason: str, *, needs_agent: bool, halts: bool = False
) -> None:
    job = await jobs.held(tx, lease)
    if halts:
        health.halt(tx, reason)
    if job and needs_agent:
        await queue.requeue(tx, job, reason, needs_agent=True)
    elif job:  # a full disk, which the job itself may fill every time
        await recovery.interrupt(tx, job, reason)


async def fail(tx: Tx, lease: Lease, failure: Failure, record: AttemptRecord | None) -> None:
    if job := await jobs.held(tx, lease):
        if record:
            await _add_attempt(tx, job, record)
        await failures.fail(tx, job, failure)


async def publish(
    tx: Tx,
    campaign: Campaign,
    lease: Lease,
    record: AttemptRecord,
    embedding: bytes | None,
    *,
    flagged: bool,
) -> bool:
    job = await jobs.held(tx, lease)
    if job is None:
        return await jobs.succeeded_under(tx, lease)
    attempt, draft = record.attempt, record.attempt.draft
    await _add_attempt(tx, job, record)
    new = Candidate(
        commit=draft.commit,
        tree=draft.tree,
        number=queue.next_candidate_number(tx),
        parent=job.base_commit,
        donor=job.donor_commit,
        job_id=job.id,
        island=job.island,
        flagged=flagged,
    )
    twins = await candidates.with_tree(tx, draft.tree)
    new = on_arrival(new, twins)
    await candidates.add(tx, new, attempt, embedding)
    await refs.want(tx, tx.state.branch(f"job/{job.id}"), draft.commit)
    await queue.finish(tx, job, commit=draft.commit)
    if job.calls_agent:
        patience = tx.state.budget.limits.patience
        health.save(tx, after_pass(tx.state.health, patience, flagged=flagged))
    if await is_on_an_earlier_root(tx, job.base_commit):
        await archive.unseat(tx, [new.commit], "not_applicable", ON_AN_EARLIER_ROOT)
        carrying.add(tx, [Carried(job.donor_commit or new.commit, may_be_redone=True)])
    else:
        scored = await scoring.enter(tx, campaign, new, attempt.evaluation, twins)
        await checks.maybe_check(tx, scored)
    return True


async def _add_attempt(tx: Tx, job: Job, record: AttemptRecord) -> None:
    attempt, evaluation = record.attempt, record.attempt.evaluation
    if not await attempts.add(tx, job.id, record):
        return
    epochs.add_flaky_tests(tx, (record.measured or evaluation).flaky_tests)
    epochs.add_blocked_hosts(tx, evaluation.blocked_hosts)
    if record.measured and record.measured.passed:  # a failure may have been bad luck
        await attempts.remember(tx, attempt.draft.tree, record.measured)
    tx.emit(
        "attempt_finished",
        job_id=job.id,
        attempt=attempt.number,
        outcome=evaluation.outcome,
        failure_kind=evaluation.failure_kind,
        reworked=attempt.reworked,
        decision=attempt.decision,
    )
