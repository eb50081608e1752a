"""A job: one piece of work in the queue, and how it can end."""

from typing import Literal
from uuid import UUID

from loreleyd.domain.value import Value

JobKind = Literal["seed", "evolution", "merge", "manual"]


Purpose = Literal["baseline", "recheck", "duel", "rescore", "verify"]


FailureReason = Literal[
    "candidate_failed",
    "evaluator_failed",
    "infrastructure_failed",
    "inconclusive",
    "agent_failed",
    "scope_violation",
    "no_change",
    "rework_deadline",
    "merge_conflict",
]


class Lease(Value):
    """Only the holder of a job's current run token may record anything for it."""

    job_id: UUID
    token: UUID


class Failure(Value, kw_only=True):
    reason: FailureReason
    stage: str
    summary: str
    kind: str | None = None
