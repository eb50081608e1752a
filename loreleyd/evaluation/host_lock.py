"""Lets a verification have the host to itself, among all the campaigns that run on it.

Evaluations share a file lock that a verification takes alone. All pass a gate first, which a
verification keeps shut while it waits, so that overlapping evaluations cannot starve it.
The kernel frees both when their holder dies.
"""

import contextlib
import fcntl
import os
import stat
from collections.abc import AsyncIterator
from pathlib import Path

import anyio
import structlog

from loreleyd.system.locks import try_lock
from loreleyd.system.waits import waiting

log = structlog.get_logger()

_POLL_SECONDS = 0.1


class HostLock:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder or _common_folder()
        self._has_warned = False

    @contextlib.asynccontextmanager
    async def shared(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as held:
            async with self._holding("gate", fcntl.LOCK_SH, "a verification on this host"):
                await held.enter_async_context(self._holding("evaluations", fcntl.LOCK_SH))
            yield

    @contextlib.asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        async with (
            self._holding("gate", fcntl.LOCK_EX, "another verification on this host"),
            self._holding("evaluations", fcntl.LOCK_EX, "other evaluations on this host"),
        ):
            yield

    @contextlib.asynccontextmanager
    async def _holding(self, name: str, mode: int, whom: str = "") -> AsyncIterator[None]:
        path = self._folder / f"loreleyd-{name}.lock"
        with contextlib.ExitStack() as opened:
            try:
                descriptor = _open(path)
                opened.callback(os.close, descriptor)
                if not try_lock(descriptor, mode):
                    log.info(f"waiting for {whom or name}", lock=path)
                    with waiting(f"waiting for {whom or name}"):
                        while not try_lock(descriptor, mode):
                            await anyio.sleep(_POLL_SECONDS)
            except OSError as error:
                if not self._has_warned:
                    self._has_warned = True
                    log.warning(
                        f"{path} cannot be locked ({error.strerror}), so other campaigns may"
                        " evaluate during a verification; set campaign.lock_dir"
                    )
            yield


def _common_folder() -> Path:
    """The same for every user: /run/lock where all may write there, as on Debian."""
    with contextlib.suppress(OSError):
        if os.stat("/run/lock").st_mode & stat.S_IWOTH:
            return Path("/run/lock")
    return Path("/tmp")


def _open(path: Path) -> int:
    """Reading is enough to lock a file, so one user's serves the others."""
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    # Not O_CREAT alone, which a sticky folder refuses for another user's file.
    with contextlib.suppress(FileNotFoundError):
        return os.open(path, flags)
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(path, flags | os.O_CREAT)
    with contextlib.suppress(PermissionError):  # another user has just made it
        os.fchmod(descriptor, 0o444)
    return descriptor
