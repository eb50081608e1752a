"""What the Scheduler hands a worker, and what it gets back."""

from typing import Literal
from uuid import UUID

from loreleyd.model import Artifact, Attempt, Brief, Evaluation, Phase, Progress, Subject, Value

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


class Job(Value, kw_only=True):
    """Work that is to end in a new commit, a child of `base`."""

    lease: Lease
    kind: JobKind
    base: str
    brief: Brief
    island: int = 0
    progress: Progress = Progress()
    donor: str | None = None  # whose step a merge carries over
    patch: bytes | None = None  # the failed change that a continued job starts from
    pack: bytes | None = None  # the git objects of the latest draft in `progress`


class Measurement(Value, kw_only=True):
    """Work that evaluates existing commits, in this order, and calls no agent."""

    lease: Lease
    purpose: Purpose
    subjects: tuple[Subject, ...]


Task = Job | Measurement


class Failure(Value, kw_only=True):
    reason: FailureReason
    stage: str
    summary: str
    kind: str | None = None


class Evidence(Value, kw_only=True):
    """An attempt with its bulky parts, which are stored but never carried in `Progress`."""

    attempt: Attempt
    artifacts: tuple[Artifact, ...] = ()
    patch: bytes = b""
    patch_complete: bool = True
    measured: Evaluation | None = None  # the evaluator's own outcome, if it ran for this attempt


class CallRequest(Value, kw_only=True):
    """An agent or judge call that a worker wants to make."""

    id: UUID
    phase: Phase
    attempt: int
    backend: str
    model: str | None = None
    max_cost_usd: float | None = None
