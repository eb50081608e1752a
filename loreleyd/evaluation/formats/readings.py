"""What the readers of benchmarks share: one unit of time, and one value for each name."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

Reading = tuple[str, float]  # a metric's name and its value

_UNITS_IN_A_SECOND = {
    unit: amount
    for units, amount in [
        ("ps", 1e12),
        ("ns nsec nanosecond nanoseconds", 1e9),
        ("us \N{MICRO SIGN}s \N{GREEK SMALL LETTER MU}s usec microsecond microseconds", 1e6),
        ("ms msec millisecond milliseconds", 1e3),
        ("s sec secs second seconds", 1),
        ("min minute minutes", 1 / 60),
        ("h hr hour hours", 1 / 3600),
        ("day", 1 / 86400),
    ]
    for unit in units.split()
}


class BenchmarkFailed(Exception):
    """The tool exited with 0, but says that the code under one of its benchmarks went wrong."""


def in_seconds(amount: float, unit: str) -> float:
    """Tools pick the unit that suits the size, so a faster candidate may get another."""
    if unit not in _UNITS_IN_A_SECOND:
        raise ValueError(f"{unit[:40]!r} is not a unit of time")
    return amount / _UNITS_IN_A_SECOND[unit]


def medians(readings: Iterable[Reading]) -> list[Reading]:
    """One reading for each name. Unlike a mean, it is not moved by one disturbed repetition."""
    values = defaultdict(list)
    for name, value in readings:
        values[name].append(value)
    return [(name, statistics.median(each)) for name, each in values.items()]


def by_shortest_name(readings: Sequence[tuple[str, str, float]]) -> list[Reading]:
    """Each has a short and a long name. The long one is used where a short one is shared."""
    uses = Counter(short for short, _ in {(short, long) for short, long, _ in readings})
    return [(short if uses[short] == 1 else long, value) for short, long, value in readings]
