"""Runs an evaluator written for OpenEvolve, and stands in for `openevolve.evaluation_result`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from types import ModuleType

from loreleyd.contract import (
    EvalFail,
    EvalPass,
    EvaluationContext,
    EvaluationMetric,
    finite_number,
)
from loreleyd.evaluation.child.results import ends_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FITNESS = "combined_score"
_ERRORS = ("error", "error_message", "error_type")
# The names under which evaluators give the reason for a score of zero, the most telling first.
_REASONS = (*_ERRORS, "failure_reason", "exception", "traceback", "full_traceback", "failure_stage")


class EvaluationResult:
    def __init__(self, metrics: dict[str, Any], artifacts: dict[str, Any] | None = None) -> None:
        self.metrics = metrics
        self.artifacts = artifacts or {}

    @classmethod
    def from_dict(cls, metrics: dict[str, Any]) -> EvaluationResult:
        return cls(metrics)

    def to_dict(self) -> dict[str, Any]:
        return self.metrics

    def has_artifacts(self) -> bool:
        return bool(self.artifacts)


def evaluate(
    module: ModuleType, context: EvaluationContext, program: str, thresholds: Sequence[float]
) -> EvalPass | EvalFail:
    path = context.worktree / program
    if not path.is_file():
        return EvalFail("validation", f"{program} is missing, and it is the program to evaluate")

    cascade = thresholds and hasattr(module, "evaluate_stage1")
    names = [f"evaluate_stage{number}" for number in (1, 2, 3)] if cascade else ["evaluate"]
    merged = EvaluationResult({})
    summary = ""
    for index, name in enumerate(names):
        if not hasattr(module, name):
            break
        if 0 < index <= len(thresholds) and _fitness(merged.metrics) < thresholds[index - 1]:
            summary += f", below the {thresholds[index - 1]:g} that admits to {name}"
            break
        result = _as_result(getattr(module, name)(str(path)), name)
        merged.metrics |= result.metrics
        merged.artifacts |= result.artifacts
        if error := _error_in(result):
            return EvalFail("validation", error, _evidence(merged), _artifacts(merged))
        summary = f"{name} scored {_fitness(merged.metrics):g}"

    numbers = {FITNESS: _fitness(merged.metrics)} | _numbers(merged.metrics)
    return EvalPass(
        summary,
        metrics=[EvaluationMetric(name, value) for name, value in numbers.items()],
        extra={name: value for name, value in merged.metrics.items() if name not in numbers},
        artifacts=_artifacts(merged),
    )


def _as_result(returned: Any, name: str) -> EvaluationResult:
    if isinstance(returned, Mapping):
        metrics, artifacts = returned.get("metrics"), returned.get("artifacts") or {}
        is_scored = FITNESS in returned or _numbers(returned)
        if isinstance(metrics, Mapping) and isinstance(artifacts, Mapping) and not is_scored:
            return EvaluationResult(dict(metrics), dict(artifacts))
        return EvaluationResult(dict(returned))
    if not isinstance(getattr(returned, "metrics", None), Mapping):
        raise ValueError(f"{name} returned {type(returned).__name__}, not a dict of metrics")
    return EvaluationResult(dict(returned.metrics), dict(getattr(returned, "artifacts", {})))


def _numbers(metrics: Mapping[str, Any]) -> dict[str, float]:
    found = {str(name): finite_number(value) for name, value in metrics.items()}
    return {name: number for name, number in found.items() if number is not None}


def _fitness(metrics: Mapping[str, Any]) -> float:
    numbers = _numbers(metrics)
    if FITNESS in metrics:
        if FITNESS not in numbers:
            raise ValueError(f"{FITNESS} is {metrics[FITNESS]!r:.80}, not a finite number")
        return numbers[FITNESS]
    if any(isinstance(value, float) and math.isinf(value) for value in metrics.values()):
        raise ValueError(f"a metric is infinite, and there is no {FITNESS}")
    if not numbers:
        raise ValueError("the result holds no numeric metric")
    return math.fsum(numbers.values()) / len(numbers)


def _error_in(result: EvaluationResult) -> str | None:
    """These evaluators report a failure as a score of zero, which could outrank a real score."""
    metrics, numbers = result.metrics, _numbers(result.metrics)
    zero = numbers[FITNESS] == 0 if FITNESS in numbers else not any(numbers.values())
    said = [metrics.get(key) for key in _ERRORS]
    if zero:  # beside a real score, these are only remarks
        said += [place.get(key) for key in _REASONS for place in (metrics, result.artifacts)]
    for message in said:
        if isinstance(message, (str, bytes, BaseException)) and ends_of(message).strip():
            return ends_of(message)
    for key in ("validity", "runs_successfully"):
        if numbers.get(key) == 0 or str(metrics.get(key)) == "False":
            return f"The evaluator reported {key} = {metrics[key]}"
    for key in ("error", "timeout"):
        # A number called error may be a measurement, unless there is no score beside it.
        if str(metrics.get(key)) == "True" or (key == "error" and zero and numbers.get(key) == 0):
            return f"The evaluator reported {key} = {metrics[key]}"
    return None


def _evidence(result: EvaluationResult) -> str:
    """OpenEvolve's artifacts are written to be shown to the model."""
    texts = {name: value for name, value in result.artifacts.items() if isinstance(value, str)}
    return "\n".join(f"{name}: {value}" for name, value in (result.metrics | texts).items())


def _artifacts(result: EvaluationResult) -> list[dict[str, Any]]:
    return [
        {
            "key": name,
            "kind": "openevolve",
            "mime_type": "application/octet-stream" if isinstance(value, bytes) else "text/plain",
            "inline_payload": value,
            "visibility": "agent_visible",
        }
        for name, value in result.artifacts.items()
    ]
