"""The two middlewares: who may ask, and how every refusal becomes one kind of JSON."""

import hmac
import ipaddress
import socket
from collections.abc import Collection
from pathlib import Path

import structlog
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from loreleyd.api.context import API
from loreleyd.domain.errors import CampaignError, NotFound, UsageError, WrongState
from loreleyd.store.database import DatabaseUnavailable
from loreleyd.text.sanitize import printable
from loreleyd.views import Error, ErrorBody

log = structlog.get_logger()

_CODES = {
    400: "invalid",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "wrong_state",
    413: "too_large",
    429: "too_many",
    500: "internal",
    503: "unavailable",
}
_STATUSES = {NotFound: 404, WrongState: 409, UsageError: 400, DatabaseUnavailable: 503}
_MESSAGES = {
    404: "there is no such route; /api/v1/openapi.json lists them",
    405: "this route does not take that method",
    413: "the request is larger than 1 MiB",
}


def read_token(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as opened:
            token = opened.read(4097).strip()
    except OSError as error:
        raise UsageError(f"admin.token_file: {file}: {error.strerror}") from None
    if not (0 < len(token) <= 4096 and token.isascii() and token.isprintable()):
        raise UsageError(f"admin.token_file: {file} should hold one line of printable ASCII")
    return token


def authentication(token: str | None, names: Collection[str]) -> Middleware:
    """The socket's permissions say who may use it. TCP needs the token, and one of our `names`."""
    known = {name.lower() for name in ("localhost", socket.gethostname(), *names)}

    @web.middleware
    async def authenticate(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get(hdrs.HOST, "")
        origin = request.headers.get(hdrs.ORIGIN)
        if origin is not None and origin.lower().partition("://")[2] != host.lower():
            raise web.HTTPForbidden(text="requests from another origin are refused")
        own = request.get_extra_info("sockname")
        if isinstance(own, str | bytes):  # a path, so not TCP
            return await handler(request)
        if own is None or not _names_us(host, own[0], known):
            raise web.HTTPForbidden(text="the Host header does not name this server")
        if token is None or not _bears(request, token):
            raise web.HTTPUnauthorized(
                text="send the admin token as `Authorization: Bearer TOKEN`",
                headers={hdrs.WWW_AUTHENTICATE: "Bearer"},
            )
        return await handler(request)

    return authenticate


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    headers: dict[str, str] = {}
    try:
        return await handler(request)
    except web.HTTPError as error:
        status = error.status
        message = _MESSAGES.get(status) or error.text or error.reason
        kept = (hdrs.ALLOW, hdrs.WWW_AUTHENTICATE)
        headers = {name: error.headers[name] for name in kept if name in error.headers}
    except web.HTTPException:
        raise
    except (web.RequestPayloadError, ConnectionError):
        status, message = 400, "the request's body is broken off or wrongly encoded"
    except CampaignError as error:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
        message = str(error)
    except Exception:
        log.exception("admin request failed", method=request.method, path=request.path)
        status, message = 500, "an internal error; the daemon's log has the details"
    body = ErrorBody(Error(_CODES.get(status, "error"), printable(message)[:2000]))
    return web.Response(
        body=request.app[API].secrets.json(body),
        status=status,
        headers=headers,
        content_type="application/json",
    )


def _bears(request: web.Request, token: str) -> bool:
    scheme, _, given = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    same = hmac.compare_digest(given.strip().encode(errors="surrogateescape"), token.encode())
    return same and scheme.lower() == "bearer"


def _names_us(header: str, own_address: str, names: Collection[str]) -> bool:
    """The port is not compared, since a tunnel changes it."""
    try:
        host = URL.build(scheme="http", authority=header).raw_host or ""
        if host in names:
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or str(address) == own_address.removeprefix("::ffff:")
