"""A folder of the user's repository, and the files that are committed in it."""

import contextlib
import json
import os
import posixpath
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from loreleyd.domain.errors import UsageError
from loreleyd.git.command import Git, complaint, split_paths
from loreleyd.rules.test_files import matching

_MOST_FILES_SEARCHED = 500
_AUTOMATION = ("/.github/workflows/", "/.gitlab-ci.yml", "/Makefile", "/justfile")


@dataclass(frozen=True)
class Folder:
    top: Path
    all_files: Sequence[str]  # of the whole repository
    name: str = ""  # from the top, which has none

    @property
    def path(self) -> Path:
        return self.top / self.name

    @cached_property
    def files(self) -> list[str]:
        start = f"{self.name}/" if self.name else ""
        return [file.removeprefix(start) for file in self.all_files if file.startswith(start)]

    def from_top(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.name, path))

    def at(self, path: str) -> "Folder":
        name = self.from_top(path)
        return Folder(self.top, self.all_files, "" if name == "." else name)

    def upwards(self) -> Iterator["Folder"]:
        """This one, then each above it."""
        yield self
        if self.name:
            yield from self.at("..").upwards()

    def first(self, *names: str) -> str | None:
        return next((name for name in names if name in self.files), None)

    def matching(self, *patterns: str) -> list[str]:
        return matching(patterns, self.files)

    def text(self, name: str) -> str:
        try:
            with (self.path / name).open(encoding="utf-8-sig", errors="replace") as opened:
                return opened.read(2**20)
        except OSError:
            return ""

    def texts(self, *patterns: str) -> dict[str, str]:
        return {name: self.text(name) for name in self.matching(*patterns)[:_MOST_FILES_SEARCHED]}

    def table(self, name: str, *keys: str) -> dict[str, Any]:
        """From a TOML or JSON file. A broken one is left for the project's own tool to report."""
        value: object = None
        with contextlib.suppress(ValueError, RecursionError):
            value = (json.loads if name.endswith(".json") else tomllib.loads)(self.text(name))
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value if isinstance(value, dict) else {}

    @property
    def automation(self) -> str:
        """What the project's CI and task runners do, as text to look for a command in."""
        return "\n".join(self.texts(*_AUTOMATION).values()) + (
            self.at("..").automation if self.name else ""
        )


async def folder_at(path: Path) -> Folder:
    git = Git.as_user(path)
    place = await git.attempt("rev-parse", "--show-toplevel")
    if not place.ok and b"not a git repository" not in place.stderr:
        raise UsageError(f"git cannot be used in {path}: {complaint(place)}")
    listing = await git.attempt("ls-tree", "-r", "-z", "--name-only", "--full-tree", "HEAD")
    if not listing.ok:
        lack, start = (
            ("has no commit", "") if place.ok else ("is no git repository", "git init && ")
        )
        raise UsageError(
            f"{path} {lack}, and a campaign starts from a commit. Make one with:"
            f" {start}git add -A && git commit -m Start"
        )
    top = Path(os.fsdecode(place.stdout.removesuffix(b"\n")))
    return Folder(top, split_paths(listing.stdout)).at(os.path.relpath(path.resolve(), top))
