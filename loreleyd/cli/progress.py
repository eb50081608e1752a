"""Follows a daemon's events and status, for whatever shows them."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Protocol

import anyio
import structlog

from loreleyd import views
from loreleyd.api.client import Client
from loreleyd.domain.errors import CampaignError
from loreleyd.system.background import running
from loreleyd.system.wakeup import Wakeup

log = structlog.get_logger()

_SOONEST_SECONDS = 0.25
_LATEST_SECONDS = 5


class Display(Protocol):
    seen: int  # the id of the last event that it was given

    def event(self, event: views.Event) -> None: ...

    def status(self, status: views.Status) -> None: ...

    def draining(self, cause: str, seconds: float) -> None: ...


class Logged:
    """Off a terminal, each event is a line of the log."""

    seen = 0

    def event(self, event: views.Event) -> None:
        self.seen = event.id
        fields = {
            key: value for key, value in flattened(event.data).items() if key not in _RESERVED
        }
        log.info(event.type, **fields)

    def status(self, status: views.Status) -> None:
        pass

    def draining(self, cause: str, seconds: float) -> None:
        log.info("draining", signal=cause, seconds=seconds)


_RESERVED = ("event", "level", "time")


def flattened(data: dict[str, object], prefix: str = "") -> dict[str, object]:
    """Nested keys are joined with dots, and lose what a `key=value` line cannot hold."""
    flat: dict[str, object] = {}
    for key, value in data.items():
        name = prefix + "".join(c if c.isalnum() or c in "./-" else "_" for c in key)
        if isinstance(value, dict):
            flat |= flattened(value, f"{name}.")
        elif value not in (None, "", []):
            flat[name] = ",".join(map(str, value)) if isinstance(value, list) else value
    return flat


async def follow(
    client: Client,
    after: int,
    on_event: Callable[[views.Event], None],
    on_status: Callable[[views.Status], None] | None,
) -> None:
    """Returns when the daemon stops."""
    changed = Wakeup()

    async def refresh(on_status: Callable[[views.Status], None]) -> None:
        while True:
            change = changed.next()
            with contextlib.suppress(CampaignError):
                on_status(await client.status())
            await anyio.sleep(_SOONEST_SECONDS)
            with anyio.move_on_after(_LATEST_SECONDS):
                await change.wait()

    tasks = [partial(refresh, on_status)] if on_status else []
    async with running(*tasks), contextlib.aclosing(client.events(after=after)) as events:
        async for event in events:
            on_event(event)
            changed.ring()
