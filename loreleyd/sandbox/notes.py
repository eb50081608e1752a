"""What the sandbox did to a command, as its warden tells it."""

import re
import signal

from loreleyd.sandbox.warden.orders import Limit, Orders

_EXCESS: dict[Limit, str] = {
    "memory_mb": "used more than {:,} MB of memory",
    "max_processes": "ran more than {:,} processes and threads at once",
    "max_file_mb": "tried to write a file of more than {:,} MB",
}
# EFBIG or SIGXFSZ, as Python, Rust, Node, shells, and Go or the system's tools word it.
_FILE_TOO_LARGE = re.compile(
    rb"\[Errno 27]|os error 27|EFBIG: |File size limit exceeded|writ[ei].*: [Ff]ile too large"
)


class Notes:
    def __init__(self) -> None:
        self.blocked_hosts: list[str] = []
        self.failure: str | None = None
        self._exceeded: str | None = None

    def feed(self, lines: bytes) -> None:
        """Each line was one short write to a pipe, so none comes in pieces."""
        for line in lines.decode(errors="replace").splitlines():
            match line.partition(" "):
                case "blocked", _, host:
                    self.blocked_hosts.append(host)
                case "exceeded", _, limit:
                    self._exceeded = limit
                case "failed", _, why:
                    self.failure = why

    def infer_file_size(self, code: int | None, output: bytes) -> None:
        """The kernel tells only the writer of this limit, so it shows only in how that ended."""
        if code and not self._exceeded and (code == 128 + signal.SIGXFSZ or says_too_large(output)):
            self._exceeded = "max_file_mb"

    def excess(self, orders: Orders) -> str | None:
        """Worded to follow the program's name."""
        for limit, wording in _EXCESS.items():
            if limit == self._exceeded:
                return f"{wording.format(orders['limits'][limit])} (sandbox.{limit})"
        return None


def says_too_large(output: bytes) -> bool:
    return bool(_FILE_TOO_LARGE.search(output[-2000:]))
