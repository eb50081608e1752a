"""What an evaluator is told about a commit, and what checking it came to."""

from typing import Any, Literal
from uuid import UUID

from loreleyd.domain.value import Metrics, Value

OutcomeKind = Literal[
    "passed", "candidate_failed", "evaluator_failed", "infrastructure_failed", "inconclusive"
]


Visibility = Literal["agent_visible", "human_only", "hidden"]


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
    failure_kind: str | None = None  # for a candidate: one of seven, or one that we find
    repairable: bool = False
    capsule: Capsule | None = None  # set whenever the outcome is candidate_failed
    artifacts: tuple[Artifact, ...] = ()
    warnings: tuple[str, ...] = ()
    blocked_hosts: tuple[str, ...] = ()  # by the sandbox; one of the warnings names them too
    evaluator: str | None = None
    seconds: float = 0.0
    flaky_tests: tuple[str, ...] = ()  # failed and passed on one commit, by no fault of the change

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"
