"""Compares what a step printed with what it printed for the root."""

import difflib
import hashlib
import io
import itertools
import os
import re
from pathlib import Path

from loreleyd.domain.step_result import Printed

KEPT_BYTES = 4 * 2**20

_METRIC_LINE = re.compile(rb"\nMETRIC[ \t][^\n]*")
_LONGEST_PENDING = 2**16
_LINES_COMPARED = 60
_COLUMNS = 200


class OutputDigest:
    """Takes an output of any length as it comes, without what must differ from run to run.

    That is the checkout's path, and METRIC lines.
    """

    def __init__(self, checkout: Path) -> None:
        self._checkout = os.fsencode(checkout)
        self._hash = hashlib.sha256()
        self._start = bytearray()
        self._pending = b"\n"  # so that the first line begins like every other

    def feed(self, chunk: bytes) -> None:
        text = (self._pending + chunk).replace(self._checkout, b"<checkout>")
        cut = max(text.rfind(b"\n"), len(text) - _LONGEST_PENDING, 0)
        self._add(text[:cut])
        self._pending = text[cut:]

    def finish(self) -> Printed:
        self._add(self._pending)
        return Printed(digest=self._hash.hexdigest(), start=bytes(self._start[1:]))

    def _add(self, text: bytes) -> None:
        text = _METRIC_LINE.sub(b"", text)
        self._hash.update(text)
        self._start += text[: KEPT_BYTES + 1 - len(self._start)]


def difference(expected: Printed, found: Printed) -> str:
    """A diff of the lines around the first that differs."""
    if expected.start == found.start:
        return f"The first {KEPT_BYTES // 2**20} MiB are the same, and the rest is not."
    pairs = enumerate(itertools.zip_longest(expected.start, found.start))
    same = expected.start[: next(place for place, (old, new) in pairs if old != new)]
    line, column = same.count(b"\n"), len(same) - same.rfind(b"\n") - 1
    first, left = max(0, line - 2), max(0, column - _COLUMNS // 2)
    old, new = (
        [
            _shown(text[left : left + _COLUMNS])
            for text in itertools.islice(io.BytesIO(each.start), first, first + _LINES_COMPARED)
        ]
        for each in (expected, found)
    )
    changes = list(difflib.unified_diff(old, new, n=2, lineterm=""))[2:]
    heading = f"It differs from line {line + 1}, column {column + 1} (- expected, + printed):"
    return "\n".join([heading, *("..." if c.startswith("@@") else c for c in changes[1:])])


def _shown(line: bytes) -> str:
    """Differences that the eye would miss are spelt out."""
    text = line.decode(errors="backslashreplace").replace("\r", "\\r").replace("\0", "\\0")
    if not text.endswith("\n"):
        return text if len(line) in (0, _COLUMNS) else f"{text}[no line break]"
    return re.sub(r"[ \t]\Z", r"\g<0>[end of line]", text[:-1])
