"""Reaches a host through the proxy that HTTPS_PROXY and its like name: HTTP or SOCKS5."""

import base64
import contextlib
import ipaddress
import socket
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

CONNECT_SECONDS = 30
HEAD_LIMIT = 64 * 1024
_SOCKS = ("socks5", "socks5h")


class HostProxy:
    """Its errors never quote its address, which may hold a password."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            self.speaks_http = parts.scheme == "http"
            self._address = (parts.hostname, parts.port or (80 if self.speaks_http else 1080))
        except ValueError:
            raise OSError("the address of the host's proxy is not understood") from None
        if not (self.speaks_http or parts.scheme in _SOCKS):
            raise OSError("the host's proxy must be an http:// or a socks5:// one")
        self._login = [unquote(part or "").encode() for part in (parts.username, parts.password)]

    @property
    def headers(self) -> list[bytes]:
        token = base64.b64encode(b":".join(self._login))
        return [b"Proxy-Authorization: Basic " + token] if any(self._login) else []

    def connect(self) -> socket.socket:
        return socket.create_connection(self._address, CONNECT_SECONDS)

    def tunnel(self, host: str, port: int) -> socket.socket:
        with contextlib.ExitStack() as on_failure:
            proxy = on_failure.enter_context(self.connect())
            (self._ask_http if self.speaks_http else self._ask_socks)(proxy, host, port)
            on_failure.pop_all()
        return proxy

    def _ask_http(self, proxy: socket.socket, host: str, port: int) -> None:
        target = authority(host, port).encode()
        lines = [b"CONNECT %s HTTP/1.1" % target, b"Host: " + target, *self.headers]
        proxy.sendall(b"\r\n".join([*lines, b"", b""]))
        status = read_head(proxy)[0].partition(b" ")[2]
        if not status.startswith(b"2"):
            raise OSError(f"the host's proxy answered {status.decode(errors='replace')}")

    def _ask_socks(self, proxy: socket.socket, host: str, port: int) -> None:
        """RFC 1928, and RFC 1929 for the login. The proxy looks the name up."""

        def ask(request: bytes, length: int, expected: int) -> bytes:
            proxy.sendall(request)
            answer = proxy.recv(length, socket.MSG_WAITALL)
            if len(answer) < length or answer[1] != expected:
                raise OSError("the host's proxy refused the connection")
            return answer

        def counted(text: bytes) -> bytes:
            return bytes([len(text[:255])]) + text[:255]

        proxy.settimeout(None)  # with a timeout, MSG_WAITALL does not wait
        method = 2 if any(self._login) else 0
        ask(bytes([5, 1, method]), 2, method)
        if method:
            ask(b"\1" + b"".join(map(counted, self._login)), 2, 0)
        *_, kind, first = ask(b"\5\1\0\3" + counted(host.encode()) + port.to_bytes(2), 5, 0)
        rest_of_address = {1: 3, 4: 15}.get(kind, first)
        proxy.recv(rest_of_address + 2, socket.MSG_WAITALL)


def proxy_for(variables: Mapping[str, str], host: str, port: int) -> HostProxy | None:
    """A tunnel does not say what it carries, so the port stands for the scheme."""
    names = ("https_proxy", "all_proxy") if port == 443 else ("http_proxy", "all_proxy")
    names_to_try = names if port in (80, 443) else ("https_proxy", *names)
    url = next(filter(None, map(variables.get, names_to_try)), None)
    exceptions = variables.get("no_proxy", "").lower().replace(",", " ").split()
    if not url or any(_is_excepted(entry, host.lower(), port) for entry in exceptions):
        return None
    return HostProxy(url)


def _is_excepted(entry: str, host: str, port: int) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False)
    domain = entry.removesuffix(f":{port}").lstrip("*.").strip("[]")
    return entry == "*" or host == domain or host.endswith(f".{domain}")


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def read_head(connection: socket.socket) -> list[bytes]:
    """The first line and the headers of an HTTP message. What follows them is left unread."""
    head = bytearray()
    while not head.endswith((b"\n\r\n", b"\n\n")):
        if len(head) > HEAD_LIMIT or not (byte := connection.recv(1)):
            raise OSError("no whole HTTP header came")
        head += byte
    return bytes(head).strip().splitlines() or [b""]
