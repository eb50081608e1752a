"""When a comparison has had enough rounds, and how much of what it found counts."""

import math
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from loreleyd.domain.comparison import Comparison, Effect, Round
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import Objective, Objectives
from loreleyd.domain.value import Metrics
from loreleyd.rules.measuring.effects import (
    Noise,
    difference,
    effect_of,
    is_negligible,
    noise_of,
    standard_score,
)

RECENT_COMPARISONS = 16  # from which the noise is judged
MOST_ROUNDS = 14  # at the first look
MOST_ROUNDS_AGAIN = 8
MOST_SIDE_BY_SIDE = 3  # commits that share one round's run of their base

# These are in standard errors. A comparison stops once its mean is this far from zero, on the
# side of a gain or of a loss. Both bars fall as rounds go by: a difference that is still hard to
# see by then is small, so a wrong answer costs little, and more rounds would be better spent on
# the next change. The values come from `tests.bench.noise`, on seeds that are not reported.
GAIN_BAR = (2.8, 0.8)  # at the first round, and at the last
LOSS_BAR = (1.3, -0.6)
CREDITED_FROM = 0.6
AGREES_WITHIN = 2.5

FAILURES_TO_GIVE_UP = 3


def next_round(waiting: Sequence[Comparison], leader: str | None) -> list[Comparison]:
    """Which of the open comparisons, given oldest first, share the next round.

    Changes to the leader come first, since the next job's base depends on them.
    """
    ordered = sorted(waiting, key=lambda each: (each.reason == "headline", each.against != leader))
    return [each for each in ordered if each.against == ordered[0].against][:MOST_SIDE_BY_SIDE]


def measured_by(
    waiting: Sequence[Comparison], base: str, commits: Collection[str]
) -> list[Comparison]:
    """The open comparisons to which a round of those commits adds."""
    return [each for each in waiting if each.against == base and each.commit in commits]


def with_round(
    comparison: Comparison,
    ours: Evaluation,
    theirs: Evaluation,
    objectives: Objectives,
    seconds: float,
) -> Comparison:
    """A run that lacks the primary objective has failed, as far as a round is concerned."""
    needed = [metric.name for metric in objectives.measured[:1] if metric == objectives.primary]

    def failure(run: Evaluation) -> str | None:
        if not run.passed:
            return run.summary or run.outcome
        missing = (name for name in needed if name not in run.metrics)
        return next((f"the evaluator reported no metric named {name}" for name in missing), None)

    def readings(run: Evaluation) -> Metrics | None:
        names = (metric.name for metric in objectives.measured if metric.name in run.metrics)
        return None if failure(run) else {name: run.metrics[name] for name in names}

    return replace(
        comparison,
        rounds=(*comparison.rounds, Round(readings(ours), readings(theirs), seconds)),
        failure=failure(ours) or comparison.failure,
        failure_against=failure(theirs) or comparison.failure_against,
    )


def assessed(
    comparison: Comparison,
    metrics: Sequence[Objective],
    recent: Sequence[Comparison],
    *,
    max_seconds: float,
) -> Comparison:
    """Estimates each of the noisy `metrics`, and closes the comparison if all are settled."""
    effects, credits, is_settled = {}, {}, True
    for metric in metrics:
        if not (pairs := comparison.pairs(metric.name)):
            is_settled = False
            continue
        noise = noise_of(metric, [pairs, *(other.pairs(metric.name) for other in recent)])
        effect = effects[metric.name] = effect_of(pairs, noise)
        if confirmed := _confirmed(comparison, metric, effect, noise):
            credits[metric.name] = confirmed
        else:
            credits[metric.name] = _credit(effect)
            is_settled &= _is_clear(comparison, metric, effect)
    is_over = is_settled or _is_spent(comparison, max_seconds) or keeps_failing(comparison.rounds)
    return replace(comparison, effects=effects, credits=credits, is_open=not is_over)


