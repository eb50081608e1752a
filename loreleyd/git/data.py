"""Puts `campaign.data`, which git does not track, from the user's checkout into one of ours."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import anyio.from_thread
import anyio.to_thread

from loreleyd.domain.errors import UsageError
from loreleyd.git.files import claim_folder, remove
from loreleyd.git.kept_files import Inventory, KeptFiles
from loreleyd.system.waits import waiting


def locate_data(top: Path, paths: Sequence[str], hidden: Sequence[Path]) -> dict[str, Path]:
    """Where each really is. Raises UsageError if one is absent, or would show what is hidden."""
    sources = {path: Path(os.path.realpath(top / path)) for path in paths}
    for path, source in sources.items():
        if not os.access(source, os.R_OK) or not (source.is_dir() or source.is_file()):
            raise UsageError(
                f"campaign.data names {path}, but {top / path} is missing or cannot be read. "
                "Put it there, or remove it from campaign.data."
            )
        for secret in map(Path, map(os.path.realpath, hidden)):
            if secret.is_relative_to(source):
                raise UsageError(
                    f"campaign.data names {path}, which would show {secret} to agents. "
                    "Name only the data itself."
                )
    return sources


class Data:
    def __init__(self, checkout: Path, sources: Mapping[str, Path]) -> None:
        self._checkout = checkout
        self._sources = sources
        self._copied: Inventory | None = None

    async def make_placeholders(self) -> None:
        """For the sandbox to mount the user's own files on."""
        for path, source in self._sources.items():
            place = self._checkout / path
            if source.is_dir():
                claim_folder(place)
            elif not place.is_file():
                await remove([place])
                place.parent.mkdir(parents=True, exist_ok=True)
                place.touch()

    async def copy(self, tracked: Callable[[str], bool]) -> None:
        """With no sandbox, only a copy keeps a child from changing the user's own files."""
        if not self._sources:
            return
        files = KeptFiles(self._checkout, list(self._sources), Path(os.devnull), tracked)
        if (present := await anyio.to_thread.run_sync(files.inventory)) != self._copied:
            self._copied = None
            await remove(self._checkout / os.fsdecode(path) for path in present.files)
            with waiting("copying campaign.data"):
                await anyio.to_thread.run_sync(self._copy_all, tracked)
            self._copied = await anyio.to_thread.run_sync(files.inventory)

    def _copy_all(self, tracked: Callable[[str], bool]) -> None:
        for top, source in self._sources.items():
            for path, original in _walk(top, source):
                anyio.from_thread.check_cancelled()
                place = self._checkout / path
                if original.is_dir() and not original.is_symlink():
                    claim_folder(place)
                elif not tracked(path) and (original.is_symlink() or original.is_file()):
                    place.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(original, place, follow_symlinks=False)


def _walk(path: str, source: Path) -> Iterator[tuple[str, Path]]:
    yield path, source
    if source.is_dir() and not source.is_symlink():
        for entry in source.iterdir():
            yield from _walk(f"{path}/{entry.name}", entry)
