"""What a change does to one file."""

import io
from collections.abc import Collection

from loreleyd.domain.value import Value


class Hunk(Value):
    """Puts `text` in place of the old lines from `start` up to `end`, counted from 0."""

    start: int
    end: int
    text: bytes


class EditedFile(Value, kw_only=True):
    path: str
    old: bytes = b""  # these two are empty for a file that is too large to be taken apart
    new: bytes = b""
    hunks: tuple[Hunk, ...] = ()  # none for a file that is new, deleted or no plain text

    def without(self, hunks: Collection[int | None]) -> bytes:
        lines = io.BytesIO(self.old).readlines()
        for number, hunk in reversed(list(enumerate(self.hunks))):
            if number not in hunks:
                lines[hunk.start : hunk.end] = [hunk.text]
        return b"".join(lines)
