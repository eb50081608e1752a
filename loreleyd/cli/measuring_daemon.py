"""A daemon that lasts for one command, and starts no agent's job."""

import contextlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

import anyio

from loreleyd.api import client as api
from loreleyd.cli.connection import override
from loreleyd.daemon.service import other_owner
from loreleyd.domain.errors import UsageError
from loreleyd.settings.root import Settings

if TYPE_CHECKING:
    from loreleyd.daemon.lifecycle import Daemon


@contextlib.asynccontextmanager
async def measuring_daemon(settings: Settings) -> "AsyncIterator[tuple[Daemon, api.Client]]":
    from loreleyd.campaign.measuring import verification
    from loreleyd.cli.serving import start_daemon

    if owner := other_owner(settings.state_dir):
        raise UsageError(
            f"{settings.state_dir} belongs to {owner}: start the daemon, or do this as that user"
        )
    async with (
        start_daemon(override(settings, campaign={"workers": 1}), only_measures=True) as daemon,
        api.connect(daemon.socket) as client,
    ):
        store = daemon.campaign.store
        idle = (await store.state()).health.idle
        try:
            yield daemon, client
        finally:
            with anyio.move_on_after(5, shield=True):
                await store.write(verification.leave_as_found, idle)
