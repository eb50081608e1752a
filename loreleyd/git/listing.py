"""Lists a checkout's files, to tell later what a command wrote and to take that away again."""

import os
import stat
from collections.abc import Sequence
from pathlib import Path

import anyio.to_thread

from loreleyd.git.files import remove

# By relative path: change time, inode and size. A child cannot set a file's change time.
Listing = dict[bytes, tuple[int, int, int]]

_FOLDER = (0, 0, -1)
_UNREADABLE = (0, 0, -2)
# Tools rewrite these whenever they run, and nothing that is measured depends on them.
_BOOKKEEPING = {b".pytest_cache", b".mypy_cache", b".ruff_cache", b".hypothesis"}


async def list_files(top: Path, keep: Sequence[str]) -> Listing:
    """Everything below `top`, but for the folders in `keep`."""
    return await anyio.to_thread.run_sync(_walk, top, keep, abandon_on_cancel=True)


async def remove_newer(top: Path, keep: Sequence[str], then: Listing) -> bool:
    """Removes what is not in `then`. False, with nothing removed, if any of `then` has changed."""
    now = await list_files(top, keep)
    if not then.items() <= now.items() or _UNREADABLE in then.values():
        return False
    new = now.keys() - then.keys()
    outermost = [path for path in new if os.path.dirname(path) not in new]
    try:
        await remove(top / os.fsdecode(path) for path in outermost)
    except PermissionError:
        return False
    return True


def _walk(top: Path, keep: Sequence[str]) -> Listing:
    kept = {os.fsencode(path.rstrip("/")) for path in keep}
    listing: Listing = {}
    pending = [b""]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(os.path.join(os.fsencode(top), folder)) as entries:
                for entry in entries:
                    path = folder + b"/" + entry.name if folder else entry.name
                    if path in kept or path == b".git/index" or entry.name in _BOOKKEEPING:
                        continue
                    info = entry.stat(follow_symlinks=False)
                    if stat.S_ISDIR(info.st_mode):
                        listing[path] = _FOLDER
                        pending.append(path)
                    else:
                        listing[path] = (info.st_ctime_ns, info.st_ino, info.st_size)
        except OSError:
            listing[folder] = _UNREADABLE
    # A folder that only leads to a kept one must not be removed along with it.
    for path in kept:
        while path := os.path.dirname(path):
            listing.pop(path, None)
    return listing
