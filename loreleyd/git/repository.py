"""The daemon's private bare repository. Any number of tasks may use it at once."""

import contextlib
import hashlib
import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import anyio
import anyio.to_thread
import msgspec

from loreleyd.domain.errors import UsageError
from loreleyd.git.changes import ChangeCache, FileChange, parse_changes, remember
from loreleyd.git.command import Git, GitError, complaint, shown
from loreleyd.git.lfs import POINTER_LIMIT, LfsStore, filters_of, parse_pointer
from loreleyd.git.source import FULL_HASH, fetch_revision
from loreleyd.git.submodules import submodule_source
from loreleyd.system.waits import waiting

__all__ = ["EMPTY_TREE", "LINK_MODE", "SUBMODULE_MODE", "Diff", "FileChange", "Repository"]

EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
PATCH_LIMIT = 1024 * 1024

_FILE_MODES = ("100644", "100755")
_OLDEST_GIT = (2, 38)  # for merge-tree --write-tree
_SUMMARY_LIMIT = 16 * 1024
_NOT_LOOSE = (FileNotFoundError, ValueError, zlib.error)
# A fetch is kept as a pack, which appears whole or not at all: a commit that is here is complete.
_CONFIG = """\
[core]
repositoryFormatVersion = 0
bare = true
hooksPath = /dev/null
fsmonitor = false
quotePath = false
protectHFS = true
[fetch]
unpackLimit = 1
[gc]
auto = 0
writeCommitGraph = false
[maintenance]
auto = false
"""


class Diff(msgspec.Struct, frozen=True):
    summary: str
    patch: bytes
    complete: bool  # False: the patch was cut, and will not apply


class HeldElsewhere(msgspec.Struct, frozen=True):
    """The paths of a commit whose content is not among its own objects."""

    submodules: list[str]
    lfs_files: list[str]
    declared_in: list[str]  # the files that make them so


