"""The admin API as an aiohttp application, and the sockets that it is served on."""

import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import anyio
from aiohttp import web
from aiohttp.http import HttpProcessingError

from loreleyd.api import (
    action_routes,
    delivery_routes,
    events,
    hint_routes,
    metrics,
    openapi,
    read_routes,
)
from loreleyd.api.context import API, Api
from loreleyd.api.controls import Controls
from loreleyd.api.middleware import authentication, errors_as_json, read_token
from loreleyd.api.routing import PREFIX
from loreleyd.api.sockets import tcp_socket, unix_socket
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.errors import UsageError

REQUEST_LIMIT = 1024 * 1024
ROUTES = [
    *read_routes.routes,
    *action_routes.routes,
    *delivery_routes.routes,
    *hint_routes.routes,
    *events.routes,
    *metrics.routes,
]


def make_app(
    campaign: Campaign, controls: Controls | None, pages: Sequence[web.RouteDef]
) -> web.Application:
    """With no `controls` there is no daemon: a command is answering in its place."""
    admin = campaign.settings.admin
    token = read_token(admin.token_file) if admin.token_file and controls else None
    names = admin.address[:1] if admin.address else ()
    app = web.Application(
        middlewares=[errors_as_json, authentication(token, names)], client_max_size=REQUEST_LIMIT
    )
    app[API] = Api(campaign, controls, token)
    for route in ROUTES:
        app.router.add_route(route.method, route.pattern, route.handle)
    app.router.add_get(f"{PREFIX}/openapi.json", _describe)
    app.add_routes(pages)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(events.end_streams)
    return app


@contextlib.asynccontextmanager
async def serve_admin(
    campaign: Campaign,
    controls: Controls | None,
    *,
    pages: Sequence[web.RouteDef] = (),
    inherited: Sequence[socket.socket] = (),
    path: Path | None = None,
) -> AsyncIterator[web.AppRunner]:
    """`inherited` sockets stand in for those of their kind. Given `path`, only that is served."""
    admin = campaign.settings.admin
    families = {listener.family for listener in inherited}
    inherits_tcp = bool(families - {socket.AF_UNIX})
    if inherits_tcp and not admin.token_file:
        raise UsageError("a TCP socket was handed over, and TCP needs admin.token_file")
    quieten_broken_requests()
    runner = web.AppRunner(make_app(campaign, controls, pages), access_log=None, shutdown_timeout=2)
    with contextlib.ExitStack() as bound:
        listeners = list(inherited)
        if socket.AF_UNIX not in families:
            place = (path, None) if path else (campaign.settings.socket, admin.group)
            listeners.append(bound.enter_context(unix_socket(*place)))
        if admin.address and not path and not inherits_tcp:
            listeners.append(bound.enter_context(tcp_socket(*admin.address)))
        await runner.setup()
        try:
            for listener in listeners:
                await web.SockSite(runner, listener).start()
            yield runner
        finally:
            with anyio.CancelScope(shield=True):
                await runner.cleanup()


def quieten_broken_requests() -> None:
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Broken HTTP gets its 400. Logged, it would quote the request, which may hold the token."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


async def _describe(_: web.Request) -> web.Response:
    return web.json_response(openapi.document(ROUTES))


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    """A page that needs more than this sets a policy of its own."""
    response.headers.setdefault("Content-Security-Policy", "default-src 'none'; sandbox")
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
