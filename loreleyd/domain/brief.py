"""What a job's agent is told about the goal and about other jobs."""

from typing import Literal

from loreleyd.domain.evaluation import Capsule
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verdict import Criterion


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
