"""The locks under which a login is renewed."""

import contextlib
import fcntl
import os
import time
from collections.abc import AsyncIterator
from pathlib import Path

import anyio

from loreleyd.system.locks import try_lock

RETRY_SECONDS = 0.05
STALE_SECONDS = 60  # after which Claude Code, too, takes its lock for that of a dead process


@contextlib.asynccontextmanager
async def turn_to_renew(login: Path, clis_lock: Path | None) -> AsyncIterator[None]:
    """`clis_lock` is a folder that the user's own CLI makes while it renews."""
    # The folder is what is locked, since every renewal replaces the file.
    folder = os.open(login.parent, os.O_RDONLY | os.O_DIRECTORY)
    with contextlib.ExitStack() as held:
        held.callback(os.close, folder)
        while not try_lock(folder, fcntl.LOCK_EX):
            await anyio.sleep(RETRY_SECONDS)
        # Where only the login file is writable, as in a container, there is no lock to share.
        if clis_lock and os.access(clis_lock.parent, os.W_OK):
            while not _try_to_make(clis_lock):
                await anyio.sleep(RETRY_SECONDS)
            held.callback(_remove, clis_lock)
        yield


def _try_to_make(lock: Path) -> bool:
    try:
        lock.mkdir()
    except FileExistsError:
        with contextlib.suppress(FileNotFoundError):
            if abs(time.time() - lock.stat().st_mtime) > STALE_SECONDS:
                lock.rmdir()
        return False
    return True


def _remove(lock: Path) -> None:
    with contextlib.suppress(OSError):
        lock.rmdir()
