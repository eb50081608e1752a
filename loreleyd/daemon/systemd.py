"""What systemd hands a service, and what the service tells systemd. Without it, all is inert.

Whatever is read here is taken out of the environment, so that no child mistakes it for its own.
"""

import contextlib
import os
import re
import socket
from pathlib import Path

from loreleyd.domain.errors import UsageError

_FIRST_INHERITED = 3
_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]*")


class Notifier:
    """The sd_notify protocol."""

    def __init__(self) -> None:
        self._address = re.sub("^@", "\0", os.environ.pop("NOTIFY_SOCKET", ""))
        watched = _meant_for_us(os.environ.pop("WATCHDOG_PID", None))
        microseconds = int(os.environ.pop("WATCHDOG_USEC", 0))
        self.watchdog_seconds = microseconds / 1e6 if watched and microseconds else None

    @property
    def listening(self) -> bool:
        return bool(self._address)

    def send(self, **fields: object) -> None:
        if not self.listening:
            return
        lines = [f"{name}={' '.join(str(value).split())}" for name, value in fields.items()]
        # A manager that is gone or busy is no reason to stop the campaign.
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(
                "\n".join(lines).encode(errors="replace"), socket.MSG_DONTWAIT, self._address
            )

    def allow(self, seconds: float) -> None:
        """Moves the start or stop timeout to at least this far from now."""
        self.send(EXTEND_TIMEOUT_USEC=int(seconds * 1e6))


def inherited_sockets() -> list[socket.socket]:
    """The listening sockets of socket activation."""
    os.environ.pop("LISTEN_FDNAMES", None)
    count = int(os.environ.pop("LISTEN_FDS", 0))
    if os.environ.pop("LISTEN_PID", None) != str(os.getpid()):
        return []
    sockets = [socket.socket(fileno=_FIRST_INHERITED + index) for index in range(count)]
    for listener in sockets:
        listener.set_inheritable(False)
    return sockets


def adopt_credentials() -> None:
    """Each credential that is named like an environment variable becomes that variable."""
    folder = directory("CREDENTIALS_DIRECTORY")
    for file in folder.iterdir() if folder and folder.is_dir() else ():
        if _VARIABLE.fullmatch(file.name):
            try:
                os.environ[file.name] = file.read_text(encoding="utf-8-sig").strip()
            except OSError as error:
                raise UsageError(f"The credential {file.name}: {error.strerror}") from None
            except ValueError:
                raise UsageError(f"The credential {file.name} is not UTF-8 text") from None


def directory(variable: str) -> Path | None:
    """A folder that systemd made for this process, and not for a service that it runs inside."""
    first = os.environ.get(variable, "").partition(":")[0]
    return Path(first) if first and _meant_for_us(os.environ.get("SYSTEMD_EXEC_PID")) else None


def logs_to_journal() -> bool:
    stream = os.fstat(2)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def _meant_for_us(pid: str | None) -> bool:
    return pid in (None, str(os.getpid()))
