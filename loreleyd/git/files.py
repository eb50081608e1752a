"""Removes whatever a child left behind, and reads the file system's clock."""

import contextlib
import os
import shutil
import stat
import time
from collections.abc import Iterable
from pathlib import Path

import anyio.lowlevel
import anyio.to_thread

from loreleyd.git.command import GitError, complaint
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run


async def remove(paths: Iterable[Path]) -> None:
    """Removes files and folders, however read-only or deep. Links are never followed."""
    for count, path in enumerate(paths, 1):
        try:
            path.unlink(missing_ok=True)
        except IsADirectoryError:
            await _remove_folder(path)
        if count % 256 == 0:
            await anyio.lowlevel.checkpoint()


async def _remove_folder(path: Path) -> None:
    with contextlib.suppress(OSError, RecursionError):
        await anyio.to_thread.run_sync(shutil.rmtree, path)
        return
    for argv in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
        command = Command(argv=[*argv, str(path)], cwd=path.parent, env=child_environment())
        finished = await run(command)
    if not finished.ok:
        raise GitError(f"{path} cannot be removed: {complaint(finished)}")


def claim_folder(path: Path) -> None:
    """Makes `path` a real folder that its owner can use, whatever stood there."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        path.mkdir(parents=True)
    grant(path, os.lstat(path).st_mode, stat.S_IRWXU)


def grant(path: str | Path, mode: int, needed: int) -> None:
    if mode & needed != needed:
        os.chmod(path, stat.S_IMODE(mode) | needed)


def file_time(probe: Path) -> int:
    """The time that a file written now would get, which moves in ticks of milliseconds."""
    probe.touch()
    return probe.stat().st_ctime_ns


async def wait_for_tick(probe: Path, moment: int) -> None:
    """Returns once any write gets a time other than `moment`, a time lately seen on a file."""
    # The event loop's clock may be a test's, so sleep on the real one.
    while file_time(probe) == moment:
        await anyio.to_thread.run_sync(time.sleep, 0.0005)
