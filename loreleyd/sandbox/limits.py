"""The limits of a confined command, with defaults that leave room for the daemon."""

import contextlib
import functools
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from loreleyd.sandbox.warden.orders import MB, Limit
from loreleyd.settings.sandbox import SandboxSettings


def limits_for(settings: SandboxSettings, folder: Path) -> dict[Limit, int]:
    """`folder` is where the command works."""
    return {
        "memory_mb": settings.memory_mb or _host_memory() // MB // 2,
        "max_processes": settings.max_processes or max(2048, 64 * (os.cpu_count() or 1)),
        "max_file_mb": settings.max_file_mb or _file_mb(folder),
    }


def _file_mb(folder: Path) -> int:
    free_mb = 0
    with contextlib.suppress(OSError):  # then the command cannot start there either
        free_mb = shutil.disk_usage(folder).free // MB
    return min(max(free_mb // 2, 1024), 16 * 1024)


@functools.cache
def _host_memory() -> int:
    """In bytes. In a container or a service with a limit, that is the limit."""
    amounts = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for file in _control_group_limits():
        with contextlib.suppress(OSError, ValueError):  # there is none, or it says "max"
            amounts.append(int(file.read_text()))
    return min(amounts)


def _control_group_limits() -> Iterator[Path]:
    files = {"": ("", "memory.max"), "memory": ("memory", "memory.limit_in_bytes")}  # v2 and v1
    with contextlib.suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            if controller in files:
                mount, name = files[controller]
                own = Path(group.lstrip("/"))
                yield from (Path("/sys/fs/cgroup", mount, g, name) for g in (own, *own.parents))
