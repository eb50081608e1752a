"""A bounded channel of requests, each of which gets one reply.

Handlers run side by side, up to the mailbox's capacity. Further askers wait their turn in `ask`.
A mailbox outlives its actor: what waits in it is handled after a restart, while a request that was
being handled fails and is not delivered again.
"""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar, cast, dataclass_transform

import anyio
import msgspec

Reply = TypeVar("Reply")
Handler = Callable[[Any], Awaitable[object]]

_NO_REPLY = object()


@dataclass_transform(frozen_default=True)
class Request(msgspec.Struct, Generic[Reply], frozen=True, tag=True):
    """A message, which names the type of its reply."""


class ActorCrashed(Exception):
    """The actor ended while handling the request. What the request did is unknown."""


class RequestFailed(Exception):
    """The handler of this one request raised its cause. The actor goes on with the others."""


class _Envelope:
    def __init__(self, request: Request[Any]) -> None:
        self.request = request
        self.reply = _NO_REPLY
        self.error: Exception | None = None
        self.handling = anyio.CancelScope()
        self.opened = False
        self.done = anyio.Event()


class Mailbox:
    def __init__(self, name: str, capacity: int = 64) -> None:
        self.name = name
        self._room = anyio.Semaphore(capacity, fast_acquire=True)
        self._send, self._receive = anyio.create_memory_object_stream[_Envelope](capacity)

    async def ask(self, request: Request[Reply]) -> Reply:
        """Cancelling this cancels the handler, and returns only once the handler has finished."""
        envelope, what = _Envelope(request), type(request).__name__
        async with self._room:
            try:
                await self._send.send(envelope)
                await envelope.done.wait()
            finally:
                envelope.handling.cancel()
                if envelope.opened and not envelope.done.is_set():
                    with anyio.CancelScope(shield=True):
                        await envelope.done.wait()
        if error := envelope.error:
            raise RequestFailed(f"{self.name} failed on {what}: {error!r}") from error
        if envelope.reply is _NO_REPLY:
            raise ActorCrashed(f"{self.name} ended while handling {what}")
        return cast(Reply, envelope.reply)

    async def serve(self, handler: Handler) -> None:
        """Handles requests until cancelled."""
        async with anyio.create_task_group() as handlers:
            async for envelope in self._receive:
                handlers.start_soon(_handle, handler, envelope)

    def close(self) -> None:
        self._send.close()
        self._receive.close()


async def _handle(handler: Handler, envelope: _Envelope) -> None:
    if envelope.handling.cancel_called:
        return
    envelope.opened = True
    try:
        with envelope.handling:
            envelope.reply = await handler(envelope.request)
    except Exception as error:  # noqa: BLE001 (whatever the bug, it is raised again in the asker)
        envelope.error = error
    finally:
        envelope.done.set()
