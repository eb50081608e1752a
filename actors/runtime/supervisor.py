"""One-for-one supervision: an actor that crashes is run again, alone, after a growing pause."""

from collections import deque
from collections.abc import Sequence
from typing import Protocol

import anyio
import structlog
from anyio.abc import TaskStatus

log = structlog.get_logger()


class Actor(Protocol):
    name: str

    async def run(self) -> None:
        """Works until cancelled. After a crash it is called again, on the same object."""


class GaveUp(Exception):
    """An actor crashed too often."""


class Supervisor:
    """Stages start in order and stop in reverse; the actors of one stage stop together."""

    def __init__(
        self,
        *stages: Sequence[Actor],
        max_restarts: int = 5,
        window_seconds: float = 60,
        first_pause_seconds: float = 0.1,
    ) -> None:
        self._stages = stages
        self._max_restarts = max_restarts
        self._window_seconds = window_seconds
        self._first_pause_seconds = first_pause_seconds
        self._gave_up = anyio.Event()
        self._last_words = ""
        self.restarts = 0

    async def run(self) -> None:
        """Runs until cancelled, or raises `GaveUp`. Either way every actor has stopped."""
        started = [(anyio.CancelScope(shield=True), anyio.Event()) for _ in self._stages]
        async with anyio.create_task_group() as stages:
            for stage, (scope, stopped) in zip(self._stages, started, strict=True):
                with anyio.CancelScope(shield=True):
                    await stages.start(self._run_stage, stage, scope, stopped)
            try:
                await self._gave_up.wait()
            finally:
                with anyio.CancelScope(shield=True):
                    for scope, stopped in reversed(started):
                        scope.cancel()
                        await stopped.wait()
        raise GaveUp(self._last_words)

    async def _run_stage(
        self,
        stage: Sequence[Actor],
        scope: anyio.CancelScope,
        stopped: anyio.Event,
        *,
        task_status: TaskStatus[None],
    ) -> None:
        try:
            with scope:
                async with anyio.create_task_group() as actors:
                    for actor in stage:
                        actors.start_soon(self._keep_running, actor, name=actor.name)
                    task_status.started()
        finally:
            stopped.set()

    async def _keep_running(self, actor: Actor) -> None:
        crashes: deque[float] = deque()
        while True:
            try:
                return await actor.run()
            except Exception as error:  # whatever the bug, a restart is the answer
                log.exception("actor crashed", actor=actor.name)
                cause = _first_leaf(error)
            crashes.append(anyio.current_time())
            while crashes[0] < crashes[-1] - self._window_seconds:
                crashes.popleft()
            if len(crashes) > self._max_restarts:
                self._last_words = f"{actor.name} crashed {len(crashes)} times, last with {cause!r}"
                return self._gave_up.set()
            await anyio.sleep(self._first_pause_seconds * 2 ** (len(crashes) - 1))
            self.restarts += 1


def _first_leaf(error: BaseException) -> BaseException:
    return _first_leaf(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
