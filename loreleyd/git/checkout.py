"""Pooled folders in which agents and evaluators work. Reusing one costs far less than making it."""

import contextlib
import itertools
import os
import uuid
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from pathlib import Path

import anyio

from loreleyd.git.build import Build, Built
from loreleyd.git.child_git import write_git_dirs
from loreleyd.git.command import Git, GitError
from loreleyd.git.data import Data
from loreleyd.git.files import claim_folder, remove
from loreleyd.git.kept import KeptFolders, Record, Setup, SetupError, loses_files, setup_commit
from loreleyd.git.leaks import SecretScreen
from loreleyd.git.repository import Repository
from loreleyd.git.worktree import Snapshot, Worktree
from loreleyd.sandbox.mounts import Mounts
from loreleyd.settings.scope import ScopeSettings
from loreleyd.system.waits import waiting

__all__ = ["Checkout", "CheckoutPool", "SetupError", "Snapshot"]

# Room for the root, the leader, and the candidates that are being measured against them.
MOST_CHECKOUTS = 8
# A metric that is deterministic needs no rounds, and then more checkouts would be wasted.
_BUILDS_BEFORE_ANY_ROUND = 3


class Checkout:
    """`path` is the only folder that a child may write. Its `.git` is for the child alone."""

    def __init__(
        self,
        repository: Repository,
        home: Path,
        setup: Setup | None,
        keep: Sequence[str],
        setup_at: str | None,
        screen: SecretScreen | None,
        *,
        data: Mapping[str, Path],
        mounts: Mounts | None,
        guarded: bool,
        isolates: bool,
    ) -> None:
        self.path = home / "work"
        self.has_placeholders = False
        self._data_sources = data
        self._data = Data(self.path, data)
        self._mounts = mounts
        self.build = Build(self.path, home, keep)
        self._repository = repository
        self._setup_at = setup_at
        self._screen = screen
        self._files = Worktree(
            repository,
            self.path,
            home,
            [*keep, *data],
            screen,
            mounting=bool(mounts),
            guarding=guarded,
        )
        self._keeps_folders = bool(keep)
        self._isolates = isolates and bool(keep)
        self._kept = None
        if setup or keep:
            wants_copies = home.parent / "wants-copies" if isolates else None
            self._kept = KeptFolders(self.path, home, setup, keep, self._files.tracks, wants_copies)
        self._interrupted = False
        self._base = ""

    @property
    def name(self) -> str:
        return self.path.parent.name

    @property
    def knows_its_files(self) -> bool:
        """False after a restart, and after a reset or a snapshot that was cut off."""
        return self._files.tree is not None

    async def adopt(self, base: str, tree: str | None) -> None:
        """Takes the files to be what a child made of a reset to these, ready for a snapshot."""
        self._base = base
        with _reported(self.path):
            await self._files.adopt(tree or await self._repository.tree_of(base))

    async def reset(
        self, base: str, tree: str | None = None, *, quick: bool = False, again: bool = False
    ) -> None:
        """Makes the files exactly `tree` (by default `base`'s), with HEAD at the commit `base`.

        If this is cancelled or fails, the next reset writes every file afresh. A `quick` one
        after a snapshot trusts that nothing was changed since: use it for work that is discarded.
        With `again`, it is for the commit that last ran here, whose build may stay in kept folders.
        """
        self.build.of = None
        with _reported(self.path):
            await self._show(base, tree, quick=quick)
            is_in_doubt = self._interrupted or self._files.lost_files
            if self._kept and (is_in_doubt or (self._isolates and not again)):
                await self._renew_kept(self._kept, base, tree)
            self._interrupted = self._files.lost_files = False

    async def snapshot(self, limits: ScopeSettings) -> Snapshot:
        """The files as they are now, but for by-products and new ones that are ignored or kept."""
        with _reported(self.path):
            return await self._files.read(limits, self._base)

    @property
    def tree(self) -> str | None:
        """That of the last reset or snapshot."""
        return self._files.tree

    @property
    def index(self) -> Path:
        """The private one, which holds `tree`."""
        return self._files.index

    @property
    def excluded(self) -> Sequence[str]:
        """The patterns of what a snapshot passes over, beside those of `.gitignore`."""
        return self._files.excluded

    def mark_interrupted(self) -> None:
        """Says that a child was killed here, so that half-written build output is not reused."""
        self._interrupted = True
        self.build.of = None

    def setup_record(self) -> Record | None:
        return self._kept.record() if self._kept else None

    async def awaited_build(self, commit: str) -> str | None:
        """After a reset to `commit`: the one whose build the kept folders should hold, and lack."""
        record = self.setup_record() if self._isolates else None
        return await self._setup_commit(commit) if record and record.built_files is None else None

    async def adopt_build(self) -> None:
        """Call it when the awaited commit has run. Later resets go back to what it left."""
        if self._kept and not self._interrupted and (record := self._kept.record()):
            await self._kept.adopt_build(record)

    async def _renew_kept(self, kept: KeptFolders, base: str, tree: str | None) -> None:
        start, start_tree = await self._setup_commit(base), None
        if tree and await loses_files(self._repository, start, tree):
            start, start_tree = base, tree
        wanted = await self._repository.tree_of(start_tree or start)
        record = kept.record()
        serves = record and await self._serves(record.tree, wanted, tree or base)
        if record and serves and await kept.roll_back(record):
            return
        kept.forget()
        await self._files.empty()
        await self._show(start, start_tree)
        await kept.set_up(wanted, self._screen.hide if self._screen else str)
        await self._show(base, tree)

    async def _setup_commit(self, commit: str) -> str:
        return await setup_commit(self._repository, self._setup_at or commit, commit)

    async def _serves(self, set_up_on: str, wanted: str, tree: str) -> bool:
        """Set-up runs a tree's own code, so one candidate's must not serve to evaluate another."""
        if set_up_on == wanted or not self._keeps_folders:
            return True
        try:
            return not (self._isolates or await loses_files(self._repository, set_up_on, tree))
        except GitError:  # that tree has been tidied away
            return False

    async def _show(self, base: str, tree: str | None, *, quick: bool = False) -> None:
        self._base, base_tree = base, await self._repository.tree_of(base)
        with waiting("checking out"):
            await self._files.write(tree or base_tree, quick=quick)
        await write_git_dirs(self._files, base)
        if tree not in (None, base, base_tree):
            git_dir = self.path / ".git"
            git = Git.sealed(git_dir).on_files(self.path, git_dir / "index")
            await git.output("reset", "--quiet", "--intent-to-add", "--no-refresh")
        if self._mounts is None:
            await self._data.copy(self._files.tracks)
            return
        await self._data.make_placeholders()
        # The data comes last, so that it covers whatever else is mounted within it.
        sources = self._files.mounts() | dict(self._data_sources)
        self._mounts.set(self.path, sources)
        self.has_placeholders = bool(sources)


