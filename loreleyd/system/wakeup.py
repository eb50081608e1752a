"""A bell that can ring many times."""

import anyio


class Wakeup:
    """Take `next()` before looking at what you wait for, and no ring in between is missed."""

    def __init__(self) -> None:
        self._event = anyio.Event()

    def next(self) -> anyio.Event:
        return self._event

    def ring(self) -> None:
        self._event.set()
        self._event = anyio.Event()
