"""A killed daemon's children get a moment to end, in which they may still write."""

import contextlib
import os
from pathlib import Path

import anyio

from loreleyd.sandbox.reaper import GRACE_SECONDS
from loreleyd.system.waits import waiting


async def outwait_leftovers(folder: Path) -> None:
    """Waits while a process works in `folder`; not for long, since it may be a person's shell."""
    inside = os.path.realpath(folder) + "/"
    with anyio.move_on_after(GRACE_SECONDS + 4), waiting("waiting for earlier jobs to end"):
        while folder.exists() and any(cwd.startswith(inside) for cwd in _working_folders()):
            await anyio.sleep(0.05)


def _working_folders() -> list[str]:
    folders = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            folders.append(os.readlink(f"/proc/{pid}/cwd"))
    return folders
