"""A call's raw output, copied to its folder as it comes, so that it outlives the daemon."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from loreleyd.sandbox.reaper import EXIT_FILE, UNREAD_FILE
from loreleyd.sandbox.run import Finished, Listener

_MOST_BYTES = 32 * 1024 * 1024  # of each stream


@contextlib.contextmanager
def recorded(file: Path, listener: Listener) -> Iterator[Listener]:
    with open(file, "wb", buffering=0) as copy:

        def listen(chunk: bytes) -> None:
            with contextlib.suppress(OSError):  # on a full disk the call itself can still go on
                if copy.tell() < _MOST_BYTES:
                    copy.write(chunk)
            listener(chunk)

        yield listen


def was_started(folder: Path) -> bool:
    return (folder / "stdout").exists()


def read_recording(folder: Path) -> Finished:
    """Its `code` is None unless the program ended by itself."""
    code = _read(folder / EXIT_FILE)
    return Finished(
        code=int(code) if code else None,
        stdout=_read(folder / "stdout") + _read(folder / UNREAD_FILE),
        stderr=_read(folder / "stderr"),
    )


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return b""
