"""The values that parts and actors hand one another. Stored as JSON, so fields are only added."""

from datetime import datetime
from typing import Any, Literal, dataclass_transform
from uuid import UUID

import msgspec

Metrics = dict[str, float]
Phase = Literal["planning", "coding", "judging"]
OutcomeKind = Literal[
    "passed", "candidate_failed", "evaluator_failed", "infrastructure_failed", "inconclusive"
]
Visibility = Literal["agent_visible", "human_only", "hidden"]


@dataclass_transform(frozen_default=True)
class Value(msgspec.Struct, frozen=True):
    """Subclasses are frozen too; the decorator tells the type checker so."""


# Evaluation


class Subject(Value, kw_only=True):
    """A commit to evaluate, and what the evaluator is told about it."""

    commit: str
    goal: str
    kind: str = "baseline"  # a job's kind, or what the measurement is for
    base_commit: str | None = None
    job_id: UUID | None = None
    island: int = 0
    plan: str | None = None
    diff_summary: str = ""


class Artifact(Value, kw_only=True):
    key: str
    kind: str
    mime_type: str
    visibility: Visibility = "human_only"
    label: str | None = None
    summary: str | None = None
    diagnostics: tuple[dict[str, Any], ...] = ()
    content: bytes | None = None
    projection: str = "summary"  # what a capsule shows of it: summary, manifest or path
    path: str | None = None  # where in the checkout it was


class Capsule(Value, kw_only=True):
    """All that an agent may be told about a failure."""

    text: str  # exactly what goes into a prompt
    safe: bool  # whether it passed policy; an unsafe capsule allows no rework
    decisions: dict[str, int] = {}  # how often each kind of redaction or omission was made


class Evaluation(Value, kw_only=True):
    """What checking one commit came to. Its text is storable: valid UTF-8 with no NUL."""

    outcome: OutcomeKind
    summary: str = ""
    details: str = ""  # for people only: a traceback, the end of a log
    metrics: Metrics = {}
    descriptors: tuple[float, ...] | None = None
    failure_stage: str | None = None
    failure_kind: str | None = None  # for a candidate: one of seven, or scope, no_change, judge
    repairable: bool = False
    capsule: Capsule | None = None  # set whenever the outcome is candidate_failed
    artifacts: tuple[Artifact, ...] = ()
    warnings: tuple[str, ...] = ()
    evaluator: str | None = None
    seconds: float = 0.0

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


# The judge


class Criterion(Value, kw_only=True):
    name: str
    description: str
    weight: float = 1.0
    threshold: float = 0.6
    binary: bool = False


class CriterionResult(Value, kw_only=True):
    name: str
    score: float
    weight: float
    threshold: float
    passed: bool
    binary: bool = False
    notes: str = ""


class Verdict(Value, kw_only=True):
    passed: bool
    weighted_total: float
    scores: Metrics
    criterion_results: tuple[CriterionResult, ...]
    critique: str
    iteration: int
    max_iterations: int
    counter_proposal: dict[str, Any] | None = None


# Agent calls


class Usage(Value, kw_only=True):
    """None means unknown, which is not zero. Input tokens include the cached ones."""

    input_tokens: int | None = None
    cached_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None


class Meter(msgspec.Struct):
    """Filled while a call runs, so that one that is cancelled still tells what it cost and said."""

    usage: Usage = Usage()
    transcript: list[str] = []  # readable pieces with secrets removed; the reader takes them out


class AgentReply(Value, kw_only=True):
    # `refused` is a bad key or no credit; `unavailable` is a rate limit or a server error.
    status: Literal["ok", "failed", "timed_out", "over_limit", "refused", "unavailable"]
    report: str = ""
    error: str = ""


# Jobs


class Precedent(Value, kw_only=True):
    """Another job, as a prompt may describe it. Its text is not yet sanitised."""

    summary: str  # its report, or its plan if it has none
    commit: str | None = None
    diff_summary: str = ""
    patch: str = ""
    metrics: Metrics = {}
    base_metrics: Metrics = {}
    failure: str | None = None  # the kind, if it failed


class Brief(Value, kw_only=True):
    """What a job's agent is told. A seed job's has no history."""

    goal: str
    objectives: dict[str, Literal["min", "max"]] = {}  # the first is the primary one
    editable: tuple[str, ...] = ()
    protected: tuple[str, ...] = ()
    baseline_metrics: Metrics = {}
    base_metrics: Metrics = {}
    inspirations: tuple[Precedent, ...] = ()
    tried: tuple[Precedent, ...] = ()  # from this base, without gain
    under_way: tuple[Precedent, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    capsule: Capsule | None = None  # why the root fails, or why the continued job did
    continued: bool = False  # the worktree starts with a failed job's change applied


class Draft(Value, kw_only=True):
    """A finished coding pass, committed locally with the job's base as its only parent."""

    commit: str
    tree: str
    report: str
    diff_summary: str
    started_at: datetime
    problems: tuple[str, ...] = ()  # violations of scope that are known before the gate
    oversized: bool = False  # then its objects are neither stored nor read again
    rejection: Evaluation | None = None  # why it is not to be evaluated


class Attempt(Value, kw_only=True):
    number: int
    draft: Draft
    evaluation: Evaluation
    verdict: Verdict | None = None
    decision: str = ""  # why it was or was not reworked
    reworked: bool = False


class Progress(Value, kw_only=True):
    """All that a job needs to go on from where it was, on any host."""

    plan: str | None = None
    attempts: tuple[Attempt, ...] = ()
    draft: Draft | None = None  # paid for, but not yet checked
    rework_seconds_left: float | None = None  # None until the first reworkable failure
