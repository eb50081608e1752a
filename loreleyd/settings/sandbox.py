"""[sandbox]"""

import contextlib
import ipaddress
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from loreleyd.settings.base import AnyCase, FilePath, Section

_ENTRY = re.compile(r"(?:\[(?P<ipv6>[^]]+)\]|(?P<name>[^:]+))(?::(?P<port>[0-9]{1,5}))?")
_NAME = re.compile(r"(?:\*\.)?(?:[a-z0-9_-]{1,63}\.)*(?![0-9]+$)[a-z0-9_-]{1,63}")


def host_and_port(entry: str) -> tuple[str, int | None]:
    """Splits an entry of `allow_hosts`. Raises ValueError."""
    if parts := _ENTRY.fullmatch(entry.strip().lower()):
        port = int(parts["port"]) if parts["port"] else None
        if port is None or 0 < port < 65536:
            with contextlib.suppress(ValueError):
                return str(ipaddress.ip_address(parts["ipv6"] or parts["name"])), port
            with contextlib.suppress(UnicodeError):
                name = (parts["name"] or "").removesuffix(".").encode("idna").decode()
                if _NAME.fullmatch(name):
                    return name, port
    raise ValueError(
        'write a host with no scheme or path, as in "example.org", "*.example.org",'
        ' "localhost:5432" or "[::1]:5432"'
    )


def _allowed_host(entry: str) -> str:
    host, port = host_and_port(entry)
    if port is None and host in ("localhost", "127.0.0.1", "::1"):
        raise ValueError('name the port too, as in "localhost:5432"')
    return entry


class SandboxSettings(Section):
    mode: Annotated[Literal["auto", "required", "off"], AnyCase] = "auto"
    """Whether agents and evaluators are confined by bubblewrap."""
    readable: tuple[FilePath, ...] = ()
    """More paths that they may read."""
    writable: tuple[FilePath, ...] = ()
    """More paths that they may write."""
    hidden: tuple[FilePath, ...] = ()
    """More paths that they may not see."""
    allow_hosts: tuple[Annotated[str, AfterValidator(_allowed_host)], ...] = ()
    """Hosts that they may reach, as in `example.org`, `*.example.org` or `localhost:5432`."""
    memory_mb: int | None = Field(None, ge=16, le=2**32)
    """The memory of one command and its children; by default half of the host's."""
    max_processes: int | None = Field(None, ge=8, le=2**22)
    """The processes and threads of one command; by default 2,048, or 64 for each CPU if more."""
    max_file_mb: int | None = Field(None, ge=1, le=2**32)
    """The size of a file that a command writes; by default half the free space, 1 to 16 GiB."""
