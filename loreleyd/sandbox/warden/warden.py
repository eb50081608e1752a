"""Starts a warden beside a bubblewrap command, which waits until the warden is ready."""

import contextlib
import json
import os
import select
import signal
import time
from collections.abc import Callable
from functools import partial

from loreleyd.sandbox.warden.orders import NoteKind, Orders
from loreleyd.sandbox.warden.relay import Relay
from loreleyd.sandbox.warden.usage import Usage, kill

COUNT_EVERY_SECONDS = 0.1
MOST_BLOCKED = 20
_MOST_LAST_ROUNDS = 64

Note = Callable[[NoteKind, str], None]


class Warden:
    """The reaper's handle on one. bubblewrap must get `options` and inherit `descriptors`."""

    def __init__(self, orders: Orders, notes: int, *, reapers_own: int) -> None:
        info, info_writer = os.pipe()
        go_reader, go = os.pipe()
        dismissed, self._dismissal = os.pipe()
        self.descriptors = (info_writer, go_reader)
        self.options = ["--info-fd", str(info_writer), "--block-fd", str(go_reader)]
        self._pid = os.fork()
        if self._pid == 0:
            try:
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                for descriptor in (*self.descriptors, self._dismissal, reapers_own):
                    os.close(descriptor)
                _guard(orders, _writer_of(notes), info, go, dismissed)
            finally:
                os._exit(0)
        for descriptor in (info, go, dismissed):
            os.close(descriptor)

    def dismiss(self) -> None:
        """Returns when it has written its last note and is gone."""
        for descriptor in (*self.descriptors, self._dismissal):
            os.close(descriptor)
        with contextlib.suppress(ChildProcessError):  # the reaper has collected it already
            os.waitpid(self._pid, 0)


def _guard(orders: Orders, note: Note, info: int, go: int, dismissed: int) -> None:
    if (pid := _first_process(info, dismissed)) is None:
        return
    try:
        usage, network = Usage(pid, orders), orders["network"]
        relay = network and Relay(pid, network, partial(note, "blocked"))
        os.write(go, b".")
        _watch(usage, relay, note, dismissed)
    except Exception as error:  # noqa: BLE001 - no command may run on without its limits
        note("failed", str(error))
        os.kill(pid, signal.SIGKILL)


def _first_process(info: int, dismissed: int) -> int | None:
    """None if bubblewrap ended before it made the sandbox."""
    said = b""
    while not said.rstrip().endswith(b"}"):
        if info not in select.select([info, dismissed], [], [])[0]:
            return None
        if not (more := os.read(info, 4096)):
            return None
        said += more
    return int(json.loads(said)["child-pid"])


def _watch(usage: Usage, relay: Relay | None, note: Note, dismissed: int) -> None:
    sockets = {each.fileno(): each for each in (relay.sockets if relay else ())}
    waiting = select.poll()
    for descriptor in (dismissed, *sockets):
        waiting.register(descriptor, select.POLLIN)
    next_count, last_rounds = time.monotonic() + COUNT_EVERY_SECONDS, 0
    while last_rounds < _MOST_LAST_ROUNDS:
        ready = dict(waiting.poll(max(0, next_count - time.monotonic()) * 1000))
        if list(ready) == [dismissed]:
            return
        # What the command tried just before it ended is still noted.
        last_rounds += dismissed in ready
        for descriptor in ready.keys() & sockets.keys():
            assert relay
            relay.attend(sockets[descriptor])
        if time.monotonic() >= next_count:
            if excess := usage.excess():
                limit, processes = excess
                note("exceeded", limit)
                for process in processes:
                    kill(process)
            next_count = time.monotonic() + COUNT_EVERY_SECONDS


def _writer_of(notes: int) -> Note:
    written: set[str] = set()

    def note(kind: NoteKind, text: str) -> None:
        line = f"{kind} {' '.join(text.split())[:500]}\n"
        if line not in written and (kind != "blocked" or len(written) < MOST_BLOCKED):
            written.add(line)
            os.write(notes, line.encode())

    return note
