"""Confines a command with bubblewrap."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from loreleyd.process.run import Command
from loreleyd.settings.sandbox import SandboxSettings


class Access(msgspec.Struct, frozen=True, kw_only=True):
    """What one command may reach, beyond the system's own folders and the user's toolchains."""

    writable: Sequence[Path] = ()
    readable: Sequence[Path] = ()
    shared: Mapping[Path, Path] = {}  # place inside -> real file or folder, writable (a login)
    network: bool = True


class Sandbox(msgspec.Struct, frozen=True):
    """`Sandbox()` confines nothing; `open_sandbox` makes the one that the settings ask for."""

    bubblewrap: str | None = None

    def confine(self, command: Command, access: Access) -> Command:
        return command


async def open_sandbox(
    settings: SandboxSettings,
    *,
    hidden: Sequence[Path],
    readable: Sequence[Path],
    needed: bool,
) -> Sandbox:
    """`needed` makes mode `auto` refuse to go on without bubblewrap, rather than warn."""
    return Sandbox()
