"""What an evaluator plugin is given and what it returns.

This runs in the user's interpreter: standard library only, Python 3.10, and few imports, since
every evaluation pays for them. A constructor raises ValueError for a value that makes no sense.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

TYPE_CHECKING = False  # importing typing would cost every evaluation some milliseconds
if TYPE_CHECKING:
    from datetime import datetime
    from typing import Any, TypeVar

    T = TypeVar("T")

FAILURE_KINDS = ("compile", "typecheck", "lint", "test", "validation", "benchmark", "other")
OUTCOME_KINDS = (
    "passed",
    "candidate_failed",
    "evaluator_failed",
    "infrastructure_failed",
    "inconclusive",
)
_KIND_ALIASES = {"build": "compile", "compilation": "compile", "tests": "test"}


class EvaluationError(RuntimeError):
    """The evaluator could not do its work. Any other exception means the same."""


@dataclass(slots=True)
class EvaluationContext:
    worktree: Path
    base_commit_hash: str | None = None
    candidate_commit_hash: str | None = None
    job_id: str | None = None
    goal: str | None = None
    payload: dict[str, Any] = field(default_factory=dict)
    plan_summary: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    comparison: None = None

    def __post_init__(self) -> None:
        self.worktree = Path(self.worktree).resolve()


EvaluationPlugin = Callable[[EvaluationContext], object]


@dataclass(slots=True)
class EvaluationMetric:
    name: str
    value: float
    unit: str | None = None
    higher_is_better: bool = True  # never read: an objective's direction decides
    details: Mapping[str, Any] | None = None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(slots=True)
class EvaluationDiagnostic:
    kind: str
    message: str
    severity: str = "info"
    location: str | None = None
    metric: str | None = None
    value: float | None = None
    unit: str | None = None

    def __post_init__(self) -> None:
        self.kind = _required(self.kind, "a diagnostic's kind")
        self.message = _required(self.message, "a diagnostic's message")
        severities = ("info", "warning", "error", "regression", "improvement")
        self.severity = _choice(self.severity, severities) or "info"
        self.value = finite_number(self.value)


@dataclass(slots=True)
class EvaluationArtifact:
    key: str
    kind: str
    mime_type: str
    path: Path | str | None = None
    inline_payload: Any = None
    label: str | None = None
    summary: str | None = None
    visibility: str = "human_only"
    agent_projection: str = "summary"
    diagnostics: Any = ()
    metadata: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        key = re.sub(r"[^a-z0-9_.-]+", "-", str(self.key or "").lower()).strip("._-")
        self.key = _required(key[:128], "an artifact's key")
        self.kind = _required(self.kind, "an artifact's kind")
        self.mime_type = _required(self.mime_type, "an artifact's MIME type").lower()
        self.visibility = _one_of(self.visibility, ("agent_visible", "human_only", "hidden"))
        self.agent_projection = _one_of(self.agent_projection, ("summary", "manifest", "path"))
        self.diagnostics = tuple(build(EvaluationDiagnostic, d) for d in several(self.diagnostics))

    def public_manifest(self) -> dict[str, Any]:
        """Everything but where the content is."""
        described = ("key", "kind", "mime_type", "label", "summary", "visibility")
        return {name: getattr(self, name) for name in (*described, "agent_projection")} | {
            "diagnostics": [asdict(diagnostic) for diagnostic in self.diagnostics]
        }


@dataclass(frozen=True, slots=True)
class ArtifactValidationWarning:
    artifact_index: int | None
    artifact_key: str | None
    code: str
    action: str
    message: str
    input_ref: str | None = None


@dataclass(slots=True)
class EvaluationResult:
    summary: str = ""
    metrics: Any = ()
    tests_executed: Any = ()
    logs: Any = ()
    extra: dict[str, Any] = field(default_factory=dict)
    artifacts: Any = ()
    artifact_validation_warnings: Sequence[ArtifactValidationWarning] = ()
    candidate_identity: str | None = None
    quality_score: float | None = None
    behavior_descriptors: Sequence[float] | Mapping[str, float] | None = None
    evaluation_summary: str = ""  # another name for summary
    artifact_refs: Any = ()  # and for artifacts

    def __post_init__(self) -> None:
        self.summary = _required(self.summary or self.evaluation_summary, "a result's summary")
        self.artifacts = several(self.artifacts) or several(self.artifact_refs)


@dataclass(slots=True)
class EvalPass:
    """The candidate is acceptable."""

    summary: str
    metrics: Any = ()
    tests_executed: Any = ()
    logs: Any = ()
    extra: Mapping[str, Any] | None = None
    artifacts: Any = ()
    candidate_identity: str | None = None
    quality_score: float | None = None
    behavior_descriptors: Sequence[float] | Mapping[str, float] | None = None

    def __post_init__(self) -> None:
        self.summary = _required(self.summary, "a result's summary")
        self.metrics = read_metrics(self.metrics)
        self.tests_executed = several(self.tests_executed)
        self.logs = several(self.logs)
        self.artifacts = several(self.artifacts)

    def to_result(self) -> EvaluationResult:
        values = {item.name: getattr(self, item.name) for item in fields(self)}
        values["extra"] = dict(self.extra or {})
        return EvaluationResult(**values)


@dataclass(slots=True)
class EvalFail:
    """The candidate is at fault, and another coding pass may mend it."""

    kind: str
    summary: str
    details: str | None = None
    artifacts: Any = ()

    def __post_init__(self) -> None:
        self.kind = _one_of(failure_kind_named(self.kind) or self.kind, FAILURE_KINDS)
        self.artifacts = several(self.artifacts)


@dataclass(slots=True)
class EvaluationFailureResult:
    failure_stage: str
    failure_kind: str
    repairability: str = "unknown"
    repairability_reason: str | None = None
    safe_failure_summary: str = ""
    agent_visible_evidence_refs: Sequence[str] = ()
    human_only_artifact_refs: Sequence[str] = ()
    hidden_artifact_refs: Sequence[str] = ()
    exit_code: int | None = None
    timeout_seconds: float | None = None
    failing_tests_summary: str | None = None
    compiler_errors_summary: str | None = None
    stack_trace_summary: str | None = None
    policy_version: str = "diagnostic-capsule-v1"

    def __post_init__(self) -> None:
        self.failure_stage = _token(self.failure_stage)[:32] or "unknown"
        self.failure_kind = _token(self.failure_kind)[:64] or "unknown"
        known = _choice(self.repairability, ("repairable", "not_repairable"))
        self.repairability = known or "unknown"


@dataclass(slots=True)
class EvaluationOutcome:
    """The whole envelope, for an evaluator that must say that it was not the candidate's fault."""

    schema_version: int = 1
    evaluator_name: str | None = None
    evaluator_version: str | None = None
    candidate_commit_hash: str | None = None
    prepared_candidate_identity: str | None = None
    outcome_kind: str = "passed"
    result: EvaluationResult | None = None
    failure: EvaluationFailureResult | None = None
    artifacts: Any = ()
    artifact_validation_warnings: Sequence[ArtifactValidationWarning] = ()
    started_at: datetime | None = None
    finished_at: datetime | None = None
    artifact_records: Any = ()  # another name for artifacts

    def __post_init__(self) -> None:
        self.outcome_kind = _choice(self.outcome_kind, OUTCOME_KINDS) or "inconclusive"
        self.artifacts = several(self.artifact_records) or several(self.artifacts)
        if self.outcome_kind != "passed":
            self.result = None
            self.failure = self.failure or EvaluationFailureResult("unknown", "unknown")
        elif self.result is None:
            raise ValueError("a passed outcome needs a result")
        else:
            self.failure = None


