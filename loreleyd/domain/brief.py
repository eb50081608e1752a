"""What a job's agent is told about the goal and about other jobs."""

from loreleyd.domain.candidate import Gain
from loreleyd.domain.evaluation import Artifact, Capsule
from loreleyd.domain.memory import Idea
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
    donor: str | None = None  # for a merge, the commit whose change it is
    is_held: bool = False  # whether the new job's base has the change


class StepOutline(Value, kw_only=True):
    """One of the evaluator's steps."""

    kind: str
    command: str
    measures: tuple[str, ...] = ()
    same_output: bool = False
    runs_tests: bool = False


class Guide(Value, kw_only=True):
    """One of the root's own files of instructions for agents, sanitised."""

    name: str
    text: str
    is_cut: bool = False


class Brief(Value, kw_only=True):
    """What a job's agent is told."""

    goal: str
    objectives: dict[str, Direction] = {}  # the first is the primary one
    limits: tuple[MetricLimit, ...] = ()
    editable: tuple[str, ...] = ()
    protected: tuple[str, ...] = ()
    root: str | None = None
    always_protected: tuple[str, ...] = ()
    guides: tuple[Guide, ...] = ()
    steps: tuple[StepOutline, ...] = ()
    noisy: tuple[str, ...] = ()
    smallest_gain: float | None = None  # that can be seen in the primary objective, if it is noisy
    hints: tuple[str, ...] = ()
    ideas: tuple[Idea, ...] = ()  # the campaign's memory, newest first
    memory_file: str | None = None  # where the agent can read all of that
    rank: int = 1  # which of the most promising places the job is to take
    baseline_metrics: Metrics = {}
    base_metrics: Metrics = {}
    inspirations: tuple[Precedent, ...] = ()
    tried: tuple[Precedent, ...] = ()  # from this base, without gain
    under_way: tuple[Precedent, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    capsule: Capsule | None = None  # why the root fails, or why the continued job did
    continued: bool = False  # the worktree starts with a failed job's change applied
    profile: str = ""  # of the base, sanitised
    artifacts: tuple[Artifact, ...] = ()  # the base's, if they are for agents
    checks: int = 0  # how many trees it may try with `loreleyd-check`
