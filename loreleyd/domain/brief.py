"""What a job's agent is told about the goal and about other jobs."""

from loreleyd.domain.candidate import Gain
from loreleyd.domain.evaluation import Capsule
from loreleyd.domain.objectives import Direction, MetricLimit
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verdict import Criterion


class Precedent(Value, kw_only=True):
    """Another job, as a prompt may describe it. Its text is not yet sanitised."""

    summary: str  # its report, or its plan if it has none
    commit: str | None = None
    diff_summary: str = ""
    patch: str = ""
    metrics: Metrics = {}  # this and the next are estimates, and so can be compared
    base_metrics: Metrics = {}
    gain: Gain | None = None
    failure: str | None = None  # the kind, if it failed


class Brief(Value, kw_only=True):
    """What a job's agent is told. A seed job's has no history."""

    goal: str
    objectives: dict[str, Direction] = {}  # the first is the primary one
    limits: tuple[MetricLimit, ...] = ()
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
