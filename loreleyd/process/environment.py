"""The allow-listed environment of agents, evaluators and set-up commands."""

import os
from collections.abc import Iterable, Mapping

_ALLOWED = ("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_ALL", "TZ", "TMPDIR")


def child_environment(
    pass_env: Iterable[str] = (), env: Mapping[str, str] | None = None
) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in (*_ALLOWED, *pass_env) if name in os.environ}
    return inherited | dict(env or {})
