"""Quantiles of Student's t distribution, which the standard library lacks."""

import functools
import math


@functools.lru_cache(maxsize=4096)
def t_quantile(tail: float, freedom: int) -> float:
    """The value that t exceeds with probability `tail`, which must be below one half."""
    low, high = 0.0, math.pi / 2
    for _ in range(55):  # halves the range of the angle until a float can tell no difference
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < 1 - 2 * tail else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """The probability that |t| is below sqrt(freedom) * tan(angle).

    For whole degrees of freedom this is a finite series in the cosine of the angle.
    """
    cosine, is_odd = math.cos(angle), freedom % 2
    term, total = cosine if is_odd else 1.0, 0.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    series = math.sin(angle) * total
    return 2 / math.pi * (angle + series) if is_odd else series
