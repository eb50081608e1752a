"""Counts instructions with Valgrind's Callgrind, where the processor's counters are not offered.

Every process reports into one named pipe, so that the command can add to the count but cannot
take back what was written. A report is made before each fork and exec too: otherwise a child
would count its parent's work again, and an exec would drop all that came before it.
"""

import contextlib
import fcntl
import os
import re

_STARTS_A_PROCESS = ("fork", "vfork", "posix_spawn*")
_LINES = re.compile(rb"(?m)^(?:summary: (\d{1,19})|desc: Trigger: (?:--dump-before=)?(.*))$")
_PIPE_BYTES = 2**20
_LONGEST_LINE = 4096


def under_valgrind(valgrind: str, pipe: str) -> list[str]:
    """The words to put before a command."""
    return [
        valgrind,
        "--command-line-only=yes",  # or it would obey a .valgrindrc in the checkout
        *("--tool=callgrind", "--quiet", "--vgdb=no", "--trace-children=yes"),
        *("--combine-dumps=yes", f"--callgrind-out-file={pipe.replace('%', '%%')}"),
        *(f"--dump-before={name}" for name in (*_STARTS_A_PROCESS, "execve", "fexecve")),
        "--",
    ]


class Reports:
    def __init__(self, pipe: str) -> None:
        # Open for writing too, so that it does not end when one of the processes closes it.
        self._descriptor = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
        with contextlib.suppress(OSError):
            fcntl.fcntl(self._descriptor, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._pending = b""
        self._instructions = 0
        self._unreported = 1  # processes

    def fileno(self) -> int:
        return self._descriptor

    @property
    def instructions(self) -> int | None:
        """None if a process was killed outright, and so took its count with it."""
        return None if self._unreported > 0 else self._instructions

    def read(self) -> None:
        with contextlib.suppress(BlockingIOError):
            chunk = os.read(self._descriptor, _PIPE_BYTES)
            whole, _, pending = (self._pending + chunk).rpartition(b"\n")
            self._pending = pending[:_LONGEST_LINE]
            for count, trigger in _LINES.findall(whole):
                self._instructions += int(count or 0)
                self._unreported += trigger.decode(errors="replace") in _STARTS_A_PROCESS
                self._unreported -= trigger == b"Program termination"
