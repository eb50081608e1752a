"""Moves files between a folder and the private repository.

The index is private and the folder's own `.git` is never read, so nothing that a child writes can
configure the daemon's git. Git is told which paths to look at, and so does no walk of its own.
"""

import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path

import msgspec

from loreleyd.git.command import GitError, complaint, join_paths, shown, split_paths
from loreleyd.git.files import claim_folder, file_time, grant, remove, wait_for_tick
from loreleyd.git.leaks import SecretScreen
from loreleyd.git.manifest import Manifest
from loreleyd.git.repository import SUBMODULE_MODE, FileChange, Repository
from loreleyd.settings.scope import ScopeSettings

LITTER = ("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis")

_LONGEST_PATH = 1024
_MOST_PROBLEMS = 20
_FEW_PATHS = 50  # git restore compares every path it is given with every file
_LISTING_SECONDS = 120.0


class Snapshot(msgspec.Struct, frozen=True):
    """If `problems` is not empty, `tree` lacks some or all of the change: do not evaluate it."""

    tree: str
    problems: tuple[str, ...] = ()
    oversized: bool = False


class Worktree:
    def __init__(
        self,
        repository: Repository,
        path: Path,
        private: Path,
        keep: Sequence[str],
        screen: SecretScreen | None = None,
    ) -> None:
        self._screen = screen
        self.index = private / "index"
        self.excluded = [*LITTER, *("/" + re.sub(r"([\\*?\[ ])", r"\\\1", name) for name in keep)]
        self.tree: str | None = None  # what index and manifest hold; None while they are in doubt
        self.lost_files = False  # set when a tracked file goes; the owner clears it
        self._just_read = False  # no child has been given the files since their last survey
        self._repository = repository
        self._path = path
        self._keep = keep
        self._clock = private / "clock"
        self._git = repository.git.on_files(path, self.index)
        self._manifest = Manifest(path, keep)

    def tracks(self, path: str) -> bool:
        return self._manifest.tracks(path)

    async def write(self, tree: str, *, quick: bool = False) -> None:
        """Makes the files exactly `tree`. Those that are right already keep their times."""
        quick, self._just_read = quick and self._just_read, False
        held, self.tree = self.tree, None
        changes = await self._shortcut(held, tree) if held else None
        if changes is None:
            held, changes = None, await self._repository.changes(None, tree)
            self._manifest = Manifest(self._path, self._keep)
            self.lost_files = True
            await remove([self.index, self.index.with_suffix(".lock")])
        self._note(changes)
        survey = await self._manifest.survey(whole=not quick)
        await remove(self._path / path for path in survey.strays + survey.touched)
        stale = survey.touched + survey.missing
        if stale and self._keep:
            # To make, a source is changed only if it is strictly newer than what was built.
            await wait_for_tick(self._clock, file_time(self._clock))
        if held is None or len(stale) > _FEW_PATHS or not all(c.new_mode for c in changes):
            await self._git.output("read-tree", "--reset", "-i", tree)
            await self._git.output("checkout-index", "-fuz", "--stdin", stdin=join_paths(stale))
        elif stale:
            await self._git.output("restore", f"--source={tree}", "-SW", "--", *stale)
        if stale:
            await wait_for_tick(self._clock, self._manifest.stamp(stale))
        self.tree = tree

    async def read(self, limits: ScopeSettings) -> Snapshot:
        """Stores the files as a tree. With a screen, secrets are first redacted in the files."""
        held = self.tree
        assert held is not None, "a snapshot follows a reset"
        survey = await self._manifest.survey()
        problems = [_nested(path) for path in survey.strays if os.path.basename(path) == ".git"]
        paths = survey.touched
        if any(os.path.basename(path) not in LITTER for path in survey.strays):
            paths = paths + await self._new_files(problems)
        sizes = self._measure(paths, problems)
        # Files of unchanged size may only have been touched, so they are left to the gate.
        grown = [size for path, size in sizes.items() if size != self._manifest.size(path)]
        if excess := limits.excess(len(grown), sum(grown)):
            return Snapshot(held, (excess,), oversized=True)
        paths = list(sizes)
        if self._screen:
            paths = await self._screen.clear(self._path, paths, held, problems)
        if paths or survey.missing:
            problems += await self._store(held, paths, survey.missing)
        if self._screen:
            problems = [self._screen.hide(problem) for problem in problems[:_MOST_PROBLEMS]]
        self._just_read = True
        return Snapshot(self.tree or held, tuple(problems[:_MOST_PROBLEMS]))

    async def _shortcut(self, held: str, tree: str) -> list[FileChange] | None:
        """The changes that lead from `held` to `tree`, or None if all files must be written."""
        try:
            changes = await self._repository.changes(held, tree)
        except GitError:  # the tree of an idle checkout has been tidied away
            return None
        # New attributes may give other line endings to files that did not change.
        if any(os.path.basename(change.path) == ".gitattributes" for change in changes):
            return None
        return changes

    def _note(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            if change.new_mode == SUBMODULE_MODE:
                raise GitError(f"{shown(change.path)} is a submodule, which cannot be checked out.")
            if change.new_mode is None:
                self._manifest.forget(change.path)
                self.lost_files = True
        for change in changes:
            if change.new_mode:
                self._manifest.track(change.path)

    async def _new_files(self, problems: list[str]) -> list[str]:
        excludes = [f"--exclude={pattern}" for pattern in self.excluded]
        listing = await self._git.attempt(
            "ls-files", "-z", "--others", "--exclude-standard", *excludes, timeout=_LISTING_SECONDS
        )
        if not listing.ok and not listing.timed_out:
            raise GitError(f"git ls-files failed: {complaint(listing)}")
        if listing.timed_out or b"could not open directory" in listing.stderr:
            problems.append(f"the new files cannot be listed: {shown(complaint(listing))}")
            return []
        return split_paths(listing.stdout)

    def _measure(self, paths: Sequence[str], problems: list[str]) -> dict[str, int]:
        sizes = {}
        for path in paths:
            if path.endswith("/"):
                problems.append(_nested(path))
            elif len(os.fsencode(path)) > _LONGEST_PATH:
                problems.append(f"{shown(path)}: the path is longer than {_LONGEST_PATH} bytes")
            else:
                try:
                    sizes[path] = _storable_size(f"{self._path}/{path}")
                except OSError as error:
                    problems.append(f"{shown(path)}: {error.strerror}")
        return sizes

    async def _store(self, held: str, paths: Sequence[str], missing: Sequence[str]) -> list[str]:
        self.tree = None
        if missing:
            await self._git.output(
                "update-index", "--force-remove", "-z", "--stdin", stdin=join_paths(missing)
            )
        added = await self._git.attempt(
            "update-index", "--add", "-z", "--stdin", stdin=join_paths(paths)
        )
        # Git passes over a name that could be taken for .git, and reports success.
        refusals = re.findall(
            rb"(?m)^(?:Ignoring path|error: Invalid path|fatal: (?=BOM|.*encod)).*", added.stderr
        )
        if refusals:
            await self._git.output("read-tree", "--reset", "-i", held)
            self.tree = held
            return [f"git cannot store this: {shown(os.fsdecode(line))}" for line in refusals]
        if not added.ok:
            raise GitError(f"git update-index failed: {complaint(added)}")
        tree = await self._git.text("write-tree")
        for path in missing:
            self._manifest.forget(path)
            self.lost_files = True
        for path in paths:
            self._manifest.track(path)
        self.tree = tree
        return []

    async def empty(self) -> None:
        """Removes everything, the kept folders too."""
        self.tree = None
        await remove([self._path])
        claim_folder(self._path)


def _storable_size(path: str) -> int:
    info = os.lstat(path)
    if stat.S_ISREG(info.st_mode):
        grant(path, info.st_mode, stat.S_IRUSR)
    elif not stat.S_ISLNK(info.st_mode):
        raise OSError(0, "git stores only files and symbolic links")
    return info.st_size


def _nested(path: str) -> str:
    return f"{shown(path)}: a nested repository is not allowed"
