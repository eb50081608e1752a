"""Reads `METRIC name=value` lines from an output of any length, as it comes."""

import math
import re

from loreleyd.domain.value import Metrics
from loreleyd.text.sanitize import printable

_LONGEST_LINE = 4096
_MOST_LINES = 10_000
_START = re.compile(r"METRIC(?![\w-])")
_NUMBER = r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?"
_LINE = re.compile(rf"METRIC[ \t]++([^\s=]++)[ \t]*+=[ \t]*+({_NUMBER})", re.ASCII)


class MetricLines:
    """Feed it bytes, then call `finish`. The first line that is in doubt is kept as `problem`."""

    def __init__(self) -> None:
        self.metrics: Metrics = {}
        self.problem: str | None = None
        self.stray: dict[str, str] = {}  # by name, metrics that did not begin their line
        self._pending = b""

    def feed(self, chunk: bytes) -> None:
        whole, _, pending = (self._pending + chunk).replace(b"\r", b"\n").rpartition(b"\n")
        self._pending = pending[: _LONGEST_LINE + 1]
        if b"METRIC" in whole and not self.problem:
            for line in whole.split(b"\n"):
                if b"METRIC" in line and not self.problem:
                    self._read(line[: _LONGEST_LINE + 1])

    def finish(self) -> None:
        self.feed(b"\n")

    def _read(self, raw: bytes) -> None:
        line = printable(raw.decode("utf-8-sig", errors="replace")).strip()
        if not _START.match(line):
            # make echoes its commands, so `echo METRIC size=1` cannot count.
            if (stray := _LINE.search(line)) and len(self.stray) < 8:
                self.stray.setdefault(stray[1], line)
            return
        match = _LINE.fullmatch(line) if len(raw) <= _LONGEST_LINE else None
        if match is None or not math.isfinite(float(match[2])):
            self.problem = f"{line[:200]!r} is not of the form METRIC name=number"
        elif match[1] in self.metrics:
            self.problem = f"metric {match[1]} is given twice, the second time in {line[:200]!r}"
        elif len(self.metrics) == _MOST_LINES:
            self.problem = f"it printed more than {_MOST_LINES} metrics"
        else:
            self.metrics[match[1]] = float(match[2])
