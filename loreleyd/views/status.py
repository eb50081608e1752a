"""The campaign at a glance."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from loreleyd.domain.budget import Limits
from loreleyd.domain.evaluation import OutcomeKind
from loreleyd.domain.objectives import Objective, Objectives
from loreleyd.domain.result import Result
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verification import Verification
from loreleyd.views.common import OutageKind, RunState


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
    overshoot: str | None  # the most by which the caps can be passed, in words


class AgentTotals(Value):
    name: str
    jobs: int
    passed: int
    cost_usd: float | None  # of its own calls, so without the judge's; null if any is unknown
    gain: float | None  # the sum of its clear gains, each over its own base; null with no objective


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
    interval: tuple[float, float] | None  # null until it has been measured beside the root
    estimates: Metrics  # unlike `metrics`, these can be compared with the baseline's


class Outage(Value):
    kind: OutageKind
    message: str


class Disk(Value):
    state_dir: str
    state_bytes: int | None  # null until the folder has been measured
    database_bytes: int
    free_bytes: int | None


class Behind(Value):
    """How far the user's branch has moved on from the root."""

    branch: str
    commits: int


class Status(Value):
    name: str
    goal: str
    root: str
    objectives: dict[str, Literal["min", "max"]]  # the first is the primary one
    state: RunState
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
    verified_rounds: int | None  # how far the verification under way has come
    noisy: list[str]  # the metrics that are measured side by side
    comparing: int  # how many commits wait for more rounds of that
    flaky_tests: list[str]  # that have both failed and passed on one commit
    warnings: list[str]
    outages: list[Outage]
    disk: Disk
    last_event: int  # follow the events from here, and none is missed
    epoch: int
    behind: Behind | None  # null if there is no branch, or the repository is a URL
    agents: list[AgentTotals] = []  # those that have had a job
    result: Result | None = None  # the commit to merge; null until one is better than the root
    skipped_merges: dict[str, int] = {}  # by reason; `jobs` and `failures` count them as failed
    taken_out: int = 0  # jobs that passed, and are quarantined or discarded
    why_no_job: str | None = None  # why none could start even after `resume`
    verification_waits_for: str | None = None  # null while it measures
    blocked_hosts: list[str] = []  # that the sandbox kept an agent or the evaluator from

    @property
    def primary(self) -> Objective | None:
        return Objectives(self.objectives).primary
