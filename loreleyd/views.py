"""Every answer of the admin API. The commands print these same objects as their JSON."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

from loreleyd.model import Capsule, Criterion, Metrics, OutcomeKind, Phase, Value, Verdict
from loreleyd.store.state import Limits, Verification
from loreleyd.tasks import JobKind

T = TypeVar("T")

CampaignState = Literal["running", "paused", "draining", "idle", "stopped"]
JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]
Lifecycle = Literal["active", "quarantined", "discarded"]
Action = Literal["quarantine", "restore", "discard"]
OutageKind = Literal["database", "host", "provider", "push", "checked_out"]
LineageMode = Literal["viable", "provenance"]


class Page(Value, Generic[T]):
    items: list[T]
    next: str | None  # pass it as `cursor` for more; null on the last page


class Error(Value):
    code: str
    message: str


class ErrorBody(Value):
    error: Error


class Health(Value):
    daemon: bool  # false when a command is answering in its place
    pid: int
    version: str


class Event(Value):
    id: int
    at: datetime
    type: str
    data: dict[str, Any]


# Status


class Host(Value):
    name: str
    pid: int
    workers: int
    draining: bool
    outage: str | None
    started_at: datetime


class Worker(Value):
    """One worker of a living host. All but the first two fields are null while it is idle."""

    host: str
    worker: int
    job_id: UUID | None = None
    kind: str | None = None  # a job's kind, or what a measurement is for
    phase: str | None = None
    attempt: int | None = None
    started_at: datetime | None = None


class Spent(Value):
    agent_jobs: int  # what counts against `max_jobs`
    known_usd: float
    reserved_usd: float  # for calls in flight, and for those that reported nothing
    unpriced_calls: int
    tokens: int
    hours: float
    worst_overshoot_usd: float | None  # past `max_cost_usd`; null without that cap or a bound
    overshoot: str | None  # the same in words, under any cap


class Baseline(Value):
    commit: str
    metrics: Metrics
    spread: Metrics  # standard deviations
    outcome: OutcomeKind
    summary: str


class Best(Value):
    commit: str
    metrics: Metrics
    branch: str
    gain: float | None  # over the baseline, in the primary objective's unit; positive is better


class Outage(Value):
    kind: OutageKind
    message: str


class Disk(Value):
    state_dir: str
    state_bytes: int | None  # null until the folder has been measured
    database_bytes: int
    free_bytes: int | None


class Status(Value):
    name: str
    goal: str
    root: str
    objectives: dict[str, Literal["min", "max"]]  # the first is the primary one
    state: CampaignState
    stop_reason: str | None
    jobs: dict[str, int]  # by status
    failures: dict[str, int]  # failed jobs, by reason
    rescued: int  # jobs that passed only after rework
    archive_size: int
    workers: list[Worker]
    hosts: list[Host]
    cost_usd: float | None  # null if any call's cost is unknown
    spent: Spent
    limits: Limits
    baseline: Baseline | None
    best: Best | None
    verification: Verification | None
    verifying: bool
    warnings: list[str]
    outages: list[Outage]
    disk: Disk
    last_event: int  # follow the events from here, and none is missed


# Jobs


class AttemptSummary(Value):
    number: int
    outcome: OutcomeKind
    failure_kind: str | None
    verdict: Verdict | None


class ArtifactInfo(Value):
    key: str
    kind: str
    mime_type: str
    visibility: Literal["agent_visible", "human_only"]
    label: str | None
    summary: str | None
    diagnostics: list[dict[str, Any]]
    size: int | None  # null if it has no content, or no longer


class AttemptDetail(AttemptSummary):
    commit: str
    report: str  # the agent's
    diff_summary: str
    diff: str
    diff_complete: bool
    summary: str  # this and what follows: the evaluator's
    details: str
    failure_stage: str | None
    metrics: Metrics
    warnings: list[str]
    evaluation_seconds: float
    capsule: Capsule | None
    reworked: bool
    decision: str  # why it was or was not
    artifacts: list[ArtifactInfo]
    started_at: datetime
    finished_at: datetime


class Call(Value):
    phase: Phase
    attempt: int
    backend: str
    model: str | None
    status: str
    input_tokens: int | None
    cached_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None
    started_at: datetime
    finished_at: datetime | None


class JobFacts(Value):
    id: UUID
    number: int
    kind: JobKind
    status: JobStatus
    phase: str | None  # while it runs
    island: int
    goal: str | None  # null for the campaign's
    base_commit: str
    donor_commit: str | None
    result_commit: str | None
    continues: UUID | None
    retries: UUID | None
    failure_reason: str | None
    failure_stage: str | None
    failure_kind: str | None
    failure_summary: str | None
    metrics: Metrics
    cost_usd: float | None  # null if any call's cost is unknown
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class Job(JobFacts):
    attempts: list[AttemptSummary]


class JobDetail(JobFacts):
    host: str | None
    plan: str | None
    criteria: list[Criterion] | None  # null for the campaign's
    inspirations: list[str]
    base_metrics: Metrics
    attempts: list[AttemptDetail]
    calls: list[Call]
    continued_by: list[UUID]
    retried_by: list[UUID]


class LogEntry(Value):
    id: int
    phase: Phase
    attempt: int
    at: datetime
    text: str


class Logs(Value):
    items: list[LogEntry]
    next: str | None  # null once the job has ended and nothing is left to read


class UsageRow(Value):
    key: str | None  # a job's id, a phase or a model
    calls: int
    unpriced_calls: int
    input_tokens: int | None
    cached_tokens: int | None
    output_tokens: int | None
    known_usd: float
    cost_usd: float | None  # null if any call's cost is unknown
    seconds: float


class FailedCandidate(Value):
    """A failed job's last attempt."""

    id: UUID  # the job's
    number: int
    kind: JobKind
    island: int
    base_commit: str
    attempt: int
    outcome: OutcomeKind
    failure_reason: str
    failure_kind: str | None
    summary: str
    diff_summary: str
    state: Lifecycle
    artifacts: int
    continued_by: list[UUID]
    cannot_continue: str | None  # why not; null if it can be continued
    finished_at: datetime | None


