"""Everything that leads out of a sandbox's network: the proxy, the name server and plain ports."""

import contextlib
import socket
import threading
from collections.abc import Callable, Iterator
from functools import partial

from loreleyd.sandbox.warden import http_proxy, namespace, refusals, streams
from loreleyd.sandbox.warden.host_proxy import authority
from loreleyd.sandbox.warden.names import Names
from loreleyd.sandbox.warden.orders import PROXY_PORT, Network
from loreleyd.sandbox.warden.routes import LOCALHOST, Blocked, Routes, address_in

MOST_CONNECTIONS = 256
_LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = "0.0.0.0"
_WEB_PORTS = (80, 443)
_FIRST_FREE_PORT = 1024  # a confined command cannot listen below it


class Relay:
    def __init__(self, pid: int, network: Network, on_blocked: Callable[[str], None]) -> None:
        """`pid` is a process in the sandbox. Raises OSError."""
        self._routes = Routes(network)
        self._names = Names(self._routes, on_blocked)
        self._unix_sockets = dict(network["sockets"])
        self._on_blocked = on_blocked
        self._room = threading.Semaphore(MOST_CONNECTIONS)
        self._refused: set[tuple[str, int]] = set()
        self.sockets = namespace.made_inside(pid, partial(_open, set(self._entrances())))
        for each in self.sockets:
            each.setblocking(False)

    def attend(self, ready: socket.socket) -> None:
        """Takes what waits at one of `sockets`, without blocking."""
        with contextlib.suppress(OSError):
            if ready.type == socket.SOCK_RAW:
                self._note_refusal(*refusals.refused_by(ready.recv(128)))
            elif ready.type == socket.SOCK_DGRAM:
                query, asker = ready.recvfrom(512)
                if answer := self._names.answer(query):
                    ready.sendto(answer, asker)
            else:
                client = ready.accept()[0]
                if self._room.acquire(blocking=False):
                    streams.start(self._serve, client)
                else:
                    client.close()

    def _entrances(self) -> Iterator[tuple[str, int]]:
        """Where to listen inside, for programs that connect without a proxy."""
        yield from ((_LOOPBACK, port) for port in (PROXY_PORT, *self._unix_sockets))
        for host, only in self._routes.rules:
            for port in [only] if only else _WEB_PORTS:
                if host in LOCALHOST:
                    yield from ((_LOOPBACK, port), ("::1", port))
                elif address := address_in(host):
                    yield from [(host, port)] if address.version == 4 else []
                elif port < _FIRST_FREE_PORT:
                    yield _EVERY_ADDRESS, port
                elif not host.startswith("*."):
                    yield self._names.address_of(host), port

    def _serve(self, client: socket.socket) -> None:
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            address, port = client.getsockname()[:2]
            if (address, port) == (_LOOPBACK, PROXY_PORT):
                http_proxy.serve(client, self._routes, self._on_blocked)
            else:
                with self._connect(address, port) as far:
                    streams.join(client, far)
        except Blocked as blocked:
            self._on_blocked(str(blocked))
        finally:
            client.close()
            self._room.release()

    def _connect(self, address: str, port: int) -> socket.socket:
        if port in self._unix_sockets:
            return streams.connect(self._unix_sockets[port])
        return self._routes.connect(self._host_at(address), port)

    def _host_at(self, address: str) -> str:
        return "localhost" if address in LOCALHOST else self._names.host_at(address)

    def _note_refusal(self, address: str, port: int) -> None:
        if (address, port) not in self._refused:
            self._refused.add((address, port))
            # If the host would have refused it too, the sandbox kept nothing from the command.
            if self._names.host_at(address) != address or refusals.host_listens_on(port):
                self._on_blocked(authority(self._host_at(address), port))


def _open(entrances: set[tuple[str, int]]) -> list[socket.socket]:
    sockets = [namespace.bound(_LOOPBACK, 53, socket.SOCK_DGRAM)]
    with contextlib.suppress(PermissionError):  # a security module may deny raw sockets
        sockets.append(refusals.watcher())
    for number, address in enumerate({address for address, _ in entrances}):
        if address not in ("::1", _EVERY_ADDRESS) and not address.startswith("127."):
            namespace.add_to_loopback(address, number)
    for address, port in entrances:
        if address == "::1":
            with contextlib.suppress(OSError):  # the kernel may have no IPv6
                sockets.append(namespace.bound(address, port))
        elif address == _EVERY_ADDRESS or (_EVERY_ADDRESS, port) not in entrances:
            sockets.append(namespace.bound(address, port))
    return sockets
