"""Which metrics need side-by-side rounds, and which can be believed after one run.

A metric is noisy from the moment that one commit gives two different readings. Until then it is
ranked by single runs. Equal readings prove that right only if they have many digits, since a
coarse timer repeats itself too. Short of that proof, some gains are read again as a check.
"""

import math
from collections.abc import Iterable

from loreleyd.domain.campaign import Epoch
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.value import Metrics
from loreleyd.rules.measuring.effects import difference, resolution

DIGITS_THAT_PROVE = 5
FIRST_GAINS_CHECKED = 4
CLOSING_ROUNDS = 3  # of the leader against the root, before the campaign ends


def noisy_at_baseline(epoch: Epoch) -> list[str]:
    spread, means = epoch.baseline.spread if epoch.baseline else {}, epoch.root_metrics
    names = (metric.name for metric in epoch.objectives.measured)
    return [name for name in names if name in spread and _differ(means[name], spread[name])]


def contradicted(objectives: Objectives, earlier: Metrics, again: Metrics) -> list[str]:
    """The metrics that one commit has given differently in two runs."""
    return [
        name
        for name in (metric.name for metric in objectives.measured)
        if name in earlier and name in again and difference(earlier[name], again[name], False)
    ]


def has_many_digits(readings: Iterable[float]) -> bool:
    values = list(readings)
    return max(map(abs, values)) >= resolution(values) * 10.0 ** (DIGITS_THAT_PROVE - 1)


def is_in_doubt(epoch: Epoch) -> bool:
    """Whether candidates are ranked by single runs, with no proof that those can be believed."""
    repeated = epoch.baseline.spread if epoch.baseline else {}
    return not epoch.noisy and not all(
        metric.name in repeated and has_many_digits([epoch.root_metrics[metric.name]])
        for metric in epoch.objectives.measured
    )


def is_worth_checking(candidate: Candidate, checks_so_far: int) -> bool:
    """The first few gains, and then ever fewer candidates: the 16th, the 64th and so on."""
    claims_gain = candidate.gain is not None and candidate.gain.finding == "better"
    is_power_of_four = candidate.number >= 16 and math.log2(candidate.number) % 2 == 0
    return (claims_gain and checks_so_far < FIRST_GAINS_CHECKED) or is_power_of_four


def _differ(mean: float, spread: float) -> bool:
    return difference(mean + spread, mean, False) != 0