# Candidates


class Candidate(Value):
    commit: str
    number: int  # in order of publication; the root is 0
    parent: str | None
    donor: str | None
    island: int
    job_id: UUID | None
    job_number: int | None
    kind: JobKind | None
    continues: UUID | None  # the failed job whose work it saved
    state: Lifecycle
    state_cause: str | None  # the commit whose quarantine took this one along
    flagged: bool
    best: bool
    archive_status: str
    archive_reason: str | None
    branch: str | None  # null until it is pushed, and once it is pruned
    summary: str
    metrics: Metrics
    created_at: datetime


class CandidateDetail(Candidate):
    report: str
    diff_summary: str
    parent_metrics: Metrics
    verdict: Verdict | None


class ArchiveEntry(Value):
    commit: str
    number: int
    island: int
    cell: int
    metrics: Metrics
    descriptors: list[float] | None
    best: bool


class Edge(Value):
    kind: Literal["parent", "donor", "continues", "reworks"]
    to: str


class Node(Value):
    """A candidate, named by its commit, or a failed attempt, named `<job id>/<attempt>`."""

    id: str
    type: Literal["candidate", "failed_attempt"]
    job_id: UUID | None
    job_number: int  # 0 for the root
    kind: JobKind | None
    island: int
    state: Lifecycle
    in_archive: bool
    best: bool
    failure_kind: str | None
    metrics: Metrics
    edges: list[Edge]


# What actions answer


class Change(Value):
    """What a quarantine, restoration or discarding of candidates did."""

    commits: list[str]  # the one named comes first
    state: Lifecycle
    cancelled_jobs: list[UUID]
    best: str | None


class VerificationRequest(Value):
    id: UUID
    status: JobStatus
    failure: str | None
    result: Verification | None  # once it has succeeded


class Disabled(Value):
    scheduled: bool
    disabled: bool
    deprecated: bool
    message: str
