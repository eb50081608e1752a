"""The Scheduler's heartbeat: keeps this host's lease, and tells workers when theirs is lost."""

import math
from uuid import UUID

import anyio

from loreleyd import disk
from loreleyd.campaign import recovery
from loreleyd.campaign.campaign import Campaign
from loreleyd.store import hosts
from loreleyd.store.hosts import Host
from loreleyd.wakeup import Wakeup

BEATS_PER_LEASE = 6
# Workers stop well before the lease ends, so that their processes are gone when it does.
SAFE_SHARE = 2 / 3


class Leases:
    def __init__(self, campaign: Campaign, host: Host) -> None:
        self._campaign = campaign
        self._host = host
        self._held: dict[int, UUID] = {}  # each busy worker's run token
        self._lost: set[UUID] = set()
        self._safe_until = -math.inf
        self.draining = False
        self.changed = Wakeup()

    @property
    def may_claim(self) -> bool:
        is_safe = anyio.current_time() < self._safe_until
        return is_safe and not self.draining and not self._shortage()

    @property
    def busy(self) -> bool:
        return bool(self._held)

    def grant(self, worker: int, token: UUID) -> None:
        self._held[worker] = token

    def release(self, worker: int) -> None:
        if token := self._held.pop(worker, None):
            self._lost.discard(token)
            self.changed.ring()

    async def lost(self, token: UUID) -> None:
        while token not in self._lost and anyio.current_time() < self._safe_until:
            with anyio.CancelScope(deadline=self._safe_until):
                await self.changed.next().wait()

    async def keep(self) -> None:
        async with anyio.create_task_group() as group:
            # Apart, since the sweep waits for the campaign's lock and a renewal must not.
            group.start_soon(self._keep_sweeping)
            while True:
                revoked = self._campaign.store.revoked.next()
                await self._renew()
                with anyio.move_on_after(self._host.lease_seconds / BEATS_PER_LEASE):
                    await revoked.wait()

    async def _renew(self) -> None:
        began, ours = anyio.current_time(), set(self._held.values())
        still_held = await self._campaign.store.unlocked(
            hosts.renew, self._host, draining=self.draining, outage=self._shortage()
        )
        self._safe_until = began + SAFE_SHARE * self._host.lease_seconds
        self._lost = (ours - still_held).intersection(self._held.values())
        self.changed.ring()

    async def _keep_sweeping(self) -> None:
        while True:
            await anyio.sleep(self._host.lease_seconds / BEATS_PER_LEASE)
            await self._campaign.store.write(recovery.sweep)

    def _shortage(self) -> str | None:
        return disk.shortage(self._campaign.settings.state_dir)
