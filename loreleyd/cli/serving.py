"""Puts a whole daemon together: the actors, behind the admin API and the dashboard."""

import contextlib
import socket
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from loreleyd.api.server import serve_admin
from loreleyd.daemon.lifecycle import Daemon, open_daemon
from loreleyd.dashboard.routes import PAGES
from loreleyd.settings.root import Settings


@contextlib.asynccontextmanager
async def start_daemon(
    settings: Settings,
    *,
    rescore: bool = False,
    inherited: Sequence[socket.socket] = (),
    only_measures: bool = False,
    patient: bool = False,
) -> AsyncIterator[Daemon]:
    """The sockets are bound before any actor starts, so one that is taken costs no agent call."""
    passed = [own.getsockname() for own in inherited if own.family == socket.AF_UNIX]
    async with (
        open_daemon(
            settings,
            rescore=rescore,
            socket_path=Path(passed[0]) if passed else settings.socket,
            only_measures=only_measures,
            patient=patient,
        ) as daemon,
        serve_admin(daemon.campaign, daemon, pages=PAGES, inherited=inherited),
        daemon.working(),
    ):
        yield daemon
