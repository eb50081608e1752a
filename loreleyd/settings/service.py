"""[admin] and [database]"""

import os
import re
from pathlib import Path
from typing import Self
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import SecretStr, field_validator, model_validator

from loreleyd.settings.base import FilePath, Section

_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[0-9A-Fa-f:.]+)\]|(?P<host>[\w.-]+)):(?P<port>[0-9]{1,5})")
_SERVER = r"(?:\[[^\]]+\]|[\w.%-]*)(?::[0-9]{1,5})?"
_DSN = re.compile(
    rf"postgres(?:ql)?://(?:[^/?#@\[\]]*@)?{_SERVER}(?:,{_SERVER})*(?:/[^?@]*)?(?:\?.*)?"
)


class AdminSettings(Section):
    socket: FilePath | None = None
    """The admin socket. Default: in the runtime directory."""
    group: str | None = None
    """A group whose members may use the socket too."""
    listen: str | None = None
    """An optional `host:port` for TCP, which always needs a token."""
    token_file: FilePath | None = None
    """A file that holds that token."""

    @field_validator("listen")
    @classmethod
    def _check_listen(cls, listen: str | None) -> str | None:
        if listen is not None:
            _split(listen)
        return listen

    @model_validator(mode="after")
    def _tcp_needs_a_token(self) -> Self:
        if self.listen and not self.token_file:
            raise ValueError("listen needs token_file: TCP is never served without a token")
        return self

    @property
    def address(self) -> tuple[str, int] | None:
        return _split(self.listen) if self.listen else None


class DatabaseSettings(Section):
    dsn: SecretStr | None = None
    """A PostgreSQL URL. Default: a private cluster under `campaign.state_dir`."""

    @field_validator("dsn")
    @classmethod
    def _check_dsn(cls, dsn: SecretStr | None) -> SecretStr | None:
        """The driver's own complaint about a bad address would quote part of the password."""
        if dsn and not _is_dsn(dsn.get_secret_value()):
            raise ValueError(
                "should be a PostgreSQL URL; in its password, percent-encode each of / ? # @ [ ],"
                " as in %2F for /"
            )
        return dsn

    @property
    def sockets(self) -> list[Path]:
        """The server's Unix sockets, in each folder that the URL or PGHOST names."""
        if self.dsn is None:
            return []
        url = urlsplit(self.dsn.get_secret_value())
        query = parse_qs(url.query)
        named = [unquote(url.netloc.rpartition("@")[2]), *query.get("host", [])]
        hosts = ",".join([*named, os.environ.get("PGHOST", "")]).split(",")
        ports = ["5432", *query.get("port", []), os.environ.get("PGPORT", "5432")]
        return [
            Path(folder, f".s.PGSQL.{port}")
            for folder, _, own_port in (host.partition(":") for host in hosts)
            if os.path.isabs(folder)
            for port in ([own_port] if own_port else set(",".join(ports).split(",")))
        ]


def _is_dsn(text: str) -> bool:
    try:
        urlsplit(text)
    except ValueError:
        return False
    return _DSN.fullmatch(text) is not None


def _split(listen: str) -> tuple[str, int]:
    parts = _ADDRESS.fullmatch(listen)
    if not parts or not 0 < int(parts["port"]) < 65536:
        raise ValueError("should be host:port, as in 127.0.0.1:8750 or [::1]:8750")
    return parts["ipv6"] or parts["host"], int(parts["port"])
