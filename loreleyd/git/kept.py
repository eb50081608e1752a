"""The set-up command of one checkout, and the folders that survive its resets.

What set-up leaves in them is noted, and they can be rolled back to that. A copy of their files is
made only once a build is known to rewrite some: until then, running set-up again does as well.
"""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

import anyio
import anyio.to_thread
import msgspec

from loreleyd.domain.errors import CampaignError
from loreleyd.git.command import readable
from loreleyd.git.files import file_time, remove, wait_for_tick
from loreleyd.git.kept_files import Inventory, KeptFiles
from loreleyd.git.repository import Repository
from loreleyd.sandbox.run import Command, run
from loreleyd.system.waits import waiting

Setup = Callable[[Path], Command]


class SetupError(CampaignError):
    """`campaign.setup` failed."""


class Record(msgspec.Struct, kw_only=True):
    """What set-up ran on and what it left."""

    recipe: list[str]
    tree: str
    setup_seconds: float
    inventory: Inventory = msgspec.field(default_factory=Inventory)
    built_files: int | None = None  # that an evaluation of that tree then wrote, once one has run
    has_copies: bool = False


async def loses_files(repository: Repository, old: str, new: str) -> bool:
    return any(change.new_mode is None for change in await repository.changes(old, new))


async def setup_commit(repository: Repository, root: str, commit: str) -> str:
    """Where set-up runs for a commit: on the root, unless it would build sources that are gone.

    Then it is the last in the commit's own history that deleted a file.
    """
    if commit == root or not await loses_files(repository, root, commit):
        return root
    deleting = ("--first-parent", "--no-renames", "--diff-filter=D", "--no-patch", "--format=%H")
    return await repository.git.text("log", *deleting, "-1", f"{root}..{commit}", "--") or commit


class KeptFolders:
    """`wants_copies` is a file that a pool's checkouts share; without it no copy is ever made."""

    def __init__(
        self,
        root: Path,
        private: Path,
        setup: Setup | None,
        keep: Sequence[str],
        is_tracked: Callable[[str], bool],
        wants_copies: Path | None,
    ) -> None:
        self._root = root
        self._setup = setup
        self._keep = keep
        self._wants_copies = wants_copies
        self._record_file = private / "setup.msgpack"
        self._copies = private / "kept"
        self._clock = private / "clock"
        self._files = KeptFiles(root, keep, self._copies, is_tracked)

    def record(self) -> Record | None:
        """None unless set-up has finished, with the command and the folders that are set now."""
        try:
            record = msgspec.msgpack.decode(self._record_file.read_bytes(), type=Record)
        except (FileNotFoundError, msgspec.DecodeError):
            return None
        return record if record.recipe == self._recipe() else None

    def forget(self) -> None:
        self._record_file.unlink(missing_ok=True)

    async def set_up(self, tree: str, hide: Callable[[str], str]) -> None:
        """The checkout holds `tree` and nothing else."""
        started = anyio.current_time()
        if self._setup:
            with waiting("running campaign.setup"):
                finished = await run(self._setup(self._root))
            if not finished.ok:
                streams = (hide(readable(out)) for out in (finished.stdout, finished.stderr))
                ends = (text[-2000:].strip() for text in streams)
                output = "\n".join(ends).strip()
                raise SetupError(f"campaign.setup {finished.ending}.\n{output}".strip())
        record = Record(
            recipe=self._recipe(), tree=tree, setup_seconds=anyio.current_time() - started
        )
        await self._note(record, await anyio.to_thread.run_sync(self._files.inventory))

    async def adopt_build(self, record: Record) -> None:
        """Makes what they hold now the state to roll back to."""
        now = await anyio.to_thread.run_sync(self._files.inventory)
        record.built_files = len(now.files.items() - record.inventory.files.items())
        if 2 * record.built_files > len(now.files):  # mostly build output, which will be rewritten
            self._ask_for_copies()
        await self._note(record, now)

    async def roll_back(self, record: Record) -> bool:
        """False if the folders cannot be made as they were noted."""
        try:
            now = await anyio.to_thread.run_sync(self._files.inventory)
            if now == record.inventory:
                return True
            if self._files.altered(record.inventory, now) and not record.has_copies:
                self._ask_for_copies()
                return False
            await anyio.to_thread.run_sync(self._files.restore, record.inventory, now)
        except OSError:
            return False
        await self._save(record)
        return True

    async def _note(self, record: Record, now: Inventory) -> None:
        if now != record.inventory or not record.has_copies:
            self.forget()
            await remove([self._copies])
            record.inventory, record.has_copies = now, False
            if self._wants_copies and self._wants_copies.exists():
                try:
                    await anyio.to_thread.run_sync(self._files.copy, now)
                    record.has_copies = True
                except OSError:  # such as a full disk; then set-up runs again instead
                    await remove([self._copies])
        await self._save(record)

    async def _save(self, record: Record) -> None:
        self._record_file.write_bytes(msgspec.msgpack.encode(record))
        # From here on, a write gives a file a later change time than the one noted.
        await wait_for_tick(self._clock, file_time(self._clock))

    def _ask_for_copies(self) -> None:
        if self._wants_copies:
            with contextlib.suppress(OSError):
                self._wants_copies.touch()

    def _recipe(self) -> list[str]:
        return [*(self._setup(self._root).argv if self._setup else ()), "--", *self._keep]
