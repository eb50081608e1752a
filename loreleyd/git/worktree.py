"""Moves files between a folder and the private repository.

The index is private and the folder's own `.git` is never read, so nothing that a child writes can
configure the daemon's git. Git is told which paths to look at, and so does no walk of its own.

Submodules and LFS files go one way only: they are written, and what a child does to them is
never read back.
"""

import os
import re
import shutil
import stat
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

import anyio.to_thread
import msgspec

from loreleyd.git.command import GitError, complaint, join_paths, shown, split_paths
from loreleyd.git.files import claim_folder, file_time, grant, remove, wait_for_tick
from loreleyd.git.leaks import SecretScreen
from loreleyd.git.leaving_out import listed, named_in, too_large, tools_folders
from loreleyd.git.lfs import filters_of
from loreleyd.git.manifest import Manifest, Survey
from loreleyd.git.repository import SUBMODULE_MODE, FileChange, Repository
from loreleyd.rules.by_products import by_products
from loreleyd.settings.scope import ScopeSettings

LITTER = ("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis")

_LONGEST_PATH = 1024
_MOST_PROBLEMS = 20
_FEW_PATHS = 50  # git restore compares every path it is given with every file
_LISTING_SECONDS = 120.0
# A copy costs each checkout once, and a mount costs every command.
_SMALLEST_MOUNTED = 2**20
_MOST_MOUNTED = 64


class Snapshot(msgspec.Struct, frozen=True):
    """If `problems` is not empty, `tree` lacks some or all of the change: do not evaluate it."""

    tree: str
    problems: tuple[str, ...] = ()
    oversized: bool = False
    left_out: str = ""  # the names of the by-products


class Submodule(msgspec.Struct, frozen=True):
    commit: str
    files: "Worktree"


class _LfsContent(msgspec.Struct, frozen=True):
    source: Path
    executable: bool
    mounted: bool


