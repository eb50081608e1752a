"""Why a candidate that passed may not compete for a cell or for the lead."""

from loreleyd.domain.campaign import Epoch
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.value import Metrics


def obstacle(candidate: Candidate, epoch: Epoch) -> str | None:
    """None also for one that is still being measured."""
    if candidate.failure:
        return candidate.failure
    if candidate.metrics is None:
        return "an earlier evaluator scored it"
    if missing := epoch.objectives.missing_from(candidate.metrics):
        return f"it has no value for {', '.join(missing)}"
    return limit_passed(epoch.objectives, epoch.root_metrics, candidate.estimates or {})


def limit_passed(objectives: Objectives, root: Metrics, ours: Metrics) -> str | None:
    for limit in objectives.limits:
        name = limit.metric.name
        if name in root and name in ours and limit.is_passed(root[name], ours[name]):
            return (
                f"{name} went from {root[name]:.4g} to {ours[name]:.4g},"
                f" and may get only {limit} worse"
            )
    return None
