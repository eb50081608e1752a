"""Pooled folders in which agents and evaluators work. Reusing one costs far less than making it."""

import contextlib
import itertools
import os
import shutil
import uuid
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

import anyio

from loreleyd.git.command import Git, GitError
from loreleyd.git.files import claim_folder, remove
from loreleyd.git.kept import KeptFolders, Setup, SetupError, loses_files
from loreleyd.git.repository import Repository
from loreleyd.git.worktree import Snapshot, Worktree
from loreleyd.settings.scope import ScopeSettings

__all__ = ["Checkout", "CheckoutPool", "SetupError", "Snapshot"]

_CONFIG = """\
[core]
repositoryFormatVersion = 0
[user]
name = loreleyd
email = loreleyd@localhost
[gc]
auto = 0
"""


class Checkout:
    """`path` is the only folder that a child may write. Its `.git` is for the child alone."""

    def __init__(
        self,
        repository: Repository,
        home: Path,
        setup: Setup | None,
        keep: Sequence[str],
        setup_at: str | None,
    ) -> None:
        self.path = home / "work"
        self._repository = repository
        self._setup_at = setup_at
        self._files = Worktree(repository, self.path, home, keep)
        self._kept = KeptFolders(self.path, home, setup, keep) if setup or keep else None
        self._interrupted = False

    async def reset(self, base: str, tree: str | None = None, *, quick: bool = False) -> None:
        """Makes the files exactly `tree` (by default `base`'s), with HEAD at the commit `base`.

        If this is cancelled or fails, the next reset writes every file afresh. A `quick` one
        after a snapshot trusts that nothing was changed since: use it for work that is discarded.
        """
        with _reported(self.path):
            await self._show(base, tree, quick=quick)
            if self._kept and (self._interrupted or self._files.lost_files):
                await self._renew_kept(self._kept, base, tree)
            self._interrupted = self._files.lost_files = False

    async def snapshot(self, limits: ScopeSettings) -> Snapshot:
        """The files as they are now, but for untracked ones that are ignored or kept."""
        with _reported(self.path):
            return await self._files.read(limits)

    def mark_interrupted(self) -> None:
        """Says that a child was killed here, so that half-written build output is not reused."""
        self._interrupted = True

    async def _renew_kept(self, kept: KeptFolders, base: str, tree: str | None) -> None:
        if await kept.roll_back(self._repository, tree or base, self._files.tracks):
            return
        # Set-up would build from sources that are gone, unless it runs on this very tree.
        start, start_tree = self._setup_at or base, None
        if await loses_files(self._repository, start, tree or base):
            start, start_tree = base, tree
        kept.forget()
        await self._files.empty()
        await self._show(start, start_tree)
        await kept.run_setup()
        await self._show(base, tree)
        await kept.record(start_tree or start, self._files.tracks)

    async def _show(self, base: str, tree: str | None, *, quick: bool = False) -> None:
        base_tree = await self._repository.tree_of(base)
        await self._files.write(tree or base_tree, quick=quick)
        git_dir = self.path / ".git"
        await remove([git_dir])
        self._write_git_dir(git_dir, base)
        if tree not in (None, base, base_tree):
            git = Git.sealed(git_dir).on_files(self.path, git_dir / "index")
            await git.output("reset", "--quiet", "--intent-to-add", "--no-refresh")

    def _write_git_dir(self, git_dir: Path, head: str) -> None:
        for folder in ("", "objects", "objects/info", "refs", "info"):
            (git_dir / folder).mkdir()
        for name, text in {
            "HEAD": head,
            "config": _CONFIG,
            "objects/info/alternates": str(self._repository.objects),
            "info/exclude": "\n".join(self._files.excluded),
        }.items():
            (git_dir / name).write_bytes(os.fsencode(text + "\n"))
        # Git judges by the index's own time which of its entries it can trust.
        shutil.copy2(self._files.index, git_dir / "index")
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(self._repository.path / "shallow", git_dir / "shallow")


class CheckoutPool:
    """`setup_at` is the commit on which set-up runs; by default, a checkout's first base."""

    def __init__(
        self,
        repository: Repository,
        folder: Path,
        *,
        setup: Setup | None = None,
        keep: Sequence[str] = (),
        setup_at: str | None = None,
    ) -> None:
        self._repository = repository
        self._folder = folder.absolute()
        self._setup = setup
        self._keep = keep
        self._setup_at = setup_at
        self._idle: list[Checkout] = []
        self._numbers = itertools.count()
        self._left_by_crash = list(self._folder.glob("fresh-*"))

    @contextlib.asynccontextmanager
    async def lease(self, fresh: bool = False) -> AsyncIterator[Checkout]:
        """Lends the checkout used last, or a new one. Reset it before use."""
        with _reported(self._folder):
            while self._left_by_crash:
                await remove([self._left_by_crash.pop()])
            if fresh:
                checkout = self._create(f"fresh-{uuid.uuid4().hex[:12]}")
            else:
                checkout = self._idle.pop() if self._idle else self._create(next(self._numbers))
        try:
            yield checkout
        except BaseException:
            checkout.mark_interrupted()
            raise
        finally:
            if fresh:
                with anyio.CancelScope(shield=True):
                    await remove([checkout.path.parent])
            else:
                self._idle.append(checkout)

    async def clear_litter(self, base: str) -> None:
        """Frees the space that children have filled in idle checkouts, as their next use would."""
        for checkout in list(self._idle):
            if checkout in self._idle:
                self._idle.remove(checkout)
                try:
                    with contextlib.suppress(GitError, SetupError):
                        await checkout.reset(base)
                finally:
                    self._idle.append(checkout)

    def _create(self, name: str | int) -> Checkout:
        home = self._folder / str(name)
        checkout = Checkout(self._repository, home, self._setup, self._keep, self._setup_at)
        claim_folder(checkout.path)
        return checkout


@contextlib.contextmanager
def _reported(path: Path) -> Iterator[None]:
    """A full disk is the same failure whether git meets it or we do."""
    try:
        yield
    except OSError as error:
        raise GitError(f"The checkout {path} cannot be used: {error}") from error
