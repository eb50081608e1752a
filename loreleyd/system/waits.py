"""What this process is waiting for, so that a command can say so when it takes a while."""

import contextlib
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass

NOTICED_AFTER_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Wait:
    what: str
    since: float
    within: "Wait | None"

    @property
    def outermost(self) -> "Wait":
        return self.within.outermost if self.within else self

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.outermost.since

    def __str__(self) -> str:
        return f"{self.outermost.what}: {self.what}" if self.within else self.what


_waits: list[Wait] = []
_innermost: ContextVar[Wait | None] = ContextVar("wait", default=None)
wipers: list[Callable[[], None]] = []  # one for each display


@contextlib.contextmanager
def waiting(what: str) -> Iterator[None]:
    """`what` reads like "fetching the repository"."""
    _waits.append(wait := Wait(what, time.monotonic(), _innermost.get()))
    token = _innermost.set(wait)
    try:
        yield
    finally:
        _innermost.reset(token)
        _waits.remove(wait)
        if wait.within is None:
            make_way()


def make_way() -> None:
    """Takes the display of a wait off the terminal, so that something else can be printed."""
    for wipe in wipers:
        wipe()


def long_wait() -> Wait | None:
    """The latest that is part of something that has lasted. Any thread may ask."""
    return next((wait for wait in _waits[::-1] if wait.seconds >= NOTICED_AFTER_SECONDS), None)
