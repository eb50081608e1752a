"""The result of measuring the finalists and the root again."""

from datetime import datetime
from typing import Literal

from loreleyd.domain.value import Value


class Finalist(Value, kw_only=True):
    commit: str
    gain: float | None = None
    interval: tuple[float, float] | None = None
    failure: str | None = None


class ObjectiveResult(Value, kw_only=True):
    """What the verified commit does to one objective, or to a metric that has a limit."""

    name: str
    baseline: float
    value: float
    gain: float
    interval: tuple[float, float]


class Verification(Value, kw_only=True):
    """Gains are in the primary objective's unit, and positive when better."""

    verdict: Literal["improved", "no_evidence", "regressed"]
    commit: str | None = None
    gain: float | None = None
    interval: tuple[float, float] | None = None
    objective: str | None = None
    baseline: float | None = None
    confidence: float
    rounds: int
    held_out: bool
    finalists: tuple[Finalist, ...] = ()
    objectives: tuple[ObjectiveResult, ...] = ()  # the primary one too
    root_failure: str | None = None  # why the root could not be measured
    note: str | None = None
    finished_at: datetime
