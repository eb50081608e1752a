"""One line, at the foot of a terminal, that says what a command is waiting for."""

import contextlib
import logging
import os
import shutil
import sys
import threading
from collections.abc import Iterator

from loreleyd.daemon.logs import configure_logs
from loreleyd.system import waits
from loreleyd.text.words import one_line

_REFRESH_SECONDS = 0.25
_WIPE = "\r\x1b[K"


def wait_line() -> str | None:
    wait = waits.long_wait()
    return f"{wait.seconds:.0f}s  {one_line(wait)}..." if wait else None


@contextlib.contextmanager
def waits_shown(level: int = logging.WARNING) -> Iterator[None]:
    """The line is gone before anything else is printed. Off a terminal there is none."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        configure_logs(level)
        yield
        return
    line = _Line()
    configure_logs(level, line.print_above)
    waits.wipers.append(line.wipe)
    # A thread, so that it goes on while the event loop is busy.
    painter = threading.Thread(target=line.keep_current, daemon=True)
    painter.start()
    try:
        yield
    finally:
        line.done.set()
        painter.join()
        waits.wipers.remove(line.wipe)
        line.wipe()


class _Line:
    def __init__(self) -> None:
        self.done = threading.Event()
        self._turn = threading.RLock()
        self._is_shown = False

    def keep_current(self) -> None:
        while not self.done.wait(_REFRESH_SECONDS):
            with self._turn:
                if text := wait_line():
                    self._write(_WIPE + text[: shutil.get_terminal_size().columns - 1])
                    self._is_shown = True

    def wipe(self) -> None:
        with self._turn:
            if self._is_shown:
                self._write(_WIPE)
                self._is_shown = False

    def print_above(self, text: str) -> None:
        with self._turn:
            self.wipe()
            self._write(f"{text}\n")

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # the terminal was closed
            sys.stderr.write(text)
            sys.stderr.flush()
