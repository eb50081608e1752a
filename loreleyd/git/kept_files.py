"""Lists what is in a checkout's kept folders, and brings them back to such a list.

Files that git tracks are left to git. These functions block, and are run in a thread.
"""

import contextlib
import os
import shutil
import stat
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from anyio.from_thread import check_cancelled

from loreleyd.git.files import grant


class Inventory(msgspec.Struct):
    """By path from the top of the checkout."""

    files: dict[bytes, tuple[int, int]] = {}  # change time, which no child can set, and inode
    folders: dict[bytes, int] = {}  # permissions


class KeptFiles:
    def __init__(
        self, top: Path, keep: Sequence[str], copies: Path, is_tracked: Callable[[str], bool]
    ) -> None:
        self._top = os.fsencode(top.resolve())
        self._keep = [os.fsencode(path.rstrip("/")) for path in keep]
        self._copies = os.fsencode(copies)
        self._is_tracked = is_tracked

    def inventory(self) -> Inventory:
        found = Inventory()
        pending = list(filter(self._is_reached_without_links, self._keep))
        while pending:
            path = pending.pop()
            place = self._place(path)
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                info = os.lstat(place)
                if stat.S_ISDIR(info.st_mode):
                    check_cancelled()
                    grant(os.fsdecode(place), info.st_mode, stat.S_IRWXU)
                    found.folders[path] = stat.S_IMODE(info.st_mode) | stat.S_IRWXU
                    pending += [path + b"/" + name for name in os.listdir(place)]
                elif not self._is_tracked(os.fsdecode(path)):
                    found.files[path] = (info.st_ctime_ns, info.st_ino)
        return found

    def copy(self, inventory: Inventory) -> None:
        for path in inventory.files:
            _copy(self._place(path), self._copies + b"/" + path)

    def altered(self, then: Inventory, now: Inventory) -> list[bytes]:
        """The files of `then` that have changed or gone."""
        differing = (path for path, _ in then.files.items() - now.files.items())
        return [path for path in differing if not self._is_tracked(os.fsdecode(path))]

    def restore(self, then: Inventory, now: Inventory) -> None:
        """Updates `then` for the files that it copies back. Raises OSError if it cannot finish."""
        for path, _ in now.files.items() - then.files.items():
            os.unlink(self._place(path))
        for path in sorted(now.folders.keys() - then.folders.keys(), reverse=True):
            if not os.listdir(self._place(path)):  # or else it holds tracked files
                os.rmdir(self._place(path))
        for path, mode in sorted(then.folders.items() - now.folders.items()):
            place = self._place_to_write(path)
            if path not in now.folders:
                os.makedirs(place)
            os.chmod(place, mode)
        for path in self.altered(then, now):
            place = self._place_to_write(path)
            _copy(self._copies + b"/" + path, place)
            info = os.lstat(place)
            then.files[path] = (info.st_ctime_ns, info.st_ino)

    def _place(self, path: bytes) -> bytes:
        return self._top + b"/" + path

    def _place_to_write(self, path: bytes) -> bytes:
        if not self._is_reached_without_links(path):
            raise NotADirectoryError(path)
        return self._place(path)

    def _is_reached_without_links(self, path: bytes) -> bool:
        """A commit can put a link in place of a parent, which would lead to others' files."""
        parent = os.path.dirname(self._place(path))
        return os.path.realpath(parent) == parent


def _copy(source: bytes, target: bytes) -> None:
    """With its modification time, by which a build tool tells what is out of date."""
    check_cancelled()
    os.makedirs(os.path.dirname(target), exist_ok=True)
    if os.path.lexists(target):
        raise FileExistsError(target)
    shutil.copy2(os.fsdecode(source), os.fsdecode(target), follow_symlinks=False)
