"""Whether a pass is clearly no better than its base, from rounds of the two side by side."""

from collections.abc import Collection, Mapping, Sequence

from loreleyd.domain.candidate import Gain
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.objectives import Objective
from loreleyd.domain.value import Metrics
from loreleyd.rules.measuring.effects import NEGLIGIBLE, difference, effect_of, gain_of, noise_of

MOST_ROUNDS = 8
LEAST_NOISY_ROUNDS = 3
# The question is asked after every round, so each asking must be strict.
_TAILS = (0.01, 0.01)

Gains = Mapping[Objective, Gain]


def gains_so_far(
    comparison: Comparison,
    objectives: Sequence[Objective],
    noisy: Collection[str],
    ours: Metrics,
    base: Metrics,
) -> Gains:
    """`ours` and `base` are earlier readings. An objective that is still unknown is left out."""
    gains = {}
    for metric in objectives:
        name, pairs = metric.name, comparison.pairs(metric.name)
        varies = any(
            difference(a, ours[name], False) or difference(b, base[name], False) for a, b in pairs
        )
        if name not in noisy and not varies:
            exact = metric.sign * difference(ours[name], base[name], False) + 0.0
            gains[metric] = Gain(exact, (exact, exact))
        elif len(pairs) >= LEAST_NOISY_ROUNDS:
            effect = effect_of(pairs, noise_of(metric, [pairs]))
            gains[metric] = gain_of(effect, metric, base[name], _TAILS)
    return gains


def looks_better(gains: Gains) -> bool:
    return any(each.gain > 0 for each in gains.values())


def is_clear(gains: Gains, objectives: Sequence[Objective], base: Metrics) -> bool:
    return not looks_better(gains) and all(
        metric in gains and gains[metric].interval[1] <= NEGLIGIBLE * abs(base[metric.name])
        for metric in objectives
    )
