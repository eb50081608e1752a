"""The kernel's performance counters, for a process and all that it starts from then on."""

import ctypes
import os
import struct
from pathlib import Path

Event = tuple[int, int]  # the type and config of perf_event_open(2)

_HARDWARE, _SOFTWARE = 0, 1
_INSTRUCTIONS = 1
CPU_NANOSECONDS: list[Event] = [(_SOFTWARE, 1)]

_SYSTEM_CALL = {"x86_64": 298, "aarch64": 241, "riscv64": 241, "ppc64le": 319, "s390x": 331}
_ATTRIBUTES = struct.Struct("IIQ16xQQ16x")  # type, size, config, read_format, flags
_READING = struct.Struct("QQQ")  # value, time enabled, time running
_WITH_TIMES = 0b11
# An ordinary user may count only what happens outside the kernel.
_INHERIT, _EXCLUDE_KERNEL, _EXCLUDE_HYPERVISOR = 1 << 1, 1 << 5, 1 << 6
_CLOSE_ON_EXEC = 8


def instruction_events() -> list[Event]:
    """A processor with two kinds of core needs one counter for each kind."""
    kinds = sorted(Path("/sys/bus/event_source/devices").glob("*/cpus"))
    if len(kinds) < 2:
        return [(_HARDWARE, _INSTRUCTIONS)]
    numbers = [int(kind.with_name("type").read_text()) for kind in kinds]
    return [(_HARDWARE, number << 32 | _INSTRUCTIONS) for number in numbers]


def offers(events: list[Event]) -> bool:
    """Some virtual machines open a counter that then never moves."""
    try:
        counter = Counter(events, 0)
    except OSError:
        return False
    sum(range(10_000))
    return counter.finish() > 0


class Counter:
    """Raises OSError if the kernel has no such counter, or does not allow it."""

    def __init__(self, events: list[Event], pid: int) -> None:
        self._descriptors: list[int] = []
        try:
            for event in events:
                self._descriptors.append(_open(event, pid))
        except OSError:
            self._close()
            raise

    def finish(self) -> int:
        """The count. If the hardware was shared with other counters, it is scaled up."""
        readings = [os.read(each, _READING.size) for each in self._descriptors]
        self._close()
        values, enabled, running = zip(*map(_READING.unpack, readings), strict=True)
        return int(sum(values) * max(enabled) // sum(running)) if any(running) else 0

    def _close(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())


def _open(event: Event, pid: int) -> int:
    number = _SYSTEM_CALL.get(os.uname().machine)
    if number is None:
        raise OSError("counters are not supported on this architecture")
    kind, config = event
    flags = _INHERIT | _EXCLUDE_KERNEL | _EXCLUDE_HYPERVISOR
    attributes = _ATTRIBUTES.pack(kind, _ATTRIBUTES.size, config, _WITH_TIMES, flags)
    any_cpu = no_group = -1
    descriptor: int = ctypes.CDLL(None, use_errno=True).syscall(
        ctypes.c_long(number),
        ctypes.create_string_buffer(attributes),
        *map(ctypes.c_long, (pid, any_cpu, no_group, _CLOSE_ON_EXEC)),
    )
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor
