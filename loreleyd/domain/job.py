"""A job: one piece of work in the queue, and how it can end."""

from typing import Literal, get_args
from uuid import UUID, uuid4

from msgspec import field

from loreleyd.domain.value import Value
from loreleyd.domain.verdict import Criterion

# Jobs of these kinds make a commit, and are the ones that operators see.
JobKind = Literal["seed", "evolution", "merge", "manual"]
# Measurements are queued and leased as jobs too, but only evaluate commits that exist.
Purpose = Literal["baseline", "recheck", "rescore", "compare", "verify"]
JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]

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
# A merge that ends for one of these has cost nothing, and is shown as skipped.
SKIPPED_MERGE: tuple[FailureReason, ...] = ("merge_conflict", "no_change")


class Lease(Value):
    """Only the holder of a job's current run token may record anything for it."""

    job_id: UUID
    token: UUID


class Failure(Value, kw_only=True):
    reason: FailureReason
    stage: str
    summary: str
    kind: str | None = None


class Job(Value, kw_only=True):
    kind: JobKind | Purpose
    base_commit: str
    id: UUID = field(default_factory=uuid4)
    island: int = 0
    donor_commit: str | None = None  # whose change a merge carries over
    from_leader: bool = False
    inspirations: tuple[str, ...] = ()
    goal: str | None = None  # this and the criteria: None for the campaign's
    criteria: tuple[Criterion, ...] | None = None
    continues: UUID | None = None
    retries: UUID | None = None
    only_evaluates: bool = False  # it takes the change that it continues as it is
    commits: tuple[str, ...] = ()  # what a measurement evaluates, in order

    status: JobStatus = "queued"
    host_id: UUID | None = None
    worker: int | None = None
    agent: str | None = None  # the name of the one that works on it
    rank: int = 1  # see `rules.duplication.free_rank`
    needs_agent: bool = False  # whether its next step costs money
    planned: bool = False
    interruptions: int = 0  # since it last made progress
    result_commit: str | None = None
    failure_reason: FailureReason | None = None

    @property
    def makes_commit(self) -> bool:
        return self.kind in get_args(JobKind)

    @property
    def calls_agent(self) -> bool:
        return self.makes_commit and self.kind != "merge" and not self.only_evaluates

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def is_running(self) -> bool:
        return self.status == "running"

    @property
    def sources(self) -> tuple[str, ...]:
        """The commits that it builds on."""
        return (self.base_commit, *filter(None, [self.donor_commit]))
