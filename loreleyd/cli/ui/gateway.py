"""What `ui` serves on loopback: the admin API, for the browser that came by a one-time link.

Browsers send a host's cookies to all its ports, where an agent's own server may listen. So
everything lies under a random path, and the cookie is good for that path alone.
"""

import contextlib
import hmac
import secrets
from collections.abc import AsyncIterator, Callable

import anyio
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from loreleyd.api.server import REQUEST_LIMIT, add_headers
from loreleyd.cli.connection import daemon_client
from loreleyd.cli.ui.measuring import Measuring
from loreleyd.cli.ui.relay import Relay
from loreleyd.daemon.state_folder import NotStarted
from loreleyd.dashboard.render import notice
from loreleyd.dashboard.routes import ASSET, asset, html
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.root import Settings

COOKIE = "loreleyd"
POLL_SECONDS = 0.5
SHARED_POLLS = 6  # other hosts may be at work on a shared database, so its page is read again


class Gateway:
    def __init__(
        self, settings: Settings, link: Relay, measuring: Measuring, announce: Callable[[str], None]
    ) -> None:
        """`announce` is given the path of each new link, once the one before has been used."""
        self._settings = settings
        self._link = link
        self._measuring = measuring
        self._announce = announce
        self._prefix = f"/{secrets.token_urlsafe(12)}"
        self._session = secrets.token_urlsafe(32)
        self._key = secrets.token_urlsafe(24)

    @property
    def entrance(self) -> str:
        return f"/?key={self._key}"

    def app(self) -> web.Application:
        app = web.Application(middlewares=[self._admit], client_max_size=REQUEST_LIMIT)
        app.router.add_get("/", self._enter, allow_head=False)
        app.router.add_get(f"{self._prefix}/ui/{ASSET}", asset)
        app.router.add_get(f"/{{folder:(.*/)?}}{ASSET}", asset)  # for a browser that is turned away
        app.router.add_post(f"{self._prefix}/api/v1/verify", self._measuring.verify)
        app.router.add_post(f"{self._prefix}/api/v1/proposal", self._measuring.propose)
        app.router.add_get(f"{self._prefix}/ui/wait", self._wait)
        app.router.add_get(f"{self._prefix}/api/v1/events", self._events)
        app.router.add_get(self._prefix + "/{rest:(ui|api/v1)/.*}", self._relay)
        app.router.add_post(self._prefix + "/{rest:api/v1/.*}", self._relay)
        app.on_response_prepare.append(add_headers)
        return app

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path == "/" or request.match_info.handler is asset:
            return await handler(request)
        if not _same(request.cookies.get(COOKIE, ""), self._session):
            return _turned_away("This browser is not signed in")
        own = f"http://{request.host}"
        if request.headers.get(hdrs.ORIGIN, own if request.method == "GET" else None) != own:
            raise web.HTTPForbidden(text="Requests from another origin are refused.")
        return await handler(request)

    async def _enter(self, request: web.Request) -> web.Response:
        if not _same(request.query.get("key", ""), self._key):
            return _turned_away("This link has been used")
        self._key = secrets.token_urlsafe(24)
        self._announce(self.entrance)
        response = web.Response(status=303, headers={hdrs.LOCATION: f"{self._prefix}/ui/"})
        response.set_cookie(
            COOKIE, self._session, path=f"{self._prefix}/", httponly=True, samesite="Lax"
        )
        return response

    async def _relay(self, request: web.Request) -> web.Response:
        try:
            return await self._link.ask(request.method, self._target(request), await request.read())
        except CampaignError as error:
            if not request.match_info["rest"].startswith("ui/"):
                body = {"error": {"code": "unavailable", "message": str(error)}}
                return web.json_response(body, status=503)
            if isinstance(error, NotStarted):
                message = f"Start it with loreleyd run, and this page will follow: {error}."
                return html(notice("Nothing to show yet", message, follow="wait"))
            return html(notice("The campaign cannot be read", str(error), follow="retry"), 503)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """The daemon's events. The stream ends when the daemon does, or at once if none runs."""
        async with _stream(request) as response, daemon_client(self._settings) as client:
            if client:
                async with client.relay("GET", self._target(request), b"") as events:
                    async for chunk in events.content.iter_any():
                        await response.write(chunk)
        return response

    async def _wait(self, request: web.Request) -> web.StreamResponse:
        """A stream that ends when a daemon starts. It holds no lock."""
        polls = 0
        async with _stream(request) as response:
            while polls < SHARED_POLLS or not self._settings.database.dsn:
                async with daemon_client(self._settings) as client:
                    if client:
                        break
                await response.write(b": waiting\n\n")
                await anyio.sleep(POLL_SECONDS)
                polls += 1
        return response

    def _target(self, request: web.Request) -> str:
        return request.rel_url.raw_path_qs.removeprefix(self._prefix)


@contextlib.asynccontextmanager
async def _stream(request: web.Request) -> AsyncIterator[web.StreamResponse]:
    """It ends in good order whatever happens; the page then asks again, and is told what did."""
    response = web.StreamResponse(headers={hdrs.CONTENT_TYPE: "text/event-stream"})
    await response.prepare(request)
    with contextlib.suppress(CampaignError, ConnectionError):
        yield response


def _turned_away(heading: str) -> web.Response:
    """The cookie is not sent to the entrance, so the page itself looks for the way back in."""
    message = "Open the newest link that loreleyd ui has printed. Each works once."
    return html(notice(heading, message, follow="home"), 401)


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
