"""What every route is handed."""

from collections.abc import Awaitable, Callable
from typing import TypeVar
from uuid import UUID

import anyio
from aiohttp import web

from loreleyd.api.controls import Controls
from loreleyd.api.disk_use import DiskUse
from loreleyd.api.lag import Lag
from loreleyd.api.redaction import Secrets
from loreleyd.campaign.activity import departed_host, read_activity
from loreleyd.campaign.campaign import Campaign
from loreleyd.store.transaction import Tx
from loreleyd.views import Status

T = TypeVar("T")


class Api:
    def __init__(self, campaign: Campaign, controls: Controls | None, token: str | None) -> None:
        self.campaign = campaign
        self.controls = controls
        self.secrets = Secrets(campaign.settings, token)
        # A command that answers in the daemon's place has no later chance to measure.
        self.disk = DiskUse(campaign.settings.state_dir, patience=0.05 if controls else 2)
        self.lag = Lag(campaign.settings)
        self.last_status: Status | None = None  # shown while the database is away
        self.subscribers = 0
        self.closing = False
        self._readers = anyio.CapacityLimiter(2)  # so that the actors always find a connection

    @property
    def gone(self) -> UUID | None:
        return None if self.controls else departed_host(self.campaign.settings.state_dir)

    async def waiting(self, tx: Tx) -> dict[UUID, str]:
        """Each open job that is not really running, and what it waits for."""
        return (await read_activity(tx, self.gone)).waits_for

    async def read(self, work: Callable[[Tx], Awaitable[T]]) -> T:
        async with self._readers:
            return await self.campaign.store.once(work, locked=False)

    async def write(self, work: Callable[[Tx], Awaitable[T]]) -> T:
        return await self.campaign.store.once(work, locked=True)


API = web.AppKey("api", Api)
