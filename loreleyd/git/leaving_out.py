"""Finds what a snapshot leaves out: by-products, and files that would make it too large."""

import contextlib
import os
import re
import stat
from collections.abc import Collection, Mapping
from pathlib import Path

from loreleyd.git.command import shown
from loreleyd.rules.by_products import FOLDER_MARKS, is_tools_folder
from loreleyd.settings.scope import ScopeSettings

_SEARCHED_BYTES = 1024 * 1024  # of each file
_MOST_NAMED = 5


def tools_folders(root: Path, strays: Collection[str], new: Collection[str]) -> list[str]:
    """The outermost new folders that a tool made. Each ends with a slash."""
    parents = {
        path[: slash.start()]
        for path in new
        for slash in re.finditer("/", path)
        if _is_within(path[: slash.start()], strays)
    }
    found: set[str] = set()
    for folder in sorted(parents, key=len):
        if not _is_within(folder, found) and (
            is_tools_folder(folder)
            or any(os.path.lexists(root / folder / mark) for mark in FOLDER_MARKS)
        ):
            found.add(folder)
    return sorted(f"{folder}/" for folder in found)


def named_in(root: Path, words: Collection[str], paths: Collection[str]) -> set[str]:
    """Those of `words` that one of the files holds. Blocks, so call it in a thread."""
    found: set[str] = set()
    for path in paths:
        with contextlib.suppress(OSError):
            if stat.S_ISREG(os.lstat(root / path).st_mode):
                with open(root / path, "rb") as file:
                    text = file.read(_SEARCHED_BYTES)
                found.update(word for word in words if _holds(text, word))
    return found


def too_large(
    sizes: Mapping[str, int], new: Collection[str], limits: ScopeSettings
) -> tuple[list[str], str]:
    """The files without which the rest may fit the limits, and the words that say so."""
    excess = limits.excess(len(sizes), sum(sizes.values()))
    left_out = set(new) & sizes.keys() if len(sizes) > limits.max_files else set()
    total = sum(size for path, size in sizes.items() if path not in left_out)
    largest_first = sorted(sizes, key=lambda path: (-sizes[path], path))
    for path in largest_first:
        if total > limits.max_bytes and path not in left_out:
            left_out.add(path)
            total -= sizes[path]
    paths = [path for path in largest_first if path in left_out]
    return paths, f"{excess}, so this was left out: {listed(paths)}" if paths else str(excess)


def listed(paths: Collection[str]) -> str:
    named = ", ".join(shown(path) for path in list(paths)[:_MOST_NAMED])
    return named if len(paths) <= _MOST_NAMED else f"{named} and {len(paths) - _MOST_NAMED} more"


def _holds(text: bytes, word: str) -> bool:
    return re.search(rb"(?<!\w)%s(?!\w)" % re.escape(os.fsencode(word)), text) is not None


def _is_within(path: str, places: Collection[str]) -> bool:
    while path and path not in places:
        path = path.rpartition("/")[0]
    return bool(path)
