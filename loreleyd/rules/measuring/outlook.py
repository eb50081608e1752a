"""What the rounds can be expected to see, and to cost, given the noise of one run."""

import math
from collections.abc import Sequence
from statistics import fmean

from loreleyd.domain.campaign import Epoch
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.value import Metrics
from loreleyd.rules.measuring.comparing import MOST_ROUNDS
from loreleyd.rules.measuring.effects import noise_of

USUAL_ROUNDS = 5  # for one change, on average, in `tests.bench.noise`
STANDARD_ERRORS_TO_SEE = 3


def rounds_allowed(run_seconds: float, max_seconds: float) -> int:
    return max(1, min(MOST_ROUNDS, int(max_seconds / max(2 * run_seconds, 1e-9))))


def smallest_gain(deviation: float, run_seconds: float, max_seconds: float) -> float:
    """The gain that is found about nine times in ten, in the unit of `deviation`."""
    rounds = rounds_allowed(run_seconds, max_seconds)
    return STANDARD_ERRORS_TO_SEE * deviation * math.sqrt(2 / rounds)


def usual_seconds(run_seconds: float, max_seconds: float) -> float:
    """Of the rounds for one change."""
    return 2 * run_seconds * min(USUAL_ROUNDS, rounds_allowed(run_seconds, max_seconds))


def smallest_gain_now(
    epoch: Epoch, recent: Sequence[Comparison], base: Metrics, max_seconds: float
) -> float | None:
    """For a change to a commit that reads `base`. None unless the primary objective is noisy.

    The latest rounds know the noise better than the baseline's few runs did.
    """
    primary, baseline = epoch.objectives.primary, epoch.baseline
    if primary is None or baseline is None or primary.name not in epoch.noisy:
        return None
    noise = noise_of(primary, [each.pairs(primary.name) for each in recent])
    if noise.freedom >= USUAL_ROUNDS and primary.name in base:
        deviation = math.sqrt(noise.variance / 2)  # of one run, from that of a difference
        deviation *= abs(base[primary.name]) if noise.proportional else 1
        run_seconds = fmean(one.seconds for each in recent for one in each.rounds) / 2
    else:
        deviation, run_seconds = baseline.spread.get(primary.name, 0), baseline.evaluation.seconds
        at_root, now = epoch.root_metrics.get(primary.name, 0), base.get(primary.name, 0)
        if at_root > 0 and now > 0 and primary.direction == "min":
            deviation *= now / at_root  # a time that has shrunk scatters that much less
    return smallest_gain(deviation, run_seconds, max_seconds) or None
