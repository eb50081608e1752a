"""The lock on a campaign's state folder, which a daemon or one command holds at a time."""

import contextlib
import fcntl
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import BinaryIO

import anyio
import msgspec

from loreleyd.domain.errors import CampaignError
from loreleyd.system.locks import try_lock
from loreleyd.system.waits import waiting


class Holder(msgspec.Struct, frozen=True):
    pid: int
    socket: str


class DaemonRunning(CampaignError):
    def __init__(self, state_dir: Path, holder: Holder) -> None:
        super().__init__(
            f"a daemon (pid {holder.pid}, socket {holder.socket}) is already running on {state_dir}"
        )


class NotStarted(CampaignError):
    pass


def running_daemon(state_dir: Path) -> Holder | None:
    """The daemon that holds the folder. Its socket may not be up yet."""
    try:
        with open(state_dir / "lock", "rb") as lock:
            return None if try_lock(lock, fcntl.LOCK_SH) else _holder(lock)
    except (FileNotFoundError, NotADirectoryError):
        return None


@contextlib.asynccontextmanager
async def lock_state_folder(state_dir: Path, *, socket: Path | None) -> AsyncIterator[None]:
    """Waits for a command, but not for a daemon. Only a daemon gives a `socket`."""
    try:
        state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(state_dir / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise CampaignError(f"the state folder {state_dir} cannot be used: {error}") from error
    with open(descriptor, "r+b", buffering=0) as lock:
        seen = None
        with waiting("waiting for another command on this campaign"):
            while not try_lock(lock, fcntl.LOCK_EX):
                # Twice, since a killed daemon's name stays until the next holder clears it.
                if (holder := _holder(lock)) and holder == seen:
                    raise DaemonRunning(state_dir, holder)
                seen = holder
                await anyio.sleep(0.05)
        lock.truncate(0)
        if socket:
            os.pwrite(descriptor, msgspec.json.encode(Holder(os.getpid(), str(socket))), 0)
        try:
            yield
        finally:
            lock.truncate(0)


def _holder(lock: BinaryIO) -> Holder | None:
    try:
        return msgspec.json.decode(os.pread(lock.fileno(), 8192, 0), type=Holder)
    except msgspec.DecodeError:
        return None
