"""Reads a metric from any output, with a user's regular expression."""

import math
import re
import statistics

import regex

from loreleyd.evaluation.formats.readings import in_seconds

# The output is the candidate's, and on the wrong text an innocent pattern can take years. Unlike
# `re`, the `regex` module can give up, and lets the daemon's other threads run meanwhile.
SEARCH_SECONDS = 10
_MOST_MATCHES = 100_000
_NUMBER = re.compile(
    r"[+-]?(?:[1-9]\d{0,2}(?:,\d{3})++(?:\.\d*+)?|\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?", re.ASCII
)
_NUMBER_BEFORE = re.compile(r"(?:\d[.,]?|\d[eE][+-]?|(?<![\w.])[-.])\Z")
_NUMBER_AFTER = re.compile(r"[.,]?\d|[eE][+-]?\d")


def matched_value(pattern: str, output: str) -> float:
    """The median over all matches. Raises ValueError, worded to follow the pattern's name."""
    values = []
    try:
        for match in regex.finditer(
            pattern, output, regex.MULTILINE, timeout=SEARCH_SECONDS, concurrent=True
        ):
            values.append(_value(match, output))
            if len(values) > _MOST_MATCHES:
                raise ValueError(f"matches more than {_MOST_MATCHES:,} times")
    except (TimeoutError, MemoryError):
        raise ValueError("takes too long on this output; make its repetitions simpler") from None
    if not values:
        raise ValueError("matches nothing in the output")
    return statistics.median(values)


def _value(match: re.Match[str], output: str) -> float:
    text, *unit = ((group or "").strip() for group in match.groups())
    if not (_NUMBER.fullmatch(text) and math.isfinite(value := float(text.replace(",", "")))):
        raise ValueError(f"gives {text[:80]!r}, which is not a number such as 1234.5 or 1,234.5")
    # `([\d.]+) ms` finds 234 in "1,234 ms": a slower candidate would seem faster.
    start, end = match.span(1)
    before = output[max(0, start - 4) : start] if start == match.start() else ""
    after = output[end : end + 4] if end == match.end() else ""
    if _NUMBER_BEFORE.search(before) or _NUMBER_AFTER.match(after):
        around = output[max(0, start - 12) : end + 12]
        raise ValueError(f"gives {text[:80]!r}, which is only a part of the number in {around!r}")
    try:
        return in_seconds(value, unit[0]) if unit else value
    except ValueError as error:
        raise ValueError(f"has a second group, but {error}") from None
