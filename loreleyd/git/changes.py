"""Differences between trees, and a cache that spares most jobs a git process for them."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec

from loreleyd.git.command import split_paths

_MOST_CACHED_PATHS = 100

K = TypeVar("K")
V = TypeVar("V")


class FileChange(msgspec.Struct, frozen=True):
    """One path that differs. Modes are git's octal text; a missing side is None."""

    path: str
    old_mode: str | None
    new_mode: str | None
    old_blob: str | None
    new_blob: str | None


def parse_changes(raw: bytes) -> list[FileChange]:
    """Reads the output of `git diff-tree -r -z`."""
    fields = split_paths(raw)
    return [
        FileChange(path, *(side if side.strip("0") else None for side in details[1:].split()[:4]))
        for details, path in zip(fields[::2], fields[1::2], strict=True)
    ]


class ChangeCache:
    """A checkout mostly moves from a candidate back to its base, or on to another child of it."""

    def __init__(self) -> None:
        self._steps: dict[tuple[str, str], Sequence[FileChange]] = {}
        # A start asks many times for all of the root's files.
        self._last_long: dict[tuple[str, str], Sequence[FileChange]] = {}

    def add(self, old: str, new: str, changes: Sequence[FileChange]) -> None:
        if len(changes) <= _MOST_CACHED_PATHS:
            remember(self._steps, (old, new), tuple(changes), 128)
        else:
            self._last_long = {(old, new): tuple(changes)}

    def get(self, old: str, new: str) -> list[FileChange] | None:
        if old == new:
            return []
        for known in (self._steps, self._last_long):
            if (old, new) in known:
                return list(known[old, new])
        for (base, child), undone in self._steps.items():
            if child == old and (base == new or (base, new) in self._steps):
                return _between(undone, self._steps.get((base, new), ()))
        return None


def _between(undone: Sequence[FileChange], done: Sequence[FileChange]) -> list[FileChange]:
    """The way from one child of a tree to another, given the step to each."""
    base = {change.path: (change.old_mode, change.old_blob) for change in (*undone, *done)}
    old = base | {change.path: (change.new_mode, change.new_blob) for change in undone}
    new = base | {change.path: (change.new_mode, change.new_blob) for change in done}
    return [
        FileChange(path, old[path][0], new[path][0], old[path][1], new[path][1])
        for path in sorted(base)
        if old[path] != new[path]
    ]


def remember(cache: dict[K, V], key: K, value: V, limit: int) -> None:
    cache[key] = value
    if len(cache) > limit:
        del cache[next(iter(cache))]
