"""Jobs, with their attempts, logs and usage."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.evaluation import Capsule, OutcomeKind
from loreleyd.domain.job import JobKind, JobStatus
from loreleyd.domain.usage import Phase
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verdict import Criterion, Verdict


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
    flaky_tests: list[str]  # their failures were not held against it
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
    waits_for: str | None  # while it is queued
    skipped: bool  # a merge that failed only because it conflicts or adds nothing
    state: Lifecycle  # of its commit, or of its last attempt if it failed
    epoch: int  # in which it was queued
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
    estimates: Metrics  # unlike `metrics`, these can be compared between candidates
    gain: float | None  # over its base, side by side; positive is better
    interval: tuple[float, float] | None  # of the gain, at 95%
    base_estimates: Metrics
    title: str
    agent: str | None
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
    """A failed or cancelled job's last attempt."""

    id: UUID  # the job's
    number: int
    title: str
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
