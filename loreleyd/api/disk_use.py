"""How much disk the state folder takes, without making anyone wait for a large one."""

import contextlib
import os
import shutil
import time
from pathlib import Path

import anyio
import anyio.to_thread

FRESH_SECONDS = 10


class DiskUse:
    def __init__(self, folder: Path, *, patience: float) -> None:
        self._folder = folder
        self._patience = patience
        self._used: int | None = None
        self._due = 0.0

    async def used(self) -> int | None:
        """The last measurement. One that outlasts the patience goes on, for a later caller."""
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 60 * FRESH_SECONDS  # unless it finishes sooner
            with anyio.move_on_after(self._patience):
                await anyio.to_thread.run_sync(self._measure, abandon_on_cancel=True)
        return self._used

    def free(self) -> int | None:
        try:
            return shutil.disk_usage(self._folder).free
        except OSError:
            return None

    def _measure(self) -> None:
        started = time.monotonic()
        self._used = _size(self._folder)
        finished = time.monotonic()
        self._due = finished + max(FRESH_SECONDS, 100 * (finished - started))


def _size(folder: Path) -> int:
    """Files come and go while jobs run, so whatever cannot be read is left out."""
    blocks, pending = 0, [str(folder)]
    while pending:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    blocks += entry.stat(follow_symlinks=False).st_blocks
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
    return 512 * blocks
