"""Computes a verdict from scores, and says what it means to the archive and the coder."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Metrics
from loreleyd.domain.verdict import Criterion, CriterionResult, Verdict
from loreleyd.evaluation.capsule import rejection


def result_of(criterion: Criterion, score: float, notes: str = "") -> CriterionResult:
    threshold = 1.0 if criterion.binary else criterion.threshold
    return CriterionResult(
        name=criterion.name,
        score=score,
        weight=criterion.weight,
        threshold=threshold,
        passed=score >= threshold,
        binary=criterion.binary,
        notes=notes,
    )


def verdict_of(
    results: Sequence[CriterionResult],
    *,
    critique: str,
    iteration: int,
    max_iterations: int,
    counter_proposal: Mapping[str, Any] | None = None,
) -> Verdict:
    """A high total does not make up for one missed threshold."""
    earned = math.fsum(result.score * result.weight for result in results)
    possible = math.fsum(result.weight for result in results)
    return Verdict(
        passed=all(result.passed for result in results),
        weighted_total=round(earned / possible, 9),
        scores={result.name: result.score for result in results},
        criterion_results=tuple(results),
        critique=critique,
        iteration=iteration,
        max_iterations=max_iterations,
        counter_proposal=dict(counter_proposal) if counter_proposal else None,
    )


def metrics_of(verdict: Verdict) -> Metrics:
    scores = {f"judge.{name}": score for name, score in verdict.scores.items()}
    return {"judge.total": verdict.weighted_total, **scores}


def rejection_of(verdict: Verdict, diff_summary: str) -> Evaluation:
    """What the coder is told of a failing verdict."""
    failed = [result for result in verdict.criterion_results if not result.passed]
    parts = ["Failed criteria:\n" + "\n".join(map(_describe, failed))]
    if verdict.critique:
        parts.append(f"Critique:\n{verdict.critique}")
    if verdict.counter_proposal:
        proposal = json.dumps(verdict.counter_proposal, ensure_ascii=False)
        parts.append(f"Counter-proposal:\n{proposal}")
    return rejection(
        stage="judge",
        kind="judge",
        summary=f"{_tally(verdict)}; the judge failed {', '.join(each.name for each in failed)}",
        details="\n\n".join(parts),
        diff_summary=diff_summary,
    )


def _tally(verdict: Verdict) -> str:
    passed = sum(result.passed for result in verdict.criterion_results)
    return f"{passed}/{len(verdict.criterion_results)} criteria passed"


def _describe(result: CriterionResult) -> str:
    standing = (
        "not met" if result.binary else f"scored {result.score:g}, needs {result.threshold:g}"
    )
    return f"- {result.name}: {standing}. {result.notes}".rstrip()
