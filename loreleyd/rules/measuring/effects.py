"""Estimates the difference between two commits from their paired readings.

Both readings of a round are taken close together and in random order, so their difference is free
of the machine's slow drift. Between equal commits it is also symmetric, however skewed the noise.
"""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from statistics import fmean, median

from loreleyd.domain.candidate import Gain
from loreleyd.domain.comparison import Effect
from loreleyd.domain.objectives import Objective
from loreleyd.domain.value import Value
from loreleyd.rules.measuring.student import t_quantile

Pairs = Sequence[tuple[float, float]]  # ours and theirs, for each round

# A round in which the machine's load changed between the two runs is far off. It is not dropped,
# but pulled in to this many standard deviations from the median.
OUTLIER_DEVIATIONS = 2.5
ROUNDS_TO_TELL_OUTLIERS = 8
# How many rounds' worth of say other comparisons have in this one's noise. It is capped because
# the machine may have become noisier since they were measured.
MOST_BORROWED_ROUNDS = 10
NEGLIGIBLE = 0.002  # a share of the metric that is not worth another round
_MEDIAN_TO_DEVIATION = 1.4826  # from the median absolute deviation, for normal noise


class Noise(Value, kw_only=True):
    """How the difference within a round scatters, judged from recent comparisons."""

    proportional: bool = False  # whether differences are taken between logarithms
    variance: float = 0.0
    freedom: int = 0
    reach: float = math.inf  # from the median; a difference beyond it is an outlier


def noise_of(metric: Objective, comparisons: Sequence[Pairs]) -> Noise:
    proportional = _is_proportional(metric, comparisons)
    groups = [_differences(pairs, proportional) for pairs in comparisons if len(pairs) > 1]
    reach = _reach([abs(b - a) / math.sqrt(2) for group in groups for a, b in pairwise(group)])
    freedom = sum(len(group) - 1 for group in groups)
    squares = sum(_squares(_pulled_in(group, reach)) for group in groups)
    variance = squares / freedom if freedom else 0.0
    return Noise(proportional=proportional, variance=variance, freedom=freedom, reach=reach)


def effect_of(pairs: Pairs, noise: Noise, *, borrow: bool = True) -> Effect:
    """`noise` must have been judged with these pairs among the rest.

    With `borrow`, the scatter of other comparisons makes up for having few rounds.
    """
    differences = _differences(pairs, noise.proportional)
    kept, rounds = _pulled_in(differences, noise.reach), len(differences)
    borrowed = min(noise.freedom - (rounds - 1), MOST_BORROWED_ROUNDS) if borrow else 0
    freedom = borrowed + rounds - 1
    if freedom < 1:
        # A single round says nothing of its own error, so take it to be as large as the readings.
        error = 1.0 if noise.proportional else max(*map(abs, pairs[0]), 1.0)
        return Effect(fmean(kept), error, 1, noise.proportional)
    variance = (borrowed * noise.variance + _squares(kept)) / freedom
    # Rounds that were pulled in make the scatter look smaller than it is, and tell less.
    telling = max(0.5, fmean(a == b for a, b in zip(differences, kept, strict=True)))
    variance = max(variance / telling**2, _rounding_variance(pairs, noise.proportional))
    return Effect(fmean(kept), math.sqrt(variance / rounds), freedom, noise.proportional)


def difference(ours: float, theirs: float, proportional: bool) -> float:
    if math.isclose(ours, theirs, rel_tol=1e-14):  # the error of adding floats is no difference
        return 0.0
    return math.log(ours) - math.log(theirs) if proportional else ours - theirs


def applied(effect: Effect, base: float) -> float:
    """What a metric that reads `base` for one commit reads for the other."""
    return base + _amount(effect, effect.mean, base)


def gain_of(
    effect: Effect, metric: Objective, base: float, tails: tuple[float, float] = (0.025, 0.025)
) -> Gain:
    """`tails` are the chances that the true gain is below the interval, and above it."""
    below, above = (effect.error * t_quantile(tail, max(1, effect.freedom)) for tail in tails)
    ends = (effect.mean - metric.sign * below, effect.mean + metric.sign * above)
    low, high = sorted(metric.sign * _amount(effect, end, base) + 0.0 for end in ends)
    return Gain(metric.sign * _amount(effect, effect.mean, base) + 0.0, (low, high))


def standard_score(effect: Effect) -> float:
    """The mean in standard errors, made smaller where the error is itself a rough guess."""
    if not effect.error:
        return math.copysign(math.inf, effect.mean) if effect.mean else 0.0
    return effect.mean / effect.error * 1.96 / t_quantile(0.025, effect.freedom)


def is_negligible(effect: Effect) -> bool:
    widest = abs(effect.mean) + t_quantile(0.025, effect.freedom) * effect.error
    return effect.proportional and widest < NEGLIGIBLE


def resolution(readings: Iterable[float]) -> float:
    """The last decimal place that any of the readings uses; 1 for whole numbers."""
    places = (Decimal(f"{reading:.12g}").normalize().as_tuple().exponent for reading in readings)
    return 10.0 ** min(0, *map(int, places))


def _amount(effect: Effect, change: float, base: float) -> float:
    # The bound keeps the very wide interval of two or three rounds a finite number.
    return abs(base) * math.expm1(min(change, 20.0)) if effect.proportional else change


def _is_proportional(metric: Objective, comparisons: Sequence[Pairs]) -> bool:
    """A busy machine multiplies times and rates, so their ratios are what stays the same.

    A score that is zero, negative or within its own noise of zero has no meaningful ratio.
    """
    least = min((reading for pairs in comparisons for pair in pairs for reading in pair), default=0)
    if least <= 0 or metric.direction == "min":
        return least > 0
    groups = [_differences(pairs, False) for pairs in comparisons]
    steps = [abs(b - a) for group in groups for a, b in pairwise(group)]
    return least > 5 * median(steps or [0.0])


def _differences(pairs: Pairs, proportional: bool) -> list[float]:
    return [difference(ours, theirs, proportional) for ours, theirs in pairs]


def _reach(deviations: Sequence[float]) -> float:
    if len(deviations) < ROUNDS_TO_TELL_OUTLIERS:
        return math.inf
    # A coarse timer mostly repeats itself, and its smallest step is no outlier.
    smallest = min(filter(None, deviations), default=math.inf)
    return max(OUTLIER_DEVIATIONS * _MEDIAN_TO_DEVIATION * median(deviations), 2 * smallest)


def _pulled_in(differences: Sequence[float], reach: float) -> Sequence[float]:
    if len(differences) < 3:  # of two that disagree, either may be the outlier
        return differences
    centre = median(differences)
    return [min(max(each, centre - reach), centre + reach) for each in differences]


def _squares(values: Sequence[float]) -> float:
    centre = fmean(values)
    return sum((value - centre) * (value - centre) for value in values)


def _rounding_variance(pairs: Pairs, proportional: bool) -> float:
    """Readings that agree only because they are rounded must not look certain."""
    step = resolution(reading for pair in pairs[:3] for reading in pair)
    if proportional:
        step /= max(pairs[0])
    return step * step / 6
