"""Follows the processes below this one, and what they use, through /proc.

What the kernel reports when a process ends is not enough. It leaves out children that nobody
waited for, and gives the memory of the largest process rather than of all of them together.
"""

import contextlib
import os
import re

_TICKS = os.sysconf("SC_CLK_TCK")
_KILOBYTES = re.compile(rb"(?m)^(\w+):\s+(\d+) kB")


class Descendants:
    """This process must be a subreaper: then none joins or leaves but by starting or ending."""

    def __init__(self) -> None:
        self._is_ours = {os.getpid(): True}

    def now(self) -> set[int]:
        alive = {int(name) for name in os.listdir("/proc") if name.isdigit()}
        self._is_ours = {pid: ours for pid, ours in self._is_ours.items() if pid in alive}
        return {pid for pid in alive if self._descends(pid)} - {os.getpid()}

    def _descends(self, pid: int) -> bool:
        line = []
        while pid and pid not in self._is_ours:
            if not (fields := _stat(pid)):
                return False  # it has just ended; its children are looked at again next time
            line.append(pid)
            pid = int(fields[1])
        ours = self._is_ours.get(pid, False)
        self._is_ours.update(dict.fromkeys(line, ours))
        return ours


class Samples:
    """Both figures are lower bounds, since they miss what happens between two looks."""

    def __init__(self) -> None:
        self.peak_kb = 0
        self._ticks: dict[tuple[int, bytes], int] = {}  # by process and its start time
        self._last_total_kb = 0

    @property
    def cpu_seconds(self) -> float:
        return sum(self._ticks.values()) / _TICKS

    def note_time(self, pids: set[int]) -> None:
        for pid in pids:
            if fields := _stat(pid):
                self._ticks[pid, fields[19]] = int(fields[11]) + int(fields[12])

    def note_memory(self, pids: set[int]) -> None:
        sizes = {pid: _kilobytes(pid, "status") for pid in pids}
        total = 0
        if len(sizes) > 1:
            # Pss divides a page among the processes that share it, as forked workers do.
            for pid, status in sizes.items():
                total += _kilobytes(pid, "smaps_rollup").get(b"Pss", status.get(b"VmRSS", 0))
        # While a process starts a program, both show the same memory. So a total must last.
        lasting, self._last_total_kb = min(total, self._last_total_kb), total
        self.peak_kb = max(self.peak_kb, lasting, *(s.get(b"VmHWM", 0) for s in sizes.values()))


def cpu_seconds_of(pid: int) -> float:
    """Of its main thread, to the nanosecond; 0 if the kernel does not say."""
    return int((_read(pid, "schedstat").split() or [b"0"])[0]) / 1e9


def is_running(pid: int) -> bool:
    return _stat(pid)[:1] not in ([], [b"Z"])


def _stat(pid: int) -> list[bytes]:
    """The fields that follow the program's name."""
    return _read(pid, "stat").rpartition(b")")[2].split()


def _kilobytes(pid: int, name: str) -> dict[bytes, int]:
    return {key: int(value) for key, value in _KILOBYTES.findall(_read(pid, name))}


def _read(pid: int, name: str) -> bytes:
    with contextlib.suppress(OSError), open(f"/proc/{pid}/{name}", "rb") as file:
        return file.read()
    return b""
