"""Holds a sandbox to its limits.

Control groups would need root or a delegation that few hosts have, and a limit on address space
breaks Java, Go and sanitisers. So memory and processes are counted from outside, many times a
second. The kernel's own limits stand behind that for what can happen between two counts.
"""

import contextlib
import os
import re
import resource
import signal
from collections.abc import Iterator
from typing import NamedTuple

from loreleyd.sandbox.warden.orders import MB, Limit, Orders

_FIELD = re.compile(rb"^(\w+):\s+(\d+)", re.MULTILINE)
_SANDBOXS_OWN = "1"  # bubblewrap's process, with which all the others end


class Process(NamedTuple):
    folder: str  # in the sandbox's /proc
    threads: int
    private: int  # bytes, in memory or swapped out
    shared: int


class Usage:
    def __init__(self, pid: int, orders: Orders) -> None:
        """`pid` is the sandbox's first process, before it has started any other."""
        self._root = f"/proc/{pid}/root"
        self._orders = orders
        self._limits = orders["limits"]
        _lower(pid, resource.RLIMIT_FSIZE, self._limits["max_file_mb"] * MB)
        # Before Linux 5.14 this would count all of the user's processes, not the sandbox's.
        if tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) >= (5, 14):
            _lower(pid, resource.RLIMIT_NPROC, 2 * self._limits["max_processes"])
        # If several commands together exhaust the host, the kernel then spares the daemon.
        with contextlib.suppress(OSError), open(f"/proc/{pid}/oom_score_adj", "w") as score:
            score.write("1000")

    def excess(self) -> tuple[Limit, list[str]] | None:
        """The limit that is passed now, and the processes to `kill` for it."""
        try:
            if os.stat(f"{self._root}/proc").st_dev == os.stat("/proc").st_dev:
                return None  # the sandbox is still being built, and this is the host's
            processes = list(self._processes())
            in_files = sum(_used(self._root + folder) for folder in self._orders["in_memory"])
        except OSError:  # it has ended
            return None
        everything = [f"{self._root}/proc/{_SANDBOXS_OWN}"]
        if sum(process.threads for process in processes) > self._limits["max_processes"]:
            return "max_processes", everything
        if self._memory_over(processes, in_files) <= 0:
            return None
        # The quick count takes a page that forked processes share once for each of them.
        processes = sorted(map(_exact, processes), key=lambda p: p.private + p.shared)
        largest = []
        while processes and self._memory_over(processes, in_files) > 0:
            largest.append(processes.pop().folder)
        if not largest:
            return None
        return "memory_mb", everything if self._orders["ends_at_limit"] else largest

    def _memory_over(self, processes: list[Process], in_files: int) -> int:
        # Shared memory is mostly files in /dev/shm, which must not be counted twice.
        shared = max(in_files, sum(process.shared for process in processes))
        return sum(p.private for p in processes) + shared - self._limits["memory_mb"] * MB

    def _processes(self) -> Iterator[Process]:
        for name in filter(str.isdigit, os.listdir(f"{self._root}/proc")):
            folder = f"{self._root}/proc/{name}"
            if name != _SANDBOXS_OWN and (status := _fields(f"{folder}/status")):
                private = status.get(b"RssAnon", 0) + status.get(b"VmSwap", 0)
                shared = status.get(b"RssShmem", 0)
                yield Process(folder, status.get(b"Threads", 1), private * 1024, shared * 1024)


def kill(folder: str) -> None:
    """By its folder in the sandbox's /proc, since its number means another process out here."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_DIRECTORY)
        try:
            signal.pidfd_send_signal(handle, signal.SIGKILL)
        finally:
            os.close(handle)


def _exact(process: Process) -> Process:
    shares = _fields(f"{process.folder}/smaps_rollup")
    if b"Pss_Anon" not in shares:
        return process if os.path.exists(f"{process.folder}/exe") else Process("", 0, 0, 0)
    private = shares[b"Pss_Anon"] + shares[b"SwapPss"]
    return process._replace(private=private * 1024, shared=shares[b"Pss_Shmem"] * 1024)


def _fields(path: str) -> dict[bytes, int]:
    try:
        with open(path, "rb", buffering=0) as file:
            return {name: int(number) for name, number in _FIELD.findall(file.read())}
    except OSError:
        return {}


def _used(folder: str) -> int:
    space = os.statvfs(folder)
    return (space.f_blocks - space.f_bfree) * space.f_frsize


def _lower(pid: int, kind: int, limit: int) -> None:
    present = resource.prlimit(pid, kind)
    soft, hard = (limit if n == resource.RLIM_INFINITY else min(n, limit) for n in present)
    resource.prlimit(pid, kind, (soft, hard))
