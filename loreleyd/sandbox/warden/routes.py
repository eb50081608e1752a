"""Decides which hosts a command may reach, and connects to them."""

import contextlib
import errno
import ipaddress
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address

from loreleyd.sandbox.warden.host_proxy import CONNECT_SECONDS, HostProxy, authority, proxy_for
from loreleyd.sandbox.warden.orders import HostRule, Network

LOCALHOST = ("localhost", "127.0.0.1", "::1")
# Where clouds hand out a machine's credentials, other than on link-local addresses.
_METADATA = (IPv6Address("fd00:ec2::254"), IPv4Address("100.100.100.200"))


class Blocked(Exception):
    """Its text is the entry of `sandbox.allow_hosts` that would allow the connection."""


class Routes:
    def __init__(self, network: Network) -> None:
        self.rules = [*network["allowed"], *network["servers"]]
        self._servers = network["servers"]
        self._proxies = network["proxies"]
        self._proxy_by_host = network["proxy_by_host"]

    def knows(self, name: str) -> bool:
        """Whether any port of it is allowed."""
        return any(_covers(pattern, name) for pattern, _ in self.rules)

    def proxy(self, host: str, port: int) -> HostProxy | None:
        """The host's own proxy, if the way leads through it. Raises Blocked if there is no way."""
        if not _allows(self.rules, host, port):
            raise Blocked(authority(host, port))
        if url := self._proxy_by_host.get(_plain(host)):
            return HostProxy(url)
        address = address_in(host)
        if _plain(host) == "localhost" or (address and _is_local(address)):
            return None
        return proxy_for(self._proxies, host, port)

    def connect(self, host: str, port: int) -> socket.socket:
        """Raises Blocked, or OSError if the host is allowed but does not answer."""
        proxy = self.proxy(host, port)
        far = proxy.tunnel(host, port) if proxy else self._connect_directly(host, port)
        far.settimeout(None)
        far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return far

    def _connect_directly(self, host: str, port: int) -> socket.socket:
        # The name is looked up once, so the address that is checked is the one that is used.
        answers = socket.getaddrinfo(host.encode(), port, type=socket.SOCK_STREAM)
        found = [str(answer[4][0]) for answer in answers]
        given = _plain(host) == "localhost" or _allows(self._servers, host, port)
        usable = [
            address
            for address in found
            if given
            or _allows(self.rules, address, port)
            or not _is_local(ipaddress.ip_address(address))
        ]
        if not usable:
            raise Blocked(authority(found[0], port))
        for address in usable[:-1]:
            with contextlib.suppress(OSError):
                return socket.create_connection((address, port), CONNECT_SECONDS / 4)
        return socket.create_connection((usable[-1], port), CONNECT_SECONDS)


def address_in(host: str) -> IPv4Address | IPv6Address | None:
    """None for a name."""
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _allows(rules: Iterable[HostRule], host: str, port: int) -> bool:
    return any(only in (None, port) and _covers(pattern, host) for pattern, only in rules)


def _covers(pattern: str, host: str) -> bool:
    host = _plain(host)
    if pattern.startswith("*."):
        return host.endswith(pattern[1:]) and not address_in(host)
    return host == _plain(pattern) or (pattern in LOCALHOST and host in LOCALHOST)


def _plain(host: str) -> str:
    return str(address_in(host) or host.lower().removesuffix("."))


def _is_local(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_loopback or address.is_unspecified or address.is_link_local:
        return True
    return address in _METADATA or _is_this_hosts(address)


def _is_this_hosts(address: IPv4Address | IPv6Address) -> bool:
    """Only its own addresses can be bound. Nothing is sent."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as trial:
            trial.bind((str(address), 0))
            # A host with floating addresses can bind any, but has no route from one it lacks.
            trial.connect((str(address), 9))
    except OSError as error:
        return error.errno not in (errno.EADDRNOTAVAIL, errno.ENETUNREACH, errno.EAFNOSUPPORT)
    return True