def failure_kind_named(name: object) -> str | None:
    """Which of the seven kinds a name such as `Test`, `test_failed` or `build_error` means."""
    kind = re.sub(r"_(failed|failure|error)$", "", _token(name))
    return _choice(_KIND_ALIASES.get(kind, kind), FAILURE_KINDS)


def finite_number(value: Any) -> float | None:
    """NumPy's scalars and Decimal count; a boolean, a string, NaN and infinity do not."""
    if isinstance(value, (str, bytes)) or type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def read_metrics(given: Any) -> tuple[EvaluationMetric, ...]:
    """Takes `{"name": number}`, or one or more metrics, each an object or a mapping of fields."""
    if isinstance(given, Mapping) and not ("value" in given and isinstance(given.get("name"), str)):
        given = [EvaluationMetric(name, value) for name, value in given.items()]
    metrics = []
    for item in several(given):
        metric = build(EvaluationMetric, item)
        value = metric.value
        # Loreley lets a mapping of fields spell its number as a string.
        if isinstance(item, Mapping) and isinstance(value, str) and re.search(r"\d", value):
            value = float(value)
        if (number := finite_number(value)) is None:
            raise ValueError(f"metric {metric.name!r} is {value!r:.80}, not a finite number")
        name = _required(metric.name, "a metric's name")
        metrics.append(
            EvaluationMetric(name, number, metric.unit, metric.higher_is_better, metric.details)
        )
    return tuple(metrics)


def several(given: Any) -> tuple[Any, ...]:
    """None, one thing or many, as a tuple."""
    if isinstance(given, Iterable) and not isinstance(given, (str, bytes, Mapping)):
        return tuple(given)
    return () if given is None else (given,)


def build(cls: type[T], given: Any) -> T:
    """An instance as it is, or one made of the keys of a mapping that are its fields."""
    if isinstance(given, cls):
        return given
    if not isinstance(given, Mapping):
        raise ValueError(f"expected {cls.__name__} or a mapping, not {type(given).__name__}")
    names = {item.name for item in fields(cls)}  # type: ignore[arg-type]
    try:
        return cls(**{name: value for name, value in given.items() if name in names})
    except TypeError as error:
        raise ValueError(str(error).replace(".__init__()", "")) from None


def _token(text: object) -> str:
    return re.sub(r"[^a-z0-9]+", "_", str(text or "").lower()).strip("_")


def _choice(text: object, choices: Sequence[str]) -> str | None:
    return _token(text) if _token(text) in choices else None


def _one_of(text: object, choices: Sequence[str]) -> str:
    if (choice := _choice(text, choices)) is None:
        raise ValueError(f"{text!r} is not one of {', '.join(choices)}")
    return choice


def _required(text: object, what: str) -> str:
    if text is None or not str(text).strip():
        raise ValueError(f"{what} must not be blank")
    return str(text).strip()
