"""What the root's first evaluations say: where the campaign starts, and whether it can."""

from collections.abc import Sequence
from statistics import mean, stdev

from msgspec.structs import replace

from loreleyd.domain.campaign import Baseline
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import is_judged
from loreleyd.settings.root import Settings


def runs_needed(settings: Settings) -> int:
    return settings.evaluator.baseline_runs if settings.ranked_by.measured else 1


def baseline_of(runs: Sequence[Evaluation]) -> Baseline:
    if failed := next((run for run in runs if not run.passed), None):
        return Baseline(evaluation=replace(failed, artifacts=()))
    readings = {
        name: [run.metrics[name] for run in runs]
        for name in runs[0].metrics
        if all(name in run.metrics for run in runs)
    }
    # Not fmean, whose rounding would turn a deterministic value into a slightly different one.
    means = {name: mean(values) for name, values in readings.items()}
    return Baseline(
        evaluation=replace(runs[0], metrics=means, artifacts=()),
        spread={name: stdev(values) for name, values in readings.items() if len(values) > 1},
    )


def baseline_problem(settings: Settings, evaluation: Evaluation) -> str | None:
    """Why no campaign can be run from a root with this outcome."""
    if evaluation.outcome == "candidate_failed":
        if not settings.campaign.require_baseline:
            return None
        return (
            f"the baseline fails: {evaluation.summary} (`loreleyd evaluate` shows more;"
            " set campaign.require_baseline = false if the root is meant to fail)"
        )
    if not evaluation.passed:
        return f"the baseline could not be evaluated: {evaluation.summary}"
    descriptors = settings.search.descriptors
    wanted = [metric.name for metric in settings.ranked_by.measured]
    wanted += () if isinstance(descriptors, str) else descriptors
    if missing := [n for n in wanted if n not in evaluation.metrics and not is_judged(n)]:
        return (
            f"the baseline has no metric named {missing[0]};"
            f" the evaluator reported {', '.join(evaluation.metrics) or 'none'}"
        )
    if descriptors == "evaluator" and not evaluation.descriptors:
        return 'search.descriptors is "evaluator", but the baseline has no behavior_descriptors'
    return None
