"""Runs one command to its end, on asyncio or trio.

However `run` returns (exit, timeout or cancellation), the command and all its descendants are gone.
"""

import contextlib
import fcntl
import functools
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anyio
import anyio.lowlevel
import msgspec

from loreleyd.process.output import OUTPUT_LIMIT, HeadAndTail

Listener = Callable[[bytes], None]


class Command(msgspec.Struct, frozen=True, kw_only=True):
    argv: Sequence[str]
    cwd: Path
    env: Mapping[str, str]  # the whole environment: nothing is inherited
    stdin: bytes = b""
    timeout: float | None = None


class Finished(msgspec.Struct, frozen=True, kw_only=True):
    code: int | None = None  # negative for a signal; None if it never started
    start_error: str | None = None
    timed_out: bool = False
    stdout: bytes = b""
    stderr: bytes = b""

    @property
    def ok(self) -> bool:
        return self.code == 0 and not self.timed_out

    @property
    def ending(self) -> str:
        """How it ended, worded to follow the program's name."""
        if self.code is None:
            return f"could not start: {self.start_error}"
        if self.timed_out:
            return "timed out"
        if self.code < 0:
            return f"was killed by signal {-self.code} ({signal.strsignal(-self.code)})"
        return f"exited with status {self.code}"


async def run(
    command: Command,
    *,
    on_stdout: Listener | None = None,
    on_stderr: Listener | None = None,
    keep: int | None = OUTPUT_LIMIT,
) -> Finished:
    """Listeners see every byte as it comes, even after a cancellation; the result keeps `keep`."""
    await anyio.lowlevel.checkpoint()
    with (
        contextlib.closing(_Pipe(on_stdout, keep)) as stdout,
        contextlib.closing(_Pipe(on_stderr, keep)) as stderr,
        _start(command, stdout.writer, stderr.writer) as control,
    ):
        try:
            with anyio.move_on_after(command.timeout) as timeout:
                await _pump_until_ended(control, stdout, stderr)
        finally:
            if not _has_ended(control):
                control.shutdown(socket.SHUT_WR)
                with anyio.CancelScope(shield=True):
                    await _pump_until_ended(control, stdout, stderr)
            stdout.read()
            stderr.read()
        return Finished(
            **_read_report(control),
            timed_out=timeout.cancelled_caught,
            stdout=stdout.kept.value(),
            stderr=stderr.kept.value(),
        )


class _Pipe:
    def __init__(self, listener: Listener | None, keep: int | None) -> None:
        # The writing end stays open here too, so only the reaper's report ends the reading.
        self._reader, self.writer = os.pipe()
        os.set_blocking(self._reader, False)
        self._listener = listener
        self.kept = HeadAndTail(keep)

    def read(self) -> None:
        try:
            chunk = os.read(self._reader, fcntl.fcntl(self._reader, fcntl.F_GETPIPE_SZ))
        except BlockingIOError:
            return
        self.kept.add(chunk)
        if self._listener:
            self._listener(chunk)

    async def pump(self) -> None:
        while True:
            await anyio.wait_readable(self._reader)
            self.read()

    def close(self) -> None:
        anyio.notify_closing(self._reader)
        os.close(self._reader)
        os.close(self.writer)


async def _pump_until_ended(control: socket.socket, *pipes: _Pipe) -> None:
    async with anyio.create_task_group() as pumps:
        for pipe in pipes:
            pumps.start_soon(pipe.pump)
        await anyio.wait_readable(control)
        pumps.cancel_scope.cancel()


def _has_ended(control: socket.socket) -> bool:
    try:
        control.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    return True


def _read_report(control: socket.socket) -> dict[str, Any]:
    # No report means that someone killed the reaper itself.
    report = control.recv(65536)
    return dict(json.loads(report)) if report else {"code": -signal.SIGKILL}


def _start(command: Command, stdout: int, stderr: int) -> socket.socket:
    control, theirs = socket.socketpair()
    with theirs, open(os.memfd_create("stdin"), "w+b") as stdin:
        stdin.write(command.stdin)
        stdin.seek(0)
        descriptors = [theirs.fileno(), stdin.fileno(), stdout, stderr]
        try:
            socket.send_fds(_reaper_server()[1], [b"."], descriptors)
        except ConnectionError:
            _reaper_server.cache_clear()
            socket.send_fds(_reaper_server()[1], [b"."], descriptors)
    request = {"argv": list(command.argv), "cwd": str(command.cwd), "env": dict(command.env)}
    control.sendall(json.dumps(request).encode() + b"\n")
    return control


@functools.cache
def _reaper_server() -> tuple[subprocess.Popen[bytes], socket.socket]:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        server = subprocess.Popen(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("reaper.py"))],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            cwd="/",
            env={"LC_ALL": "C.UTF-8"},
            start_new_session=True,
        )
    return server, ours
