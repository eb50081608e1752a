"""Reads the options of a PostgreSQL URL that libpq knows and asyncpg does not.

asyncpg would send them to the server as settings, and the server would turn the connection away.
"""

import os
import ssl
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, urlencode

from loreleyd.domain.errors import UsageError

CONNECT_SECONDS = 10

_LONGEST_WAIT_SECONDS = 3600
# These tune libpq's own sockets. A dead line is found by the listening connection instead.
_WITHOUT_EFFECT = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "sslcompression", "sslsni", "fallback_application_name"),
)
_NO_CHANNEL_BINDING = (
    "For channel_binding=require, the server's certificate is checked. Name the authority "
    "that signed it with sslrootcert=FILE, or remove channel_binding from database.dsn"
)


@dataclass(frozen=True)
class Address:
    dsn: str
    timeout: float
    tls: ssl.SSLContext | None  # None leaves it to `dsn`
    on_bad_certificate: str | None = None


def read_address(dsn: str) -> Address:
    """Raises UsageError for an option that cannot be honoured."""
    start, _, query = dsn.partition("?")
    options = dict(parse_qsl(query))
    for name in _WITHOUT_EFFECT:
        options.pop(name, None)
    timeout = _timeout(_take(options, "connect_timeout", "PGCONNECT_TIMEOUT"))
    if options.pop("gssencmode", None) == "require":
        raise UsageError("database.dsn: gssencmode=require is not supported; use sslmode")
    binding = _take(options, "channel_binding", "PGCHANNELBINDING") or "prefer"
    if binding not in ("disable", "prefer", "require"):
        raise UsageError("database.dsn: channel_binding should be disable, prefer or require")

    authority = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    tls = None
    # asyncpg has no channel binding. Checking the certificate keeps out the same impostor.
    if authority == "system" or (binding == "require" and not authority):
        tls = _trusting_the_system(options)
    elif binding == "require":
        mode = _take(options, "sslmode", "PGSSLMODE")
        options["sslmode"] = "verify-full" if mode == "verify-full" else "verify-ca"
    rest = urlencode(options, quote_via=quote)
    advice = _NO_CHANNEL_BINDING if binding == "require" else None
    return Address(f"{start}?{rest}" if rest else start, timeout, tls, advice)


def _take(options: dict[str, str], name: str, variable: str) -> str | None:
    return options.pop(name, None) or os.environ.get(variable)


def _timeout(text: str | None) -> float:
    if text is None:
        return CONNECT_SECONDS
    try:
        seconds = int(text)
    except ValueError:
        raise UsageError("database.dsn: connect_timeout should be a number of seconds") from None
    return seconds if seconds > 0 else _LONGEST_WAIT_SECONDS  # to libpq, 0 is no limit


def _trusting_the_system(options: dict[str, str]) -> ssl.SSLContext:
    """It checks the server's name too: anybody can get a certificate that the system trusts."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if certificate := _take(options, "sslcert", "PGSSLCERT"):
        key, password = _take(options, "sslkey", "PGSSLKEY"), options.get("sslpassword", "")
        try:
            context.load_cert_chain(certificate, key, lambda: password)
        except OSError as error:
            raise UsageError(f"database.dsn: {certificate} cannot be used: {error}") from None
    return context
