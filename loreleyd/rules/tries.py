"""What an agent's checks found, and which of its trees is to be the attempt."""

import math
from collections.abc import Collection, Iterable

from loreleyd.domain.candidate import Gain
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.objectives import MetricLimit, Objectives
from loreleyd.domain.value import Metrics, Value
from loreleyd.rules.measuring.effects import effect_of, gain_of, noise_of

# The number of rounds does not depend on what they show, so the interval means what it says.
MOST_ROUNDS = 6
LEAST_ROUNDS = 2
SHARE_OF_MEASURING = 0.1  # of the time that a published change may be measured for


class Try(Value, kw_only=True):
    """A tree that passed."""

    tree: str
    number: int
    gains: dict[str, Gain] = {}  # on the base, for each watched metric that can be compared
    readings: Metrics = {}  # of the watched metrics that do not vary
    missing: tuple[str, ...] = ()  # watched, but not reported
    beyond: tuple[MetricLimit, ...] = ()

    @property
    def counts(self) -> bool:
        return not (self.missing or self.beyond)


def wants_round(comparison: Comparison, measure_seconds: float) -> bool:
    done, spent = len(comparison.rounds), sum(each.seconds for each in comparison.rounds)
    if done < LEAST_ROUNDS:
        return True
    return done < MOST_ROUNDS and spent + spent / done <= SHARE_OF_MEASURING * measure_seconds


def try_of(
    tree: str,
    number: int,
    metrics: Metrics,
    comparison: Comparison,
    *,
    objectives: Objectives,
    noisy: Collection[str],
    base: Metrics,
    root: Metrics,
) -> Try:
    """A noisy metric is known only from the rounds; its single reading in `metrics` is ignored."""
    gains, readings, values = {}, {}, {}
    for metric in objectives.measured:
        name = metric.name
        if name not in noisy and name in metrics:
            readings[name] = values[name] = metrics[name]
            if name in base:
                gain = metric.gain(base[name], metrics[name])
                gains[name] = Gain(gain, (gain, gain))
        elif name in base and len(pairs := comparison.pairs(name)) >= LEAST_ROUNDS:
            gains[name] = gain_of(effect_of(pairs, noise_of(metric, [pairs])), metric, base[name])
            values[name] = base[name] + metric.sign * gains[name].gain
    return Try(
        tree=tree,
        number=number,
        gains=gains,
        readings=readings,
        missing=tuple(each.name for each in objectives.measured if each.name not in metrics),
        beyond=tuple(
            limit
            for limit in objectives.limits
            if (name := limit.metric.name) in values
            and name in root
            and limit.is_passed(root[name], values[name])
        ),
    )


def best_of(tries: Iterable[Try], objectives: Objectives) -> Try | None:
    """By the primary objective. Of equals, the last."""

    def rank(each: Try) -> tuple[bool, float, int]:
        score = next(iter(_scores(each, objectives)), None)
        return each.counts, score.gain if score else -math.inf, each.number

    return max(tries, key=rank, default=None)


def is_clearly_better(one: Try, other: Try, objectives: Objectives) -> bool:
    """Better in some objective by more than the noise of both, and worse by that much in none."""
    if one.counts != other.counts:
        return one.counts
    signs = set()
    for ours, theirs in zip(_scores(one, objectives), _scores(other, objectives), strict=True):
        if ours is None or theirs is None:  # as for an objective that only the judge scores
            return False
        noise = math.hypot(*((high - low) / 2 for low, high in (ours.interval, theirs.interval)))
        if abs(ours.gain - theirs.gain) > noise:
            signs.add(ours.gain > theirs.gain)
    return signs == {True}


def replaces(best: Try, last: Try | None, objectives: Objectives, *, finished: bool) -> bool:
    """Whether `best` is the attempt, and not the files as the call left them.

    `last` is None if those fail. Where neither is clearly better, an agent that finished has its
    way, and what a dead call left is taken to be half done.
    """
    if last is None:
        return True
    if finished:
        return is_clearly_better(best, last, objectives)
    return not is_clearly_better(last, best, objectives)


def is_worth_more_than_nothing(best: Try, objectives: Objectives) -> bool:
    """For an agent that undid all its edits: a loss is no better than that."""
    gains = [best.gains.get(metric.name) for metric in objectives.all]
    return best.counts and (not gains or any(gain is None or gain.gain > 0 for gain in gains))


def _scores(each: Try, objectives: Objectives) -> list[Gain | None]:
    """Where the base has no reading, as when it fails, tries are compared by their own."""
    scores = []
    for metric in objectives.all:
        score = each.gains.get(metric.name)
        if score is None and metric.name in each.readings:
            value = metric.sign * each.readings[metric.name]
            score = Gain(value, (value, value))
        scores.append(score)
    return scores
