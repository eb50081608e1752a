"""The judge's criteria, and its verdict on a change."""

from typing import Any

from loreleyd.domain.value import Metrics, Value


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