class Worktree:
    """With `mounting`, large LFS files are left to the sandbox to show: see `mounts`.

    With `guarding`, submodules and LFS files are written without the permission to write them.
    """

    def __init__(
        self,
        repository: Repository,
        path: Path,
        private: Path,
        keep: Sequence[str],
        screen: SecretScreen | None = None,
        *,
        mounting: bool = False,
        guarding: bool = False,
        is_submodule: bool = False,
    ) -> None:
        self.repository = repository
        self.path = path
        self.submodules: dict[str, Submodule] = {}
        self._lfs: dict[str, _LfsContent] = {}
        self._mounting = mounting
        self._guarding = guarding
        self._is_submodule = is_submodule
        self._private = private
        self._screen = screen
        self.index = private / "index"
        self.excluded = [*LITTER, *("/" + re.sub(r"([\\*?\[ ])", r"\\\1", name) for name in keep)]
        self.tree: str | None = None  # what index and manifest hold; None while they are in doubt
        self.lost_files = False  # set when a tracked file goes; the owner clears it
        self._just_read = False  # no child has been given the files since their last survey
        self._keep = keep
        self._clock = private / "clock"
        self._git = repository.git.on_files(path, self.index)
        self._manifest = Manifest(path, keep)

    def tracks(self, path: str) -> bool:
        for top, submodule in self.submodules.items():
            if path.startswith(f"{top}/"):
                inner = path.removeprefix(f"{top}/")
                return inner.startswith(".git/") or submodule.files.tracks(inner)
        return self._manifest.tracks(path)

    def mounts(self) -> dict[str, Path]:
        """The content of each file for which only a placeholder was written."""
        mounts = {path: file.source for path, file in self._lfs.items() if file.mounted}
        for top, submodule in self.submodules.items():
            mounts |= {f"{top}/{path}": file for path, file in submodule.files.mounts().items()}
        return mounts

    async def write(self, tree: str, *, quick: bool = False) -> None:
        """Makes the files exactly `tree`. Those that are right already keep their times."""
        quick, self._just_read = quick and self._just_read, False
        held, self.tree = self.tree, None
        changes = await self._shortcut(held, tree) if held else None
        if changes is None:
            held, changes = None, await self.repository.changes(None, tree)
            await self._note_held_elsewhere(changes)
            self._manifest = Manifest(self.path, [*self._keep, *self.submodules])
            self.lost_files = True
            await remove([self.index, self.index.with_suffix(".lock")])
        self._note(changes)
        survey = await self._manifest.survey(whole=not quick)
        await remove(self.path / path for path in survey.strays + survey.touched)
        stale = survey.touched + survey.missing
        if stale and self._keep:
            # To make, a source is changed only if it is strictly newer than what was built.
            await wait_for_tick(self._clock, file_time(self._clock))
        plain = [path for path in stale if path not in self._lfs]
        if held is None or len(plain) > _FEW_PATHS or not all(c.new_mode for c in changes):
            await self._git.output("read-tree", "--reset", "-i", tree)
            await self._git.output("checkout-index", "-fuz", "--stdin", stdin=join_paths(plain))
        elif plain:
            await self._git.output("restore", f"--source={tree}", "-SW", "--", *plain)
        if held is None and self._lfs:
            # Or a child's git, which has no LFS filter, would take them all for changed.
            options = ("--skip-worktree", "-z", "--stdin")
            await self._git.output("update-index", *options, stdin=join_paths(self._lfs))
        if stale and (self._lfs or self._is_submodule):
            await anyio.to_thread.run_sync(self._finish_writing, stale)
        if stale:
            await wait_for_tick(self._clock, self._manifest.stamp(stale))
        for submodule in self.submodules.values():
            await submodule.files.write(await submodule.files.repository.tree_of(submodule.commit))
        self.tree = tree

    async def adopt(self, tree: str) -> None:
        """Learns afresh how the files differ from `tree`, and changes none of them."""
        self.tree, files = None, await self.repository.changes(None, tree)
        await self._note_held_elsewhere(files)
        self._manifest = Manifest(self.path, [*self._keep, *self.submodules])
        self.lost_files = True
        self._note(files)
        await remove([self.index, self.index.with_suffix(".lock")])
        present = (await self._manifest.survey()).touched
        await self._git.output("read-tree", "--reset", "-i", tree)
        await self._git.attempt("update-index", "-q", "--refresh")
        differing = split_paths(await self._git.output("diff-files", "-z", "--name-only"))
        self._manifest.stamp(set(present) - set(differing))
        self.tree = tree

    async def read(self, limits: ScopeSettings, base: str) -> Snapshot:
        """Stores the files as a tree. With a screen, secrets are first redacted in the files."""
        held = self.tree
        assert held is not None, "a snapshot follows a reset"
        survey = await self._manifest.survey()
        survey.touched = [path for path in survey.touched if path not in self._lfs]
        survey.missing = [path for path in survey.missing if path not in self._lfs]
        problems: list[str] = []
        new, left_out = await self._new_files_of(survey, problems)
        left_out += await self._by_products(survey, new, limits, base, held)
        unwanted = set(left_out)
        sizes = self._measure([p for p in survey.touched + new if p not in unwanted], problems)
        # Files of unchanged size may only have been touched, so they are left to the gate.
        grown = {path: size for path, size in sizes.items() if size != self._manifest.size(path)}
        if limits.excess(len(grown), sum(grown.values())):
            surplus, problem = too_large(grown, new, limits)
            if len(grown) - len(surplus) > limits.max_files:
                return Snapshot(held, (problem,), oversized=True)
            problems.insert(0, problem)
            unwanted.update(surplus)
        paths = [path for path in sizes if path not in unwanted]
        if self._screen:
            paths = await self._screen.clear(self.path, paths, held, problems)
        if paths or survey.missing:
            problems += await self._store(held, paths, survey.missing)
        hide: Callable[[str], str] = self._screen.hide if self._screen else str
        self._just_read = True
        return Snapshot(
            self.tree or held,
            tuple(map(hide, problems[:_MOST_PROBLEMS])),
            left_out=hide(listed(left_out)),
        )

    async def _new_files_of(
        self, survey: Survey, problems: list[str]
    ) -> tuple[list[str], list[str]]:
        """Those outside the folders that tools made, and those folders."""
        problems += [_nested(path) for path in survey.strays if os.path.basename(path) == ".git"]
        if all(os.path.basename(path) in LITTER for path in survey.strays):
            return [], []
        new = await self._new_files(problems)
        folders = await anyio.to_thread.run_sync(tools_folders, self.path, {*survey.strays}, new)
        prefixes = tuple(folders)
        return [path for path in new if not path.startswith(prefixes)], folders

    async def _by_products(
        self, survey: Survey, new: list[str], limits: ScopeSettings, base: str, held: str
    ) -> list[str]:
        present = {*survey.touched, *new}
        if not present:
            return []
        earlier = [change.path for change in await self.repository.changes(base, held)]
        changed, search = {*present, *survey.missing, *earlier}, partial(named_in, self.path)
        found = await anyio.to_thread.run_sync(by_products, changed, new, limits.editable, search)
        return [path for path in found if path in present]

    async def _shortcut(self, held: str, tree: str) -> list[FileChange] | None:
        """The changes that lead from `held` to `tree`, or None if all files must be written."""
        try:
            changes = await self.repository.changes(held, tree)
        except GitError:  # the tree of an idle checkout has been tidied away
            return None
        # New attributes may give other line endings to files that did not change.
        if any(os.path.basename(change.path) == ".gitattributes" for change in changes):
            return None
        return None if any(map(self.repository.is_held_elsewhere, changes)) else changes

    async def _note_held_elsewhere(self, files: Sequence[FileChange]) -> None:
        store, lfs, self.submodules = self.repository.lfs, [], {}
        for file in files:
            if file.new_mode == SUBMODULE_MODE and file.new_blob:
                self.submodules[file.path] = await self._submodule(file.path, file.new_blob)
            elif pointer := store.find(file.path, file.new_blob):
                lfs.append((pointer, file.new_mode == "100755"))
        lfs.sort(key=lambda each: -each[0].size)
        self._lfs = {}
        for rank, (pointer, executable) in enumerate(lfs):
            is_large = pointer.size >= _SMALLEST_MOUNTED and rank < _MOST_MOUNTED
            source = store.content_of(pointer)
            if executable:
                grant(source, source.stat().st_mode, 0o111)
            self._lfs[pointer.name] = _LfsContent(source, executable, self._mounting and is_large)

    async def _submodule(self, path: str, commit: str) -> Submodule:
        repository = await self.repository.submodule(path)
        if not await repository.has(commit):
            raise GitError(f"{shown(path)} is a submodule whose commit has not been fetched.")
        private = self._private / repository.path.name
        private.mkdir(exist_ok=True)
        keep = [
            "." if PurePosixPath(path).is_relative_to(kept) else kept.removeprefix(f"{path}/")
            for kept in self._keep
            if kept.startswith(f"{path}/") or PurePosixPath(path).is_relative_to(kept)
        ]
        manner = {"mounting": self._mounting, "guarding": self._guarding, "is_submodule": True}
        return Submodule(
            commit, Worktree(repository, self.path / path, private, keep, None, **manner)
        )

    def _finish_writing(self, paths: Sequence[str]) -> None:
        """What git leaves undone: the content of LFS files, and the permissions that guard."""
        for path in paths:
            place = self.path / path
            if file := self._lfs.get(path):
                place.parent.mkdir(parents=True, exist_ok=True)
                place.touch(0o777 if file.executable else 0o666)
                if not file.mounted:
                    shutil.copyfile(file.source, place)
            if self._guarding and (file or self._is_submodule) and not place.is_symlink():
                place.chmod(place.stat().st_mode & 0o555)

    def _note(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            if change.new_mode is None:
                self._manifest.forget(change.path)
                self.lost_files = True
        for change in changes:
            if change.new_mode not in (None, SUBMODULE_MODE):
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
        return await self._storable(split_paths(listing.stdout), problems)

    async def _storable(self, new: list[str], problems: list[str]) -> list[str]:
        """Without those that belong in LFS, or that stand where a submodule or LFS file must."""
        if new and self._lfs:
            filters = await filters_of(self._git, new)
            new = [path for path in new if filters[path] != "lfs"]
        fixed = {*self._lfs, *self.submodules}
        above = {str(folder) for path in fixed for folder in PurePosixPath(path).parents}
        in_the_way = [
            path
            for path in (new if fixed else ())
            if path in above or not fixed.isdisjoint(map(str, PurePosixPath(path).parents))
        ]
        problems += [f"{shown(path)}: in the way of a submodule or LFS file" for path in in_the_way]
        return [path for path in new if path not in in_the_way]

    def _measure(self, paths: Sequence[str], problems: list[str]) -> dict[str, int]:
        sizes = {}
        for path in paths:
            if path.endswith("/"):
                problems.append(_nested(path))
            elif len(os.fsencode(path)) > _LONGEST_PATH:
                problems.append(f"{shown(path)}: the path is longer than {_LONGEST_PATH} bytes")
            else:
                try:
                    sizes[path] = _storable_size(f"{self.path}/{path}")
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
        await remove([self.path])
        claim_folder(self.path)


def _storable_size(path: str) -> int:
    info = os.lstat(path)
    if stat.S_ISREG(info.st_mode):
        grant(path, info.st_mode, stat.S_IRUSR)
    elif not stat.S_ISLNK(info.st_mode):
        raise OSError(0, "git stores only files and symbolic links")
    return info.st_size


def _nested(path: str) -> str:
    return f"{shown(path)}: a nested repository is not allowed"
