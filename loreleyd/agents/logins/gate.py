"""An HTTPS proxy for one call. It sees where a connection leads, and never what it carries."""

import base64
import contextlib
import hmac
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

import anyio
import anyio.to_thread
from anyio.abc import ByteReceiveStream, SocketAttribute, SocketStream
from anyio.streams.buffered import BufferedByteReceiveStream

from loreleyd.sandbox.warden.host_proxy import CONNECT_SECONDS, HEAD_LIMIT, proxy_for
from loreleyd.sandbox.warden.http_proxy import Request

_BROKEN = (OSError, anyio.BrokenResourceError, anyio.ClosedResourceError, anyio.EndOfStream)
_NO_REQUEST = (ValueError, anyio.IncompleteRead, anyio.DelimiterNotFound)


class Tunnel:
    """One that has been asked for. It is refused unless it is opened."""

    def __init__(self, host: str, port: int, near: SocketStream, env: Mapping[str, str]) -> None:
        self.host = host.lower()
        self._port = port
        self._near = near
        self._far: SocketStream | None = None
        self._proxies = {name.lower(): env.get(name.lower()) or env[name] for name in env}

    async def open(self) -> None:
        """Raises OSError."""
        connection = await anyio.to_thread.run_sync(self._connect, abandon_on_cancel=True)
        self._far = await SocketStream.from_socket(connection)

    async def carry(self) -> None:
        """Returns when either side has hung up."""
        assert self._far
        with contextlib.suppress(*_BROKEN):
            await self._near.send(b"HTTP/1.1 200 Connection established\r\n\r\n")
            async with anyio.create_task_group() as group:
                group.start_soon(_copy, self._near, self._far)
                await _copy(self._far, self._near)
                group.cancel_scope.cancel()

    async def close(self) -> None:
        if self._far:
            await anyio.aclose_forcefully(self._far)
        else:
            await _refuse(self._near, "503 Service Unavailable")

    def _connect(self) -> socket.socket:
        if proxy := proxy_for(self._proxies, self.host, self._port):
            return proxy.tunnel(self.host, self._port)
        return socket.create_connection((self.host, self._port), CONNECT_SECONDS)


@contextlib.asynccontextmanager
async def gate(
    on_tunnel: Callable[[Tunnel], Awaitable[None]], env: Mapping[str, str]
) -> AsyncIterator[str]:
    """Yields the proxy's address. `env` may name the host's own proxy, which comes after it."""
    login = f"loreleyd:{secrets.token_hex(16)}"  # the host's other users can reach the port too
    expected = b"basic " + base64.b64encode(login.encode()).lower()

    async def serve(client: SocketStream) -> None:
        with contextlib.suppress(*_BROKEN, *_NO_REQUEST):
            async with client:
                with anyio.fail_after(CONNECT_SECONDS):
                    stream = BufferedByteReceiveStream(client)
                    head = await stream.receive_until(b"\r\n\r\n", HEAD_LIMIT)
                request = Request(head.split(b"\r\n"))
                if not hmac.compare_digest(request.header(b"proxy-authorization"), expected):
                    # git sends its password only when it is asked for it.
                    await _refuse(client, "407 Who is it\r\nProxy-Authenticate: Basic")
                elif request.is_tunnel:
                    tunnel = Tunnel(request.host, request.port, client, env)
                    try:
                        await on_tunnel(tunnel)
                    finally:
                        await tunnel.close()

    listener = await anyio.create_tcp_listener(local_host="127.0.0.1")
    async with listener, anyio.create_task_group() as group:
        group.start_soon(listener.serve, serve)
        yield f"http://{login}@127.0.0.1:{listener.extra(SocketAttribute.local_port)}"
        group.cancel_scope.cancel()


async def _copy(source: ByteReceiveStream, sink: SocketStream) -> None:
    with contextlib.suppress(*_BROKEN):
        async for chunk in source:
            await sink.send(chunk)
    with contextlib.suppress(*_BROKEN):
        await sink.send_eof()


async def _refuse(client: SocketStream, status: str) -> None:
    with contextlib.suppress(*_BROKEN):
        head = f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        await client.send(head.encode())
