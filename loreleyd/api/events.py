"""Server-sent events. Each subscriber reads the stored events at its own pace; none is queued."""

import contextlib
import re

import anyio
import structlog
from aiohttp import web

from loreleyd.api.context import API, Api
from loreleyd.api.requests import EventsQuery
from loreleyd.api.routing import Routes
from loreleyd.domain.errors import Invalid
from loreleyd.store.database import DatabaseUnavailable
from loreleyd.store.read_models import (
    overview,
)
from loreleyd.store.transaction import Tx
from loreleyd.views import Event

log = structlog.get_logger()
routes = Routes()

HEARTBEAT_SECONDS = 5.0
STALL_SECONDS = 10.0
GATHER_SECONDS = 0.05  # a busy campaign's events go out in batches, not at one query each
BATCH = 500
MOST_SUBSCRIBERS = 64


@routes.get("/events", media="text/event-stream")
async def events(api: Api, request: web.Request, query: EventsQuery) -> web.StreamResponse:
    """Every host's events, each as `{id, at, type, data}`. Resumes from `Last-Event-ID`."""
    given = request.headers.get("Last-Event-ID") or query.after
    if given and not re.fullmatch(r"[0-9]{1,18}", given):
        raise Invalid("Last-Event-ID: should be the id of an event")
    latest = await api.read(_latest)
    if api.subscribers >= MOST_SUBSCRIBERS:
        raise web.HTTPTooManyRequests(text=f"there are {MOST_SUBSCRIBERS} subscribers already")
    # An id from the future was seen before a backup was restored.
    after = min(int(given), latest) if given else latest
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    api.subscribers += 1
    try:
        await response.prepare(request)
        await _stream(api, response, after, follow=query.follow)
    except TimeoutError:
        log.info("dropped a subscriber that stopped reading")
        if request.transport:
            request.transport.abort()
    except ConnectionError:
        pass
    finally:
        api.subscribers -= 1
    return response


async def end_streams(app: web.Application) -> None:
    app[API].closing = True
    app[API].campaign.store.changed.ring()


async def _stream(api: Api, response: web.StreamResponse, after: int, *, follow: bool) -> None:
    await _send(response, b"retry: 1000\n\n")
    while True:
        changed, is_last = api.campaign.store.changed.next(), api.closing or not follow
        batch = await _events_after(api, after)
        if batch:
            after = batch[-1].id
            await _send(response, b"".join(_frame(api, event) for event in batch))
        if len(batch) == BATCH:
            continue
        if is_last:
            return
        with anyio.move_on_after(HEARTBEAT_SECONDS):
            await changed.wait()
        if changed.is_set():
            await anyio.sleep(GATHER_SECONDS)
        else:
            await _send(response, b": heartbeat\n\n")


async def _events_after(api: Api, after: int) -> list[Event]:
    with contextlib.suppress(DatabaseUnavailable):  # the stream waits, and then catches up
        return await api.read(lambda tx: overview.events(tx, after, BATCH))
    return []


async def _latest(tx: Tx) -> int:
    return tx.state.last_event


async def _send(response: web.StreamResponse, data: bytes) -> None:
    with anyio.fail_after(STALL_SECONDS):
        await response.write(data)


def _frame(api: Api, event: Event) -> bytes:
    head = f"id: {event.id}\nevent: {event.type}\ndata: "
    return head.encode() + api.secrets.json(event) + b"\n\n"
