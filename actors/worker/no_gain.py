"""Turns a pass that is clearly no better than its base into a failure, which can be reworked."""

from msgspec.structs import replace

from actors.runtime import Mailbox
from actors.worker.rounds import after_round
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.objectives import Objectives
from loreleyd.evaluation.capsule import rejection
from loreleyd.rules import no_gain as rules
from loreleyd.text.words import number
from loreleyd.views.wording import gain_in_words


async def without_gain(
    job: Assignment, evaluator: Mailbox, subject: Subject, passed: Evaluation
) -> Evaluation | None:
    """None for a change that is better, may be, or cannot be compared."""
    base, objectives = job.brief.base_metrics, Objectives(job.brief.objectives)
    metrics = objectives.all
    if job.kind not in ("seed", "evolution") or not metrics or metrics != objectives.measured:
        return None
    if objectives.missing_from(base) or objectives.missing_from(passed.metrics):
        return None

    comparison = Comparison(commit=subject.commit, against=job.base)
    while True:
        gains = rules.gains_so_far(comparison, metrics, job.brief.noisy, passed.metrics, base)
        # Even a metric that has never varied is read once more: a call costs more than a round.
        if comparison.rounds and rules.is_clear(gains, metrics, base):
            break
        seconds = sum(each.seconds for each in comparison.rounds)
        is_spent = len(comparison.rounds) >= rules.MOST_ROUNDS or seconds > job.measure_seconds
        if is_spent or rules.looks_better(gains):
            return None
        comparison = await after_round(evaluator, comparison, subject.goal, objectives)
        if comparison.failure or comparison.failure_against:
            return None

    figures = "; ".join(
        f"{metric.name} against the base's {number(base[metric.name])}:"
        f" {gain_in_words(gain.gain, gain.interval, base[metric.name])}"
        for metric, gain in gains.items()
    )
    failure = rejection(
        stage="measuring",
        kind="no_gain",
        summary=f"The change passes, but gains nothing: {figures}",
        details="The change and its base were measured side by side.",
        diff_summary=subject.diff_summary,
    )
    return replace(failure, metrics=passed.metrics)
