"""The process that measures. It is the parent of the sandbox, and exits as the command does.

Inside the sandbox a shell, the gate, reports over a socket that all is set up, waits until the
counters are attached, runs the command, and reports its end. So the time that the sandbox takes
to start is not counted. The command does not get the socket.
"""

import contextlib
import ctypes
import json
import os
import resource
import select
import signal
import socket
import struct
import sys
import time
from collections.abc import Iterator

from loreleyd.evaluation.meter.counters import CPU_NANOSECONDS, Counter, instruction_events
from loreleyd.evaluation.meter.processes import Descendants, Samples, cpu_seconds_of, is_running
from loreleyd.evaluation.meter.valgrind import Reports

# FD becomes the socket's number, which a shell allows to have only one digit.
GATE = 'echo >&FD; read _ <&FD || exit; "$@" FD>&-; set -- $?; echo >&FD; read _ <&FD; exit $1'

_PR_SET_CHILD_SUBREAPER = 36
_ADDR_NO_RANDOMIZE, _QUERY_PERSONALITY = 0x0040000, 0xFFFFFFFF
_CREDENTIALS = struct.Struct("iII")  # pid, uid, gid
_SAMPLE_SECONDS = 0.02
_PAUSE_PER_SAMPLE_SECOND = 20  # looking at large processes is slow, and must not disturb them
_LAST_REPORT_SECONDS = 10


def main(request_text: str, *argv: str) -> None:
    request = json.loads(request_text)
    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if "instructions" in request["names"]:  # hash tables that are keyed by address then repeat
        libc.personality(libc.personality(_QUERY_PERSONALITY) | _ADDR_NO_RANDOMIZE)
    gate, theirs = socket.socketpair()  # first, for their numbers to be low
    watch = _Watch(request["names"], request["pipe"])
    code = watch.run(argv, gate, theirs)
    with open(request["answer"], "w") as answer:
        json.dump(watch.readings, answer)
    sys.exit(code if code >= 0 else 128 - code)


class _Watch:
    def __init__(self, names: list[str], pipe: str | None) -> None:
        self.readings: dict[str, float] = {}  # one that could not be taken is left out
        self._names = names
        self._valgrind = Reports(pipe) if pipe else None
        self._descendants = Descendants()
        self._samples = Samples()
        self._scaffolding: set[int] = set()  # the sandbox's own processes, and the gate

    def run(self, argv: tuple[str, ...], gate: socket.socket, theirs: socket.socket) -> int:
        gate.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        with theirs:
            child = _spawn(argv, theirs)
        with gate:
            gate_pid = _sender(gate)
            self._scaffolding = self._descendants.now()
            setup_seconds = sum(map(cpu_seconds_of, self._scaffolding))
            if gate_pid:
                self._measure(gate, gate_pid)
            self._signal_leftovers(signal.SIGKILL)
        _, status, usage = os.wait4(child, 0)
        usages = [usage, *self._reap()]
        if self.readings:
            cpu_seconds = sum(each.ru_utime + each.ru_stime for each in usages) - setup_seconds
            # The first process inherits this one's peak, which says nothing about the command.
            own_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            is_inherited = gate_pid != child and usage.ru_maxrss <= own_kb
            peak_kb = max((each.ru_maxrss for each in usages[is_inherited:]), default=0)
            self._add_totals(cpu_seconds, peak_kb)
        return os.waitstatus_to_exitcode(status)

    def _measure(self, gate: socket.socket, pid: int) -> None:
        clock = instructions = None
        if "cpu_seconds" in self._names:
            with contextlib.suppress(OSError):
                clock = Counter(CPU_NANOSECONDS, pid)
        if "instructions" in self._names and not self._valgrind:
            with contextlib.suppress(OSError):
                instructions = Counter(instruction_events(), pid)
        started = time.perf_counter()
        gate.send(b"\n")
        self._follow_until_readable(gate)
        self.readings["seconds"] = time.perf_counter() - started
        with contextlib.suppress(ConnectionError):  # the sandbox was killed
            gate.recv(1)
        self._sample()
        if clock:
            self.readings["cpu_seconds"] = clock.finish() / 1e9
        if count := instructions.finish() if instructions else self._counted_by_valgrind():
            self.readings["instructions"] = count

    def _follow_until_readable(self, gate: socket.socket) -> None:
        is_sampling = "cpu_seconds" in self._names or "peak_mb" in self._names
        pause = _SAMPLE_SECONDS if is_sampling else None
        sources: list[socket.socket | Reports] = [gate, *filter(None, [self._valgrind])]
        while gate not in select.select(sources, [], [], pause)[0]:
            if self._valgrind:
                self._valgrind.read()
            if is_sampling:
                began = time.process_time()
                self._sample()
                took = time.process_time() - began
                pause = max(_SAMPLE_SECONDS, took * _PAUSE_PER_SAMPLE_SECOND)

    def _sample(self) -> None:
        pids = self._descendants.now() - self._scaffolding
        self._samples.note_time(pids)
        if "peak_mb" in self._names:
            self._samples.note_memory(pids)

    def _counted_by_valgrind(self) -> int | None:
        """Processes that the command left running report only once they are asked to end."""
        if not self._valgrind:
            return None
        self._signal_leftovers(signal.SIGTERM)
        deadline = time.monotonic() + _LAST_REPORT_SECONDS
        while any(map(is_running, self._leftovers())) and time.monotonic() < deadline:
            select.select([self._valgrind], [], [], _SAMPLE_SECONDS)
            self._valgrind.read()
        self._valgrind.read()
        return self._valgrind.instructions

    def _add_totals(self, cpu_seconds: float, peak_kb: int) -> None:
        """Each source can miss something and none makes anything up, so the largest is taken."""
        counted = self.readings.get("cpu_seconds", 0)
        self.readings["cpu_seconds"] = max(cpu_seconds, counted, self._samples.cpu_seconds)
        self.readings["peak_mb"] = max(peak_kb, self._samples.peak_kb) / 1024

    def _leftovers(self) -> set[int]:
        return self._descendants.now() - self._scaffolding

    def _signal_leftovers(self, number: int) -> None:
        for pid in self._leftovers():
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)

    def _reap(self) -> Iterator[resource.struct_rusage]:
        self._scaffolding = set()
        with contextlib.suppress(ChildProcessError):
            while True:
                self._signal_leftovers(signal.SIGKILL)
                yield os.wait4(-1, 0)[2]


def _spawn(argv: tuple[str, ...], gate: socket.socket) -> int:
    # Not os.environ, to which Python may have added a locale.
    with open("/proc/self/environ", "rb") as file:
        entries = [entry.partition(b"=") for entry in file.read().split(b"\0") if entry]
    gate.set_inheritable(True)
    script = GATE.replace("FD", str(gate.fileno()))
    return os.posix_spawnp(
        argv[0],
        [script if word == GATE else word for word in argv],
        {name: value for name, _, value in entries},
        setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # which Python ignores
    )


def _sender(gate: socket.socket) -> int | None:
    """The gate's process id as it is outside the sandbox; None if the sandbox did not start."""
    data, notes, _, _ = gate.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
    return int(_CREDENTIALS.unpack(notes[0][2])[0]) if data else None
