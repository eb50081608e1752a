"""One metric for many benchmarks, in which halving any one of them counts the same."""

import fnmatch
import statistics
from collections.abc import Iterable

from loreleyd.domain.value import Metrics


def members(pattern: str, names: Iterable[str]) -> set[str]:
    """Only `*` is special, since the names of benchmarks hold brackets and question marks."""
    escaped = pattern.replace("[", "[[]").replace("?", "[?]")
    return {name for name in names if fnmatch.fnmatchcase(name, escaped)}


def geomean(pattern: str, metrics: Metrics) -> float:
    """Raises ValueError, worded to follow the mean's name."""
    names = sorted(members(pattern, metrics))
    if not names:
        raise ValueError(f"takes the metrics named {pattern}, and the step gave none")
    for name in names:
        if metrics[name] <= 0:  # one zero would make the mean zero, whatever the others do
            raise ValueError(f"takes only values above zero, and {name} is {metrics[name]:g}")
    return statistics.geometric_mean(metrics[name] for name in names)
