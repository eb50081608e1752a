"""Pooled folders in which agents and evaluators work. Reusing one costs far less than making it."""

import contextlib
import itertools
import os
import shutil
import uuid
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

import anyio

from loreleyd.git.build import Build, Built
from loreleyd.git.command import Git, GitError
from loreleyd.git.files import claim_folder, remove
from loreleyd.git.kept import KeptFolders, Setup, SetupError, loses_files
from loreleyd.git.leaks import SecretScreen
from loreleyd.git.repository import Repository
from loreleyd.git.worktree import Snapshot, Worktree
from loreleyd.settings.scope import ScopeSettings

__all__ = ["Checkout", "CheckoutPool", "SetupError", "Snapshot"]

# Room for the root, the leader, and the candidates that are being measured against them.
MOST_CHECKOUTS = 8
# A metric that is deterministic needs no rounds, and then more checkouts would be wasted.
_BUILDS_BEFORE_ANY_ROUND = 3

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
        screen: SecretScreen | None = None,
    ) -> None:
        self.path = home / "work"
        self.build = Build(self.path, home, keep)
        self._repository = repository
        self._setup_at = setup_at
        self._screen = screen
        self._files = Worktree(repository, self.path, home, keep, screen)
        self._kept = KeptFolders(self.path, home, setup, keep) if setup or keep else None
        self._interrupted = False

    async def reset(self, base: str, tree: str | None = None, *, quick: bool = False) -> None:
        """Makes the files exactly `tree` (by default `base`'s), with HEAD at the commit `base`.

        If this is cancelled or fails, the next reset writes every file afresh. A `quick` one
        after a snapshot trusts that nothing was changed since: use it for work that is discarded.
        """
        self.build.of = None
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
        self.build.of = None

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
        await kept.run_setup(self._screen.hide if self._screen else str)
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
    """`setup_at` is the commit on which set-up runs; by default, a checkout's first base.

    In a `single_use` pool no checkout ever serves a second commit, and none outlives a restart.
    """

    def __init__(
        self,
        repository: Repository,
        folder: Path,
        *,
        setup: Setup | None = None,
        keep: Sequence[str] = (),
        setup_at: str | None = None,
        single_use: bool = False,
        screen: SecretScreen | None = None,
    ) -> None:
        self._screen = screen
        self.single_use = single_use
        self.keeps_folders = bool(keep)
        self._repository = repository
        self._folder = folder.absolute()
        self._setup = setup
        self._keep = keep
        self._setup_at = setup_at
        self._rounds_mark = self._folder / "has-rounds"
        self._left_by_crash = list(self._folder.glob("fresh-*"))
        self._idle = self._built_before_restart()  # the one used longest ago comes first
        self._lent: list[Checkout] = []

    @contextlib.asynccontextmanager
    async def lease(
        self, fresh: bool = False, *, holding: Built | None = None
    ) -> AsyncIterator[Checkout]:
        """Lends the checkout that holds that build, or else the one that is missed least.

        Reset it before use, or rewind its build. A `fresh` one has never been used.
        """
        with _reported(self._folder):
            while self._left_by_crash:
                await remove([self._left_by_crash.pop()])
            checkout = self._create_fresh() if fresh else self._take(holding)
            checkout.build.mark_in_use()
        self._lent.append(checkout)
        try:
            yield checkout
        except BaseException:
            checkout.mark_interrupted()
            raise
        finally:
            self._lent.remove(checkout)
            with anyio.CancelScope(shield=True):
                await self._take_back(checkout, fresh)

    @property
    def repository(self) -> Repository:
        return self._repository

    def holds(self, built: Built) -> bool:
        return any(checkout.build.of == built for checkout in self._idle)

    def expect_rounds(self) -> None:
        """Says that commits are being measured side by side, so that builds are worth keeping."""
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._rounds_mark.touch()

    @property
    def has_use_for_builds(self) -> bool:
        held = sum(checkout.build.of is not None for checkout in (*self._idle, *self._lent))
        return self.single_use or held < _BUILDS_BEFORE_ANY_ROUND or self._rounds_mark.exists()

    async def discard_idle(self) -> None:
        """Deletes the checkouts that are not lent out."""
        with _reported(self._folder):
            while self._idle:
                await self._discard(self._idle.pop())

    async def clear_litter(self, base: str) -> None:
        """Frees the space that children have filled in idle checkouts, as their next use would."""
        if self.single_use:
            with contextlib.suppress(GitError):
                await self.discard_idle()
            return
        for checkout in list(self._idle):
            if checkout in self._idle:
                self._idle.remove(checkout)
                self._lent.append(checkout)
                try:
                    with contextlib.suppress(GitError, SetupError, OSError):
                        checkout.build.mark_in_use()
                        await checkout.reset(base)
                finally:
                    self._lent.remove(checkout)
                    self._idle.append(checkout)

    def _take(self, holding: Built | None) -> Checkout:
        for wanted in (holding, None):
            for checkout in reversed(self._idle):
                if checkout.build.of == wanted:
                    self._idle.remove(checkout)
                    return checkout
        if self.single_use:
            return self._create_fresh()
        if len(self._idle) + len(self._lent) >= MOST_CHECKOUTS and self._idle:
            return self._evict()
        taken = {checkout.path.parent.name for checkout in (*self._idle, *self._lent)}
        return self._create(next(name for name in map(str, itertools.count()) if name not in taken))

    def _evict(self) -> Checkout:
        """The one used longest ago, but the root's last: every headline measures the root."""
        of_root = [c for c in self._idle if c.build.of and c.build.of.commit == self._setup_at]
        checkout = next((c for c in self._idle if c not in of_root[-1:]), self._idle[0])
        self._idle.remove(checkout)
        return checkout

    async def _take_back(self, checkout: Checkout, fresh: bool) -> None:
        checkout.build.mark_idle()
        is_spent = checkout.build.of is None if self.single_use else fresh
        if is_spent:
            await self._discard(checkout)
            return
        self._idle.append(checkout)
        if self.single_use and len(self._idle) > MOST_CHECKOUTS:
            await self._discard(self._evict())

    async def _discard(self, checkout: Checkout) -> None:
        await remove([checkout.path.parent])

    def _built_before_restart(self) -> list[Checkout]:
        checkouts = []
        with contextlib.suppress(OSError):
            for note in sorted(self._folder.glob(f"[0-9]*/{Build.NOTE}"), key=os.path.getmtime):
                checkouts.append(self._create(note.parent.name))
                checkouts[-1].build.load()
        return checkouts

    def _create_fresh(self) -> Checkout:
        return self._create(f"fresh-{uuid.uuid4().hex[:12]}")

    def _create(self, name: str) -> Checkout:
        home = self._folder / name
        checkout = Checkout(
            self._repository, home, self._setup, self._keep, self._setup_at, self._screen
        )
        claim_folder(checkout.path)
        return checkout


@contextlib.contextmanager
def _reported(path: Path) -> Iterator[None]:
    """A full disk is the same failure whether git meets it or we do."""
    try:
        yield
    except OSError as error:
        raise GitError(f"The checkout {path} cannot be used: {error}") from error