def keeps_failing(rounds: Sequence[Round]) -> bool:
    """Whether the commit fails so much more often than the other that it is not bad luck."""
    ours = sum(each.ours is None and each.theirs is not None for each in rounds)
    theirs = sum(each.theirs is None and each.ours is not None for each in rounds)
    return ours >= FAILURES_TO_GIVE_UP + 2 * theirs and 2 * ours > len(rounds)


def worth_another_look(
    changes: Sequence[Comparison], primary: Objective, leader: str | None
) -> list[Comparison]:
    """The changes that earned no credit at their first look, but may well be gains.

    One that has been built on is part of what was built, whatever another look would find.
    """
    in_use = {leader, *(each.against for each in changes)}

    def is_hopeful(comparison: Comparison) -> bool:
        effect = comparison.effects.get(primary.name)
        if effect is None:  # no round gave readings, and through no fault of its own
            return not keeps_failing(comparison.rounds)
        is_credited = comparison.credits[primary.name].mean != 0
        return not is_credited and primary.sign * effect.mean > 0 and not is_negligible(effect)

    return [c for c in changes if c.look == 1 and c.commit not in in_use and is_hopeful(c)]


def reopened(comparison: Comparison) -> Comparison:
    return replace(
        comparison,
        is_open=True,
        look=comparison.look + 1,
        look_began=len(comparison.rounds),
        is_tried_on_tip=False,
        tip_failure=None,
        tip_note=None,
    )


def _confirmed(
    comparison: Comparison, metric: Objective, effect: Effect, noise: Noise
) -> Effect | None:
    """Where earlier rounds say what to expect, as for a merge, one that agrees is enough."""
    expected = comparison.expected
    ours = expected and expected.ours and expected.ours.get(metric.name)
    theirs = expected and expected.theirs and expected.theirs.get(metric.name)
    if not isinstance(ours, float) or not isinstance(theirs, float):
        return None
    if noise.proportional and min(ours, theirs) <= 0:
        return None
    mean, rounds = difference(ours, theirs, noise.proportional), len(comparison.pairs(metric.name))
    if effect.freedom < 4 or abs(effect.mean - mean) > AGREES_WITHIN * effect.error:
        return None
    weight = rounds / (rounds + comparison.expected_rounds)
    combined = mean + weight * (effect.mean - mean)
    return replace(effect, mean=combined) if combined * mean > 0 or mean == 0 else None


def _is_clear(comparison: Comparison, metric: Objective, effect: Effect) -> bool:
    pairs = comparison.pairs(metric.name)
    if len(comparison.this_look) < 2 or len(pairs) < 2:
        return False
    if is_negligible(effect):
        return True
    share = math.sqrt((len(comparison.this_look) - 1) / (_most_rounds(comparison) - 1))
    gain_bar, loss_bar = (first + share * (last - first) for first, last in (GAIN_BAR, LOSS_BAR))
    score = metric.sign * standard_score(effect)
    # One wild round can carry the mean of two, so they must point the same way.
    gains = [metric.gain(theirs, ours) for ours, theirs in pairs]
    if len(gains) == 2 and gains[0] * gains[1] < 0:
        return False
    return score >= gain_bar or score <= -loss_bar


def _credit(effect: Effect) -> Effect:
    """An effect that is too small to tell from luck counts as none."""
    bar = GAIN_BAR[0] if is_negligible(effect) else CREDITED_FROM
    return effect if abs(standard_score(effect)) >= bar else replace(effect, mean=0.0)


def _most_rounds(comparison: Comparison) -> int:
    return MOST_ROUNDS if comparison.look == 1 else MOST_ROUNDS_AGAIN


def _is_spent(comparison: Comparison, max_seconds: float) -> bool:
    """No round is begun that would, at the pace so far, end past the time allowed."""
    rounds = comparison.this_look
    seconds = sum(each.seconds for each in rounds)
    is_out_of_time = seconds + seconds / len(rounds) > max_seconds
    failed = sum(each.ours is None or each.theirs is None for each in rounds)
    if failed == len(rounds):  # a failure must not cost a change its only round
        return failed >= FAILURES_TO_GIVE_UP
    return is_out_of_time or len(rounds) >= _most_rounds(comparison)
