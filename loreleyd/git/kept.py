"""The set-up command of one checkout, and the folders that survive its resets."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import anyio.to_thread
import msgspec

from loreleyd.domain.errors import CampaignError
from loreleyd.git.command import GitError, readable
from loreleyd.git.files import file_time, remove, wait_for_tick
from loreleyd.git.repository import Repository
from loreleyd.sandbox.run import Command, run

Setup = Callable[[Path], Command]


class SetupError(CampaignError):
    """`campaign.setup` failed."""


class _Record(msgspec.Struct):
    """What set-up ran on and what it left."""

    recipe: list[str]
    tree: str
    finished: int
    files: int


async def loses_files(repository: Repository, old: str, new: str) -> bool:
    return any(change.new_mode is None for change in await repository.changes(old, new))


class KeptFolders:
    def __init__(self, root: Path, private: Path, setup: Setup | None, keep: Sequence[str]) -> None:
        self._root = root
        self._setup = setup
        self._keep = keep
        self._record_file = private / "setup.json"
        self._clock = private / "clock"

    def forget(self) -> None:
        self._record_file.unlink(missing_ok=True)

    async def run_setup(self, hide: Callable[[str], str]) -> None:
        if self._setup:
            finished = await run(self._setup(self._root))
            if not finished.ok:
                streams = (hide(readable(out)) for out in (finished.stdout, finished.stderr))
                ends = (text[-2000:].strip() for text in streams)
                output = "\n".join(ends).strip()
                raise SetupError(f"campaign.setup {finished.ending}.\n{output}".strip())

    async def record(self, tree: str, tracked: Callable[[str], bool]) -> None:
        """Notes the kept folders as set-up left them."""
        now = file_time(self._clock)
        await wait_for_tick(self._clock, now)
        files = await anyio.to_thread.run_sync(self._change_times, tracked)
        record = _Record(self._recipe(), tree, now, len(files))
        self._record_file.write_bytes(msgspec.json.encode(record))

    async def roll_back(
        self, repository: Repository, tree: str, tracked: Callable[[str], bool]
    ) -> bool:
        """Removes what was built since set-up. False if what is left would not do for `tree`."""
        try:
            record = msgspec.json.decode(self._record_file.read_bytes(), type=_Record)
        except (FileNotFoundError, msgspec.DecodeError):
            return False
        if record.recipe != self._recipe():
            return False
        if not self._keep:
            return True
        try:
            if await loses_files(repository, record.tree, tree):
                return False
        except GitError:  # that tree has been tidied away
            return False
        files = await anyio.to_thread.run_sync(self._change_times, tracked)
        later = [path for path, changed in files.items() if changed > record.finished]
        if len(files) - len(later) != record.files:
            return False
        try:
            await remove(self._root / path for path in later)
        except OSError:
            return False
        return True

    def _recipe(self) -> list[str]:
        return [*(self._setup(self._root).argv if self._setup else ()), "--", *self._keep]

    def _change_times(self, tracked: Callable[[str], bool]) -> dict[str, int]:
        """Of the untracked files in kept folders. One that cannot be read counts as just made."""
        times = {}
        # Through a linked parent, this would reach files that are not the kept folder's own.
        root = self._root.resolve()
        pending = [path for path in self._keep if os.path.realpath(root / path) == str(root / path)]
        while pending:
            path = pending.pop()
            place = f"{self._root}/{path}"
            try:
                if os.path.isdir(place) and not os.path.islink(place):
                    pending += [f"{path}/{name}" for name in os.listdir(place)]
                elif not tracked(path):
                    times[path] = os.lstat(place).st_ctime_ns
            except FileNotFoundError:
                continue
            except OSError:
                times[path] = 2**63
        return times
