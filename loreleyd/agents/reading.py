"""Reads what an agent wrote, which may be of any size and need not be what it should."""

import os
import stat
from collections.abc import Callable
from pathlib import Path

LINE_LIMIT = 8 * 1024 * 1024


class Lines:
    """Hands on a stream of bytes line by line, dropping what a line has beyond `limit`."""

    def __init__(self, listener: Callable[[bytes], None], limit: int = LINE_LIMIT) -> None:
        self._listener = listener
        self._limit = limit
        self._line = bytearray()

    def feed(self, chunk: bytes) -> None:
        *ended, rest = chunk.split(b"\n")
        for piece in ended:
            self._add(piece)
            self.flush()
        self._add(rest)

    def flush(self) -> None:
        if self._line:
            line, self._line = bytes(self._line), bytearray()
            self._listener(line)

    def _add(self, piece: bytes) -> None:
        self._line += piece[: self._limit - len(self._line)]


def read_file(path: Path, limit: int, offset: int = 0) -> bytes:
    """Empty for a file that is missing, or is a link, a pipe or anything but a plain file."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        return b""
    try:
        plain = stat.S_ISREG(os.fstat(descriptor).st_mode)
        return os.pread(descriptor, limit, offset) if plain else b""
    finally:
        os.close(descriptor)


class Follower:
    """Hands on the new lines of the files in `folder` that match `pattern`, as they grow."""

    def __init__(self, folder: Path, pattern: str, listener: Callable[[bytes], None]) -> None:
        self._folder = folder
        self._pattern = pattern
        self._listener = listener
        self._files: dict[Path, tuple[int, Lines]] = {}

    def poll(self) -> None:
        try:
            paths = sorted(self._folder.glob(self._pattern))
        except OSError:
            return
        for path in paths:
            offset, lines = self._files.get(path) or (0, Lines(self._listener))
            chunk = read_file(path, LINE_LIMIT, offset)
            self._files[path] = offset + len(chunk), lines
            lines.feed(chunk)
