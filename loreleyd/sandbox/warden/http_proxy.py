"""The HTTP proxy that a confined command finds in HTTPS_PROXY and its like."""

import contextlib
import re
import socket
from collections.abc import Callable, Iterator
from typing import IO
from urllib.parse import urlsplit

from loreleyd.sandbox.warden import streams
from loreleyd.sandbox.warden.host_proxy import authority, read_head
from loreleyd.sandbox.warden.routes import Blocked, Routes

_HOST = re.compile(r"[\w.:-]{1,253}", re.ASCII)
_FOR_THE_PROXY = (b"connection", b"keep-alive", b"proxy-connection", b"proxy-authorization")


class Request:
    """Raises ValueError unless it is a CONNECT, or a request for an http:// address."""

    def __init__(self, head: list[bytes]) -> None:
        self.method, target, self.version = head[0].decode("ascii").split()
        self.is_tunnel = self.method == "CONNECT"
        self.url = urlsplit(f"http://{target}" if self.is_tunnel else target)
        self.port = self.url.port or 80
        # Not `hostname`, which is in lower case: a secret in it could no longer be redacted.
        self.host = re.sub(r":\d*$", "", self.url.netloc.rpartition("@")[2]).strip("[]")
        if self.url.scheme != "http" or not _HOST.fullmatch(self.host):
            raise ValueError(target)
        self.headers = [(line.partition(b":")[0].strip().lower(), line) for line in head[1:]]

    def header(self, wanted: bytes) -> bytes:
        values = (line.partition(b":")[2] for name, line in self.headers if name == wanted)
        return next(values, b"").strip().lower()

    def head(self, proxy_headers: list[bytes] | None) -> bytes:
        """As a server is to get it; or another proxy, with those headers."""
        target = (self.url.path or "/") + (f"?{self.url.query}" if self.url.query else "")
        if proxy_headers is not None:
            target = f"http://{authority(self.host, self.port)}{target}"
        lines = [f"{self.method} {target} {self.version}".encode(), *(proxy_headers or ())]
        lines += [line for name, line in self.headers if name not in _FOR_THE_PROXY]
        return b"\r\n".join([*lines, b"Connection: close", b"", b""])


def serve(client: socket.socket, routes: Routes, on_blocked: Callable[[str], None]) -> None:
    """One request to a connection, since the next might be for another host."""
    try:
        request = Request(read_head(client))
    except ValueError:
        return _refuse(client, "400 Bad Request", "this is no request for a proxy")
    try:
        proxy = routes.proxy(request.host, request.port)
        if proxy and proxy.speaks_http and not request.is_tunnel:
            # Many proxies allow tunnels to port 443 only.
            far, proxy_headers = proxy.connect(), proxy.headers
        else:
            far, proxy_headers = routes.connect(request.host, request.port), None
    except Blocked as blocked:
        on_blocked(str(blocked))
        return _refuse(client, "403 Forbidden", f"{blocked} is not in sandbox.allow_hosts")
    except OSError as error:
        return _refuse(client, "502 Bad Gateway", f"{request.host} cannot be reached: {error}")

    with far:
        far.settimeout(None)
        if request.is_tunnel:
            client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
            return streams.join(client, far)
        far.sendall(request.head(proxy_headers))
        streams.start(_send_body, request, client, far)
        streams.copy(lambda: far.recv(streams.CHUNK), client)
    return None


def _send_body(request: Request, client: socket.socket, far: socket.socket) -> None:
    with contextlib.suppress(ValueError), client.makefile("rb") as stream:
        for piece in _body(request, stream):
            far.sendall(piece)
        stream.read(1)
    # The client has gone or sent too much. A model server stops generating when it sees this.
    far.shutdown(socket.SHUT_WR)


def _body(request: Request, stream: IO[bytes]) -> Iterator[bytes]:
    if b"chunked" not in request.header(b"transfer-encoding"):
        yield from _pieces(stream, int(request.header(b"content-length") or 0))
        return
    while size := int(stream.readline(1024).partition(b";")[0], 16):
        yield b"%x\r\n" % size
        yield from _pieces(stream, size + 2)
    while stream.readline(1024).strip():  # trailers are dropped
        pass
    yield b"0\r\n\r\n"


def _pieces(stream: IO[bytes], length: int) -> Iterator[bytes]:
    while length > 0 and (piece := stream.read(min(length, streams.CHUNK))):
        length -= len(piece)
        yield piece


def _refuse(client: socket.socket, status: str, why: str) -> None:
    body = f"loreleyd's sandbox: {why}\n".encode()
    head = f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    client.sendall(head.encode() + body)
    # Closing with a request's body unread would reset the connection, and lose the answer.
    client.shutdown(socket.SHUT_WR)
    client.settimeout(5)
    while client.recv(streams.CHUNK):
        pass
