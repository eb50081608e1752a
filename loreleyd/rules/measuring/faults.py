"""The one rule for a measurement that fails through no fault of the commit's: take it again."""

from collections.abc import Iterable

from loreleyd.domain.evaluation import Evaluation

MOST_TRIES = 2


def is_fault(evaluation: Evaluation) -> bool:
    return evaluation.outcome not in ("passed", "candidate_failed")


def should_repeat(evaluations: Iterable[Evaluation], earlier_tries: int) -> bool:
    return earlier_tries + 1 < MOST_TRIES and any(map(is_fault, evaluations))
