"""What the daemon tells a warden, and what it hears back."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

# Below 1024, where a confined command cannot listen, so that it is in no test's way.
PROXY_PORT = 1008
MB = 2**20

Limit = Literal["memory_mb", "max_processes", "max_file_mb"]  # as the settings name them
# A warden writes lines of a kind and a text: a host, a `Limit`, or why it could not do its work.
NoteKind = Literal["blocked", "exceeded", "failed"]
# A name, `*.name` or an address; and a port, or None for any.
HostRule = tuple[str, int | None]


class Network(TypedDict):
    allowed: Sequence[HostRule]
    servers: Sequence[HostRule]  # allowed even if the name leads to this host
    sockets: Sequence[tuple[int, str]]  # ports of the sandbox's loopback that lead to Unix sockets
    proxies: Mapping[str, str]  # the host's proxy variables, by their lower-case names
    proxy_by_host: Mapping[str, str]  # these come first


class Orders(TypedDict):
    network: Network | None  # None if the command has the host's
    limits: Mapping[Limit, int]
    in_memory: Sequence[str]  # the sandbox's folders whose files take memory
    ends_at_limit: bool  # otherwise only the processes that take the most memory are killed
