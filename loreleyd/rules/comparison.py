"""Whether a measured gain is real. Higher is better, and samples are paired by round.

A round measures every commit once, close together in time, so a difference within a round is free
of the machine's slow drift. Between equals it is also symmetric, however skewed the noise.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Literal

from loreleyd.domain.value import Value

DUEL_ROUNDS = 3

# The interval's lower end is the claim that people make, so it gets most of the allowed error.
LOWER_SHARE = 0.75


class Estimate(Value, kw_only=True):
    gain: float
    interval: tuple[float, float]


class Conclusion(Value, kw_only=True):
    verdict: Literal["improved", "no_evidence", "regressed"]
    commit: str | None  # the best finalist; None, with a gain of 0, if all of them failed
    gain: float
    interval: tuple[float, float]
    finalists: dict[str, Estimate]


def challenger_wins(challenger: Sequence[float], leader: Sequence[float]) -> bool:
    """Whether the challenger is ahead on average in fresh rounds.

    No significance is asked for. Swapping equals costs nothing, while refusing small real gains
    would stop the search; the fresh samples are what removes the luck of the first score.
    """
    return fmean(_differences(challenger, leader)) > 0


def conclude(
    root: Sequence[float],
    finalists: Mapping[str, Sequence[float]],
    *,
    tested: int,
    confidence: float,
) -> Conclusion:
    """Compares finalists with the root over two or more rounds. `tested` counts failed ones too.

    The intervals hold all at once (Bonferroni), so the winner's still holds after it is picked.
    """
    if not finalists:
        return Conclusion(
            verdict="no_evidence", commit=None, gain=0.0, interval=(0.0, 0.0), finalists={}
        )
    error = (1 - confidence) / max(tested, len(finalists))
    estimates = {
        commit: _estimate(_differences(samples, root), error)
        for commit, samples in finalists.items()
    }
    commit = max(estimates, key=lambda c: (_standing(estimates[c]), estimates[c].gain))
    best = estimates[commit]
    return Conclusion(
        verdict=("regressed", "no_evidence", "improved")[_standing(best)],
        commit=commit,
        gain=best.gain,
        interval=best.interval,
        finalists=estimates,
    )


def _differences(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """Rounding error is no difference, or a deterministic metric would be believed on it."""
    pairs = zip(ours, theirs, strict=True)
    return [0.0 if math.isclose(a, b, rel_tol=1e-14) else a - b for a, b in pairs]


def _estimate(differences: Sequence[float], error: float) -> Estimate:
    """A paired Student's t interval, which shrinks to a point for a deterministic metric."""
    from scipy.special import stdtrit

    gain, rounds = fmean(differences), len(differences)
    standard_error = stdev(differences) / math.sqrt(rounds)
    low, high = (
        gain + standard_error * float(stdtrit(rounds - 1, quantile))
        for quantile in (LOWER_SHARE * error, 1 - (1 - LOWER_SHARE) * error)
    )
    return Estimate(gain=gain, interval=(low, high))


def _standing(estimate: Estimate) -> int:
    """0 if the interval is wholly below zero, 2 if wholly above, and 1 otherwise."""
    low, high = estimate.interval
    return (high >= 0) + (low > 0)
