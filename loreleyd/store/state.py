"""A campaign's own row: loaded with its lock, changed in place, and saved with the transaction."""

from datetime import datetime
from typing import Literal

import msgspec

from loreleyd.domain.budget import Limits
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verification import Verification


class Spending(msgspec.Struct, kw_only=True):
    cost_usd: float = 0.0  # as reported
    tokens: int = 0
    held_usd: float = 0.0  # reservations kept by calls that reported nothing
    held_tokens: int = 0
    unpriced_calls: int = 0
    dearest_usd: float | None = None
    dearest_tokens: int | None = None
    seconds: float = 0.0  # in which a job was running on any host
    clocked_at: datetime | None = None


class Provider(msgspec.Struct, kw_only=True):
    has_answered: bool = False
    failures_in_a_row: int = 0
    backoff_until: datetime | None = None
    trouble: str | None = None


class Baseline(Value, kw_only=True):
    evaluation: Evaluation  # its metrics are means over the runs
    spread: Metrics = {}  # the standard deviation of each metric


class State(msgspec.Struct, kw_only=True):
    name: str
    root: str
    goal: str = ""
    objectives: dict[str, Literal["min", "max"]] = {}  # the first is the primary one
    limits: Limits = Limits()
    fingerprints: dict[str, str] = {}  # of the evaluator, the judge and the search settings

    baseline: Baseline | None = None
    leader: str | None = None
    offered: int = 0
    verification: Verification | None = None
    verified_at_candidate: int = 0  # how many candidates there were when it began

    paused: bool = False
    halt: str | None = None  # why spending stopped; `run` exits 1 on it and `serve` pauses
    idle: str | None = None  # why there is nothing to do

    last_job: int = 0
    last_candidate: int = 0
    last_event: int = 0
    agent_jobs: int = 0
    merge_jobs: int = 0
    jobs_without_pass: int = 0
    faults_in_a_row: int = 0
    spending: Spending = msgspec.field(default_factory=Spending)
    provider: Provider = msgspec.field(default_factory=Provider)

    def branch(self, ending: str) -> str:
        return f"loreleyd/{self.name}/{ending}"

    def scores(self, metrics: Metrics) -> tuple[float, ...] | None:
        """The objectives, signed so that higher is better; None if one is missing."""
        if not self.objectives.keys() <= metrics.keys():
            return None
        return tuple(
            metrics[name] if direction == "max" else -metrics[name]
            for name, direction in self.objectives.items()
        )
