"""A deadline that stands still while its work only waits."""

import contextlib
import math
from collections.abc import Iterator

import anyio


class Deadline:
    def __init__(self) -> None:
        self.scope = anyio.CancelScope()
        self._held: float | None = None  # the seconds that are left, while it stands still
        self._pauses = 0

    @property
    def seconds_left(self) -> float | None:
        """None until it is set."""
        left = self.scope.deadline - anyio.current_time() if self._held is None else self._held
        return None if left == math.inf else max(0.0, left)

    def set(self, seconds: float | None) -> None:
        if seconds is not None:
            self.scope.deadline = anyio.current_time() + seconds

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        if not self._pauses:
            self._held, self.scope.deadline = self.seconds_left, math.inf
        self._pauses += 1
        try:
            yield
        finally:
            self._pauses -= 1
            if not self._pauses:
                self.set(self._held)
                self._held = None
