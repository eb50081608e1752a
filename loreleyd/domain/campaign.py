"""What a campaign remembers apart from its jobs and candidates. It is stored as JSON.

Each part has one module of `loreleyd.campaign` that writes it, which its docstring names.
"""

from loreleyd.domain.budget import Budget
from loreleyd.domain.candidate import Gain
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.upstream import Carrying, Upstream
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verification import Verification


class Baseline(Value, kw_only=True):
    evaluation: Evaluation  # its metrics are means over the runs
    spread: Metrics = {}  # the standard deviation of each metric; empty after a single run


class Epoch(Value, kw_only=True):
    """A root together with an evaluator. Scores are never compared across two. See `epochs`."""

    number: int = 1
    root: str
    objectives: Objectives = Objectives()
    fingerprints: dict[str, str] = {}  # of the evaluator, the judge and the search settings
    baseline: Baseline | None = None
    noisy: tuple[str, ...] = ()  # the watched metrics that have been seen to vary between runs
    flaky_tests: tuple[str, ...] = ()  # as the evaluations have named them
    blocked_hosts: tuple[str, ...] = ()  # that the sandbox kept an agent or the evaluator from

    @property
    def root_metrics(self) -> Metrics:
        return self.baseline.evaluation.metrics if self.baseline else {}


class Health(Value, kw_only=True):
    """Whether work goes on. See `health`."""

    paused: bool = False
    halt: str | None = None  # why spending stopped; `run` exits 1 on it and `serve` pauses
    idle: str | None = None  # why there is nothing to do
    jobs_without_pass: int = 0
    faults_in_a_row: int = 0  # jobs that failed through no fault of their change


class Headline(Value, kw_only=True):
    """A commit measured against the root."""

    commit: str
    estimates: Metrics
    gain: Gain


class Standing(Value, kw_only=True):
    """Who leads, and by how much. See `standing`."""

    leader: str | None = None
    offered: int = 0  # how many candidates have been offered a cell
    headline: Headline | None = None  # it may be of an earlier leader
    verification: Verification | None = None
    withdrawn: Verification | None = None  # while its winner is taken out
    verified_at: int = 0  # how many candidates there were when the last verification began


class Counters(Value, kw_only=True):
    """See `queue`."""

    jobs: int = 0  # measurements too
    candidates: int = 0
    agent_jobs: int = 0
    merge_jobs: int = 0  # that cost an evaluation


class CampaignState(Value, kw_only=True):
    name: str
    goal: str = ""
    epoch: Epoch
    budget: Budget = Budget()
    health: Health = Health()
    standing: Standing = Standing()
    counters: Counters = Counters()
    upstream: Upstream = Upstream()
    carrying: Carrying = Carrying()
    last_event: int = 0

    @property
    def root(self) -> str:
        return self.epoch.root

    @property
    def objectives(self) -> Objectives:
        return self.epoch.objectives

    @property
    def leader(self) -> str | None:
        return self.standing.leader

    @property
    def is_being_rebuilt(self) -> bool:
        """Whether the leader is about to be replaced by one that git puts together."""
        return bool(self.upstream.moving_to or self.carrying.waiting)

    def branch(self, ending: str) -> str:
        return f"loreleyd/{self.name}/{ending}"
