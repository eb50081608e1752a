"""Whether an edit pays, judged by rounds of the code with it against the code without it."""

import math
from collections.abc import Collection, Sequence

from loreleyd.domain.candidate import Gain
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.objectives import Objective
from loreleyd.domain.value import Metrics, Value
from loreleyd.rules.measuring.effects import (
    difference,
    effect_of,
    gain_of,
    is_negligible,
    noise_of,
    standard_score,
)

# In standard errors. The values come from `tests.bench.proposals`, on seeds that are not reported.
PAYS_FROM = 1.7
SURELY_PAYS_FROM = 3.0
SURELY_LOSES_FROM = -1.8
FEWEST_ROUNDS = 3
# With fewer, as for a slow benchmark, seeing no gain says little against the campaign's evidence.
ROUNDS_TO_DOUBT = 8


class Worth(Value):
    score: float  # in standard errors, of the objective that gains most clearly
    gain: Gain | None = None  # in the primary objective
    base: float | None = None  # what that reads without the edit
    rounds: int = 0
    is_clear: bool = True

    @property
    def pays(self) -> bool:
        if not self.is_clear and self.rounds < ROUNDS_TO_DOUBT:
            return self.score > 0
        return self.score >= PAYS_FROM


UNMEASURABLE = Worth(math.inf)  # what cannot be measured is not taken away


def worth_of(
    comparison: Comparison,
    first_readings: tuple[Metrics, Metrics],
    objectives: Sequence[Objective],
    noisy: Collection[str],
    recent: Sequence[Comparison],
) -> Worth:
    """`first_readings` are ours and theirs. They are believed for a metric that is not noisy."""
    found = [
        _by_rounds(comparison, each, recent)
        if each.name in noisy
        else _by_readings(*first_readings, each)
        for each in objectives
    ]
    if not found:
        return UNMEASURABLE
    best = max(found, key=lambda each: each.score)
    has_answer = (best.is_clear and best.pays) or all(each.is_clear for each in found)
    is_clear = found[0].is_clear and has_answer
    return Worth(best.score, found[0].gain, found[0].base, len(comparison.rounds), is_clear)


def is_spent(comparison: Comparison, most_rounds: int, max_seconds: float) -> bool:
    rounds, seconds = len(comparison.rounds), sum(each.seconds for each in comparison.rounds)
    return rounds >= most_rounds or (rounds >= 2 and seconds + seconds / rounds > max_seconds)


def _by_readings(ours: Metrics, theirs: Metrics, metric: Objective) -> Worth:
    if metric.name not in ours or metric.name not in theirs:
        return UNMEASURABLE
    gain = metric.sign * difference(ours[metric.name], theirs[metric.name], False) + 0.0
    score = math.copysign(math.inf, gain) if gain else 0.0
    return Worth(score, Gain(gain, (gain, gain)), theirs[metric.name])


def _by_rounds(comparison: Comparison, metric: Objective, recent: Sequence[Comparison]) -> Worth:
    if not (pairs := comparison.pairs(metric.name)):
        return Worth(math.inf, is_clear=False)
    noise = noise_of(metric, [pairs, *(other.pairs(metric.name) for other in recent)])
    effect, base = effect_of(pairs, noise), sum(theirs for _, theirs in pairs) / len(pairs)
    score, is_tiny = metric.sign * standard_score(effect), is_negligible(effect)
    is_clear = is_tiny or not SURELY_LOSES_FROM < score < SURELY_PAYS_FROM
    return Worth(
        # One that is too small to matter may still help in a group, so it keeps its sign.
        min(score, PAYS_FROM / 2) if is_tiny else score,
        gain_of(effect, metric, base),
        base,
        is_clear=is_clear and len(pairs) >= FEWEST_ROUNDS,
    )