class CheckoutPool:
    """`setup_at` is the commit on which set-up runs; by default, a checkout's first base.

    In a pool that `isolates`, every reset undoes what the last user wrote to the kept folders.
    In a `single_use` pool no checkout ever serves a second commit, and none outlives a restart.
    `mounts` are those of the sandbox that confines every child; without them, `data` and large LFS
    files are copied. In a `guarded` pool, submodules and LFS files are read-only.
    """

    def __init__(
        self,
        repository: Repository,
        folder: Path,
        *,
        setup: Setup | None = None,
        keep: Sequence[str] = (),
        setup_at: str | None = None,
        isolates: bool = False,
        single_use: bool = False,
        screen: SecretScreen | None = None,
        data: Mapping[str, Path] = {},
        mounts: Mounts | None = None,
        guarded: bool = False,
    ) -> None:
        self._data = data
        self._mounts = mounts
        self._guarded = guarded
        self._screen = screen
        self._isolates = isolates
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

    def left_behind(self, name: str) -> Checkout:
        """One that the last daemon was using, to be read before any is lent."""
        if not (self._folder / name / "work").is_dir():
            raise GitError(f"The checkout {self._folder / name} is gone.")
        return self._create(name)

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
        if not checkout.has_placeholders:  # after a restart, no sandbox would know to fill them
            checkout.build.mark_idle()
        is_spent = checkout.build.of is None if self.single_use else fresh
        if is_spent:
            await self._discard(checkout)
            return
        self._idle.append(checkout)
        if self.single_use and len(self._idle) > MOST_CHECKOUTS:
            await self._discard(self._evict())

    async def _discard(self, checkout: Checkout) -> None:
        if self._mounts:
            self._mounts.set(checkout.path, {})
        await remove([checkout.path.parent])

    def _built_before_restart(self) -> list[Checkout]:
        checkouts = []
        with contextlib.suppress(OSError):
            for note in sorted(self._folder.glob(f"[0-9]*/{Build.NOTE}"), key=os.path.getmtime):
                checkouts.append(self._create(note.parent.name))
                checkouts[-1].build.load()
        return checkouts

    def _create_fresh(self) -> Checkout:
        return self._create(f"fresh-{uuid.uuid4().hex[:12]}", is_fresh=True)

    def _create(self, name: str, *, is_fresh: bool = False) -> Checkout:
        home = self._folder / name
        checkout = Checkout(
            self._repository,
            home,
            self._setup,
            self._keep,
            self._setup_at,
            self._screen,
            isolates=self._isolates and not is_fresh,
            data=self._data,
            mounts=self._mounts,
            guarded=self._guarded,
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
