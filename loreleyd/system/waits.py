"""What this process is waiting for, so that a command can say so when it takes a while."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass

NOTICED_AFTER_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Wait:
    what: str
    since: float

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.since


_waits: list[Wait] = []


@contextlib.contextmanager
def waiting(what: str) -> Iterator[None]:
    """`what` reads like "fetching the repository"."""
    _waits.append(wait := Wait(what, time.monotonic()))
    try:
        yield
    finally:
        _waits.remove(wait)


def long_wait() -> Wait | None:
    """The innermost that has lasted. A display's own thread may ask."""
    return next((wait for wait in _waits[::-1] if wait.seconds >= NOTICED_AFTER_SECONDS), None)
