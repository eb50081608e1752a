"""[admin] and [database]"""

from pydantic import SecretStr

from loreleyd.settings.base import FilePath, Section


class AdminSettings(Section):
    socket: FilePath | None = None
    """The admin socket. Default: in the runtime directory."""
    group: str | None = None
    """A group whose members may use the socket too."""
    listen: str | None = None
    """An optional `host:port` for TCP, which always needs a token."""
    token_file: FilePath | None = None
    """A file that holds that token."""


class DatabaseSettings(Section):
    dsn: SecretStr | None = None
    """A PostgreSQL URL. Default: a private cluster under `campaign.state_dir`."""