class Repository:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.objects = self.path / "objects"
        self.tags = self.path / "tags"  # written as git's packed-refs
        self.git = Git.sealed(self.path)
        self.lfs = LfsStore(self.path)
        self._submodules: dict[str, Repository] = {}
        self._fetching = anyio.Lock()
        self._tidying = anyio.Lock()
        self._trees: dict[str, str] = {}
        self._changes = ChangeCache()
        self._links: dict[str, Mapping[str, str]] = {}

    @classmethod
    async def open(cls, path: Path) -> "Repository":
        """The caller holds the state folder's lock, so any lock of git's was left by a crash."""
        repository = cls(path)
        for folder in ("objects/info", "objects/pack", "refs", "complete"):
            (path / folder).mkdir(parents=True, exist_ok=True)
        (path / "HEAD").write_text("ref: refs/heads/unused\n")
        (path / "config").write_text(_CONFIG)
        for pattern in ("*.lock", "gc.pid", "refs/**/*.lock", "objects/pack/*.keep"):
            for stale in path.glob(pattern):
                stale.unlink()
        for scratch in path.glob("scratch-*"):
            shutil.rmtree(scratch)
        finished = await repository.git.attempt("version")
        if tuple(map(int, re.findall(rb"\d+", finished.stdout)[:2])) < _OLDEST_GIT:
            found = finished.stdout.decode().strip() or complaint(finished)
            raise UsageError(f"git 2.38 or later is needed ({found}).")
        return repository

    async def fetch_root(self, source: str, rev: str) -> str:
        """Fetches and keeps what `rev` names in the user's repository, and returns its hash.

        Its tags, submodules and LFS files come too. Raises UsageError if a checkout would lack any.
        """
        commit = rev
        async with self._fetching:
            if not await self.has(rev):
                with waiting("fetching the repository"):
                    commit = await fetch_revision(self.path, source, rev)
            if not (mark := self.path / "complete" / commit).exists():
                await self._complete(source, commit)
                mark.touch()
        await self.keep(commit)
        return commit

    async def submodule(self, path: str) -> "Repository":
        """It lies among our objects, so whatever may read those may read its history too."""
        if path not in self._submodules:
            name = hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
            self._submodules[path] = await Repository.open(self.objects / "submodules" / name)
        return self._submodules[path]

    async def held_elsewhere(self, commit: str) -> HeldElsewhere:
        files = await self.changes(None, commit)
        submodules = [file.path for file in files if file.new_mode == SUBMODULE_MODE]
        lfs_files = [file.path for file in files if self.lfs.find(file.path, file.new_blob)]
        declared_in = [".gitmodules"] if submodules else []
        if lfs_files:
            declared_in += [file.path for file in files if _is_attributes(file)]
        return HeldElsewhere(submodules, lfs_files, declared_in)

    def is_held_elsewhere(self, change: FileChange) -> bool:
        """Whether either side is a submodule or an LFS file."""
        return SUBMODULE_MODE in (change.old_mode, change.new_mode) or any(
            self.lfs.find(change.path, blob) for blob in (change.old_blob, change.new_blob)
        )

    async def has(self, commit: str) -> bool:
        if commit in self._trees:
            return True
        if not FULL_HASH.fullmatch(commit):
            return False
        kind = await self.git.text("cat-file", "--batch-check=%(objecttype)", stdin=commit.encode())
        return kind == "commit"

    async def tree_of(self, commit: str) -> str:
        if commit in self._trees:
            return self._trees[commit]
        tree = await self.git.text("rev-parse", "--verify", "--end-of-options", commit + "^{tree}")
        if tree != commit and FULL_HASH.fullmatch(commit):
            remember(self._trees, commit, tree, 4096)
        return tree

    async def changes(self, base: str | None, tree: str) -> list[FileChange]:
        """Every file that differs; a rename is a deletion and an addition."""
        old, new = self._known_tree(base or EMPTY_TREE), self._known_tree(tree)
        changes = self._changes.get(old, new)
        if changes is None:
            raw = await self.git.output("diff-tree", "-r", "-z", "--end-of-options", old, new, "--")
            changes = parse_changes(raw)
            self._changes.add(old, new, changes)
        return changes

    async def links(self, tree: str, *, near: str | None = None) -> Mapping[str, str]:
        """The target of each symbolic link. Given `near`, only the difference from it is read."""
        tree = self._known_tree(tree)
        if tree in self._links:
            return self._links[tree]
        links = await self.links(near) if near else {}
        changed = [
            change
            for change in await self.changes(near, tree)
            if LINK_MODE in (change.old_mode, change.new_mode)
        ]
        if changed:
            gone = {change.path for change in changed}
            new = {c.path: c.new_blob for c in changed if c.new_blob and c.new_mode == LINK_MODE}
            targets = await anyio.to_thread.run_sync(
                lambda: [os.fsdecode(blob) for blob in self.read_blobs(new.values(), 4096)]
            )
            links = {path: target for path, target in links.items() if path not in gone}
            links.update(zip(new, targets, strict=True))
        remember(self._links, tree, links, 1024)
        return links

    async def tracked(self, commit: str, paths: Sequence[str]) -> list[str]:
        """Those of `paths` that are files in `commit`."""
        files = {change.path for change in await self.changes(None, commit)} if paths else set()
        return [path for path in paths if os.path.normpath(path) in files]

    async def total_size(self, blobs: Sequence[str]) -> int:
        # What a job has just stored is not packed yet, and reading a header costs no process.
        if len(blobs) <= 100:
            with contextlib.suppress(*_NOT_LOOSE):
                return sum(self._read_loose(blob, 0)[0] for blob in blobs)
        request = "\n".join(blobs).encode()
        sizes = await self.git.text("cat-file", "--batch-check=%(objectsize)", stdin=request)
        if "missing" in sizes:
            raise GitError(f"Objects are missing from {self.path}.")
        return sum(map(int, sizes.split()))

    def read_blobs(self, ids: Iterable[str], limit: int) -> Iterator[bytes]:
        """The first `limit` bytes of each blob. Blocks, so call it in a thread."""
        import git

        reader = git.Git(self.path)
        reader.update_environment(GIT_DIR=str(self.path), GIT_OBJECT_DIRECTORY=str(self.objects))
        try:
            for blob in ids:
                with contextlib.suppress(*_NOT_LOOSE):
                    yield self._read_loose(blob, limit)[1]
                    continue
                stream = reader.stream_object_data(blob)[3]
                head = stream.read(limit)
                while stream.read(1024 * 1024):
                    pass
                yield head
        except ValueError as error:
            raise GitError(f"A blob cannot be read from {self.path}: {error}") from error
        finally:
            reader.clear_cache()

    async def commit(self, tree: str, parent: str, message: str) -> str:
        text = message.replace("\0", "").strip().encode(errors="replace") + b"\n"
        commit = await self.git.text("commit-tree", "-p", parent, tree, stdin=text)
        remember(self._trees, commit, tree, 4096)
        return commit

    async def keep(self, commit: str) -> None:
        """Makes `tidy` spare a commit. A ref for each would slow every push, so they are listed."""
        with open(self.path / "kept", "a") as kept:
            kept.write(f"\n{commit}")

    async def tidy(self) -> None:
        """Packs the objects, and drops those that nothing has kept or written for two weeks."""
        async with self._tidying:
            await self.keep(EMPTY_TREE)
            listed = b"\n".join(set((self.path / "kept").read_bytes().split()))
            found = await self.git.text(
                "cat-file", "--batch-check=%(objecttype) %(objectname)", stdin=listed
            )
            parents = "".join(f"parent {c}\n" for c in re.findall(r"(?m)^commit (\w+)$", found))
            who = "loreleyd <loreleyd@localhost> 0 +0000"
            text = f"tree {EMPTY_TREE}\n{parents}author {who}\ncommitter {who}\n\nKept commits\n"
            await self.git.output("mktree")
            anchor = await self.git.text(
                "hash-object", "-w", "-t", "commit", "--stdin", stdin=text.encode()
            )
            await self.git.output("update-ref", "refs/kept", anchor)
            await self.git.output("gc", "--quiet", "--cruft", "--prune=2.weeks.ago")

    async def pack(self, base: str, commit: str) -> bytes:
        """What a repository that holds `base` needs in order to hold `commit`."""
        options = ("--revs", "--thin", "--stdout", "--quiet", "--threads=1")
        return await self.git.output(
            "pack-objects", *options, stdin=f"{commit}\n^{base}\n".encode()
        )

    async def unpack(self, pack: bytes) -> None:
        await self.git.output("index-pack", "--stdin", "--fix-thin", stdin=pack)

    async def diff(self, base: str, tree: str, *, limit: int = PATCH_LIMIT) -> Diff:
        options = ("-r", "--stat=120,90,50", "--stat-graph-width=20", "--patch", "--binary")
        # Only the head of a long output is used, and that is half of what is kept.
        output = await self.git.output(
            "diff-tree", "-M", *options, base, tree, "--", keep=2 * (limit + _SUMMARY_LIMIT)
        )
        summary, _, patch = output.partition(b"\n\n")
        complete = len(patch) <= limit
        if not complete:
            mark = b"\n[... patch cut ...]\n"
            patch = (patch[: max(0, limit - len(mark))] + mark)[:limit]
        return Diff(summary.decode(errors="replace"), patch, complete)

    async def apply(self, base: str, patch: bytes) -> str:
        """The tree of `base` with `patch` applied."""
        with self.scratch_index() as git:
            await git.output("read-tree", base)
            if patch:
                await git.output("apply", "--cached", "--whitespace=nowarn", stdin=patch)
            return await git.text("write-tree")

    async def message_of(self, commit: str) -> str:
        text = await self.git.output("log", "--max-count=1", "--format=%B", commit)
        return text.decode(errors="replace")

    async def _complete(self, source: str, commit: str) -> None:
        listing = ("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        draft = self.tags.with_suffix(".lock")
        draft.write_bytes(await self.git.output(*listing))
        draft.replace(self.tags)
        files = await self.changes(None, commit)
        if any(map(_is_attributes, files)):
            await self._fetch_lfs(source, commit, files)
        for file in files:
            if file.new_mode == SUBMODULE_MODE and (pinned := file.new_blob):
                inner = await self.submodule(file.path)
                if not (inner.path / "complete" / pinned).exists():
                    place = await submodule_source(self.git, source, commit, file.path, pinned)
                    with waiting(f"fetching the submodule {shown(file.path)}"):
                        await inner.fetch_root(place, pinned)

    async def _fetch_lfs(self, source: str, commit: str, files: Sequence[FileChange]) -> None:
        blobs = {f.path: f.new_blob or "" for f in files if f.new_mode in _FILE_MODES}
        with self.scratch_index() as git:
            await git.output("read-tree", commit)
            filters = await filters_of(git, blobs)
        for path, name in filters.items():
            if name == "git-crypt":
                raise UsageError(
                    f"{shown(path)} is stored with git-crypt, which is not supported: evaluations "
                    "would not see its real content. Commit such files as plain files on a "
                    "branch, or remove them there, and set campaign.root to that branch."
                )
        stored = {path: blobs[path] for path, name in filters.items() if name == "lfs"}
        heads = await anyio.to_thread.run_sync(
            list, self.read_blobs(stored.values(), POINTER_LIMIT)
        )
        if pointers := list(filter(None, map(parse_pointer, stored, stored.values(), heads))):
            with waiting("fetching the LFS files"):
                await self.lfs.add(pointers, source, commit)

    def _read_loose(self, blob: str, limit: int) -> tuple[int, bytes]:
        """The size and the first `limit` bytes of a blob that is not packed yet."""
        with open(f"{self.objects}/{blob[:2]}/{blob[2:]}", "rb") as file:
            start = zlib.decompressobj().decompress(file.read(2 * limit + 4096), limit + 32)
        header, _, content = start.partition(b"\0")
        return int(header.removeprefix(b"blob ")), content[:limit]

    def _known_tree(self, commit_or_tree: str) -> str:
        return self._trees.get(commit_or_tree, commit_or_tree)

    @contextlib.contextmanager
    def scratch_index(self) -> Iterator[Git]:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=self.path) as folder:
            yield self.git.on_files(Path(folder), Path(folder, "index"))


def _is_attributes(file: FileChange) -> bool:
    return os.path.basename(file.path) == ".gitattributes"
