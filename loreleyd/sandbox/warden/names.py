"""The sandbox's name server. No question leaves it, so none can carry data out.

An allowed name gets an address on the sandbox's loopback, where the relay listens. That serves the
programs that know nothing of proxies, such as database clients.
"""

import re
import socket
import struct
from collections.abc import Callable
from ipaddress import IPv4Address

from loreleyd.sandbox.warden.routes import Routes

_FIRST_ADDRESS = IPv4Address("127.77.0.1")
_MOST_NAMES = 4096
_HOST = re.compile(r"[\w.-]{1,253}", re.ASCII)
# From RFC 1035.
_HEADER = 12
_TYPE_A = 1
_ANSWERED, _NO_SUCH_NAME = 0x8180, 0x8183
_NAME_IN_QUESTION = 0xC000 | _HEADER


class Names:
    def __init__(self, routes: Routes, on_blocked: Callable[[str], None]) -> None:
        self._routes = routes
        self._on_blocked = on_blocked
        self._addresses: dict[str, str] = {}
        self._names: dict[str, str] = {}

    def address_of(self, name: str) -> str:
        if name not in self._addresses:
            address = str(_FIRST_ADDRESS + len(self._addresses))
            self._addresses[name], self._names[address] = address, name
        return self._addresses[name]

    def host_at(self, address: str) -> str:
        """The name that an address inside stands for, or else the address."""
        return self._names.get(address, address)

    def answer(self, query: bytes) -> bytes | None:
        labels, position = [], _HEADER
        while position < len(query) and (length := query[position]):
            labels.append(query[position + 1 : position + 1 + length].decode(errors="replace"))
            position += 1 + length
        if position + 5 > len(query):
            return None
        name, question = ".".join(labels), query[_HEADER : position + 5]
        wants_address = int.from_bytes(question[-4:-2]) == _TYPE_A
        address = self._look_up(name) if _HOST.fullmatch(name) else None
        if wants_address and not address and _HOST.fullmatch(name):
            self._on_blocked(name)
        record = b""
        if wants_address and address:
            record = struct.pack("!HHHIH", _NAME_IN_QUESTION, _TYPE_A, 1, 60, 4)
            record += socket.inet_aton(address)
        flags = _ANSWERED if address else _NO_SUCH_NAME
        return query[:2] + struct.pack("!5H", flags, 1, bool(record), 0, 0) + question + record

    def _look_up(self, name: str) -> str | None:
        name = name.lower()
        is_itself = name == "localhost" or name.endswith(".localhost")
        if name != "localhost" and self._routes.knows(name) and len(self._names) < _MOST_NAMES:
            return self.address_of(name)
        return "127.0.0.1" if is_itself or name == socket.gethostname().lower() else None
