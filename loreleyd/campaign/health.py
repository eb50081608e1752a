"""Notices that a campaign cannot progress, and stops it spending."""

from loreleyd.domain.job import Failure
from loreleyd.store import jobs
from loreleyd.store.jobs import NewJob
from loreleyd.store.state import Provider
from loreleyd.store.transaction import Tx

FAULTS_BEFORE_HALT = 5
_NOT_THE_CANDIDATES = ("evaluator_failed", "infrastructure_failed", "inconclusive", "agent_failed")


def halt(tx: Tx, reason: str) -> None:
    """The first reason stands."""
    if tx.state.halt is None:
        tx.state.halt = reason
        tx.emit("halted", reason=reason)


async def recheck_root(tx: Tx) -> None:
    """No job starts until the root has ended as it did for the baseline."""
    if tx.state.baseline and not any(job.kind == "recheck" for job in await jobs.all_open(tx)):
        await jobs.add(tx, NewJob(kind="recheck", base_commit=tx.state.root))


async def resume_spending(tx: Tx) -> None:
    state = tx.state
    if state.halt is not None:
        state.halt = state.idle = None
        state.faults_in_a_row = state.jobs_without_pass = 0
        state.provider = Provider(has_answered=state.provider.has_answered)
        tx.emit("resumed")


def note_pass(tx: Tx, *, flagged: bool) -> None:
    tx.state.faults_in_a_row = 0
    if flagged:
        _lose_patience(tx, "it was flagged by the judge")
    else:
        tx.state.jobs_without_pass = 0


async def note_failure(tx: Tx, failure: Failure) -> None:
    state = tx.state
    cause = f"{failure.reason}: {failure.summary}"
    is_fault = failure.reason in _NOT_THE_CANDIDATES
    state.faults_in_a_row = state.faults_in_a_row + 1 if is_fault else 0
    if state.faults_in_a_row >= FAULTS_BEFORE_HALT:
        if failure.stage != "evaluation":
            halt(tx, f"{state.faults_in_a_row} jobs in a row failed, the last as {cause}")
        else:  # candidates can crash an evaluator too; the root tells which of them is broken
            await recheck_root(tx)
    _lose_patience(tx, f"it failed as {cause}")


def _lose_patience(tx: Tx, last: str) -> None:
    state = tx.state
    state.jobs_without_pass += 1
    if state.jobs_without_pass >= state.limits.patience:
        count = state.jobs_without_pass
        halt(tx, f"patience ran out: no pass in {count} jobs in a row; as for the last, {last}")
