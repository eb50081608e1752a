"""What the rounds can be expected to see, and to cost, given the noise of one run."""

import math

from loreleyd.rules.measuring.comparing import MOST_ROUNDS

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
