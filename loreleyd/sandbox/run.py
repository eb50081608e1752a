"""Runs one command to its end, on asyncio or trio.

However `run` returns (exit, timeout or cancellation), the command and all its descendants are gone.
"""

import contextlib
import fcntl
import functools
import json
import os
import select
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

from loreleyd.sandbox.notes import Notes
from loreleyd.sandbox.warden.orders import Orders
from loreleyd.text.excerpts import OUTPUT_LIMIT, HeadAndTail

Listener = Callable[[bytes], None]

_MOST_IDLE_REAPERS = 4
_idle_reapers: list[socket.socket] = []  # reusing one halves the time that a git command takes


class Command(msgspec.Struct, frozen=True, kw_only=True):
    argv: Sequence[str]
    cwd: Path
    env: Mapping[str, str]  # the whole environment: nothing is inherited
    stdin: bytes = b""
    timeout: float | None = None
    launcher: Sequence[str] = ()  # a program that starts `argv`, and stays outside its sandbox
    cpus: Sequence[int] = ()  # to run on; by default, all of the daemon's
    warden: Orders | None = None  # set by `Sandbox.confine`
    note_exit_in: Path | None = None  # a folder, from which a later daemon can learn how it ended


class Finished(msgspec.Struct, frozen=True, kw_only=True):
    code: int | None = None  # negative for a signal; None if it never started
    start_error: str | None = None
    timed_out: bool = False
    stdout: bytes = b""
    stderr: bytes = b""
    blocked_hosts: tuple[str, ...] = ()  # as the command named them, so they may hold a secret
    exceeded: str | None = None  # the sandbox's limit that it passed, worded as `ending` is

    @property
    def ok(self) -> bool:
        return self.code == 0 and not (self.timed_out or self.exceeded)

    @property
    def ending(self) -> str:
        """How it ended, worded to follow the program's name."""
        if self.code is None:
            return f"could not start: {self.start_error}"
        if self.exceeded:
            return self.exceeded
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
    notes: Notes | None = None,
) -> Finished:
    """Listeners see every byte as it comes, even after a cancellation; the result keeps `keep`.

    `notes` likewise learns at once what the sandbox does to the command.
    """
    notes = notes or Notes()
    await anyio.lowlevel.checkpoint()
    with (
        contextlib.closing(_Pipe(on_stdout, keep)) as stdout,
        contextlib.closing(_Pipe(on_stderr, keep)) as stderr,
        contextlib.closing(_Pipe(notes.feed, keep)) as from_warden,
        contextlib.ExitStack() as in_use,
    ):
        pipes = (stdout, stderr, from_warden)
        reaper = in_use.enter_context(_start(command, [pipe.writer for pipe in pipes]))
        try:
            with anyio.move_on_after(command.timeout) as timeout:
                await _pump_until_ended(reaper, *pipes)
        finally:
            if interrupted := not _has_ended(reaper):
                reaper.shutdown(socket.SHUT_WR)
                with anyio.CancelScope(shield=True):
                    await _pump_until_ended(reaper, *pipes)
            for pipe in pipes:
                pipe.read()
        report = _read_report(reaper)
        if report and not interrupted and len(_idle_reapers) < _MOST_IDLE_REAPERS:
            in_use.pop_all()
            _idle_reapers.append(reaper)
        # It may have ended in time while the daemon was frozen.
        ended_by_itself = report.pop("ended_by_itself", False)
        finished = Finished(
            **report or {"code": -signal.SIGKILL},  # someone killed the reaper itself
            timed_out=timeout.cancelled_caught and not ended_by_itself,
            stdout=stdout.kept.value(),
            stderr=stderr.kept.value(),
        )
    return _with_notes(finished, notes, command.warden) if command.warden else finished


def _with_notes(finished: Finished, notes: Notes, orders: Orders) -> Finished:
    if notes.failure and finished.code == 128 + signal.SIGKILL:
        return Finished(start_error=f"the sandbox failed: {notes.failure}")
    notes.infer_file_size(finished.code, finished.stdout + finished.stderr)
    return msgspec.structs.replace(
        finished, blocked_hosts=tuple(notes.blocked_hosts), exceeded=notes.excess(orders)
    )


class _Pipe:
    def __init__(self, listener: Listener | None, keep: int | None) -> None:
        # The writing end stays open here too, so only the reaper's report ends the reading.
        self.reader, self.writer = os.pipe()
        os.set_blocking(self.reader, False)
        self._listener = listener
        self.kept = HeadAndTail(keep)

    def read(self) -> None:
        try:
            chunk = os.read(self.reader, fcntl.fcntl(self.reader, fcntl.F_GETPIPE_SZ))
        except BlockingIOError:
            return
        self.kept.add(chunk)
        if self._listener:
            self._listener(chunk)

    def close(self) -> None:
        os.close(self.reader)
        os.close(self.writer)


async def _pump_until_ended(reaper: socket.socket, *pipes: _Pipe) -> None:
    # One descriptor stands for all three, which costs far less than a task for each.
    with select.epoll() as any_of_them:
        for descriptor in (reaper.fileno(), *(pipe.reader for pipe in pipes)):
            any_of_them.register(descriptor, select.EPOLLIN)
        try:
            while not _has_ended(reaper):
                await anyio.wait_readable(any_of_them.fileno())
                for pipe in pipes:
                    pipe.read()
        finally:
            anyio.notify_closing(any_of_them.fileno())


def _has_ended(reaper: socket.socket) -> bool:
    try:
        reaper.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    except ConnectionResetError:
        pass
    return True


def _read_report(reaper: socket.socket) -> dict[str, Any]:
    return dict(json.loads(reaper.recv(65536) or "{}"))


def _start(command: Command, outputs: Sequence[int]) -> socket.socket:
    """Returns the control socket of the reaper that runs it."""
    request = {
        "argv": list(command.argv),
        "cwd": str(command.cwd),
        "env": dict(command.env),
        "launcher": command.launcher,
        "cpus": command.cpus,
        "warden": command.warden,
        "note_exit_in": command.note_exit_in and str(command.note_exit_in),
    }
    reaper = _free_reaper()
    with open(os.memfd_create("stdin"), "w+b") as stdin:
        stdin.write(command.stdin)
        stdin.seek(0)
        socket.send_fds(reaper, [b"."], [stdin.fileno(), *outputs])
    reaper.sendall(json.dumps(request).encode() + b"\n")
    return reaper


def _free_reaper() -> socket.socket:
    with contextlib.suppress(IndexError):
        while _has_ended(reaper := _idle_reapers.pop()):
            reaper.close()
        return reaper
    reaper, theirs = socket.socketpair()
    with theirs:
        try:
            socket.send_fds(_reaper_server()[1], [b"."], [theirs.fileno()])
        except ConnectionError:
            _reaper_server.cache_clear()
            socket.send_fds(_reaper_server()[1], [b"."], [theirs.fileno()])
    return reaper


def bare_python(module: str) -> list[str]:
    """Calls `main` of one of our modules that needs only the standard library. It starts fast."""
    start = f"import sys; sys.path.append(sys.argv.pop(1)); import {module} as m; m.main()"
    return [sys.executable, "-I", "-S", "-c", start, str(Path(__file__).parents[2])]


@functools.cache
def _reaper_server() -> tuple[subprocess.Popen[bytes], socket.socket]:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        server = subprocess.Popen(
            bare_python("loreleyd.sandbox.reaper"),
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            cwd="/",
            env={"LC_ALL": "C.UTF-8"},
            start_new_session=True,
        )
    return server, ours
