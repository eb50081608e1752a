"""Joins sockets to each other, for the relay and for the judge's bridge."""

import contextlib
import os
import socket
import threading
from collections.abc import Callable, Iterator

CHUNK = 65536


def join(near: socket.socket, far: socket.socket) -> None:
    """Copies both ways until both have ended."""
    outward = start(copy, lambda: near.recv(CHUNK), far)
    copy(lambda: far.recv(CHUNK), near)
    outward.join()


def copy(read: Callable[[], bytes], sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while chunk := read():
            sink.sendall(chunk)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def start(work: Callable[..., None], *arguments: object) -> threading.Thread:
    def quietly() -> None:
        with contextlib.suppress(OSError):  # the other end went away
            work(*arguments)

    thread = threading.Thread(target=quietly, daemon=True)
    thread.start()
    return thread


def listen(path: str) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    with _short_name(os.path.dirname(path)) as folder:
        listener.bind(f"{folder}/{os.path.basename(path)}")
    listener.listen()
    return listener


def connect(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    with _short_name(path) as name:
        connection.connect(name)
    return connection


@contextlib.contextmanager
def _short_name(path: str) -> Iterator[str]:
    """A socket's address has room for 107 bytes. A link put in its place leads nowhere."""
    descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    try:
        yield f"/proc/self/fd/{descriptor}"
    finally:
        os.close(descriptor)
