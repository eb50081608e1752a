"""The Scheduler's heartbeat: keeps this host's lease, and tells workers when theirs is lost."""

import contextlib
import math
from collections.abc import Awaitable
from typing import TypeVar
from uuid import UUID

import anyio

from loreleyd.campaign import recovery
from loreleyd.campaign.campaign import Campaign
from loreleyd.store import hosts
from loreleyd.store.database import DatabaseUnavailable
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx
from loreleyd.system import disk
from loreleyd.system.wakeup import Wakeup

T = TypeVar("T")

BEATS_PER_LEASE = 6
# Workers stop well before the lease ends, so that their processes are gone when it does.
SAFE_SHARE = 2 / 3
RETRY_SECONDS = 0.25
_OUTDATED = "the campaign's settings have changed; restart this host with the new files"


class Leases:
    def __init__(self, campaign: Campaign, host: Host) -> None:
        self._campaign = campaign
        self._host = host
        self._beat = host.lease_seconds / BEATS_PER_LEASE
        self._held: dict[int, UUID] = {}  # each busy worker's run token
        self._lost: set[UUID] = set()
        self._waiting: set[UUID] = set()
        self._safe_until = -math.inf
        self._in_touch_since = math.inf
        self._is_outdated = False
        self._setback = (-math.inf, "")
        self.draining = False
        self.changed = Wakeup()

    @property
    def may_claim(self) -> bool:
        return self._is_safe and not self.draining and not self._trouble()

    @property
    def busy(self) -> bool:
        return bool(self._held)

    @property
    def _is_safe(self) -> bool:
        return anyio.current_time() < self._safe_until

    def grant(self, worker: int, token: UUID) -> None:
        self._held[worker] = token

    def release(self, worker: int) -> None:
        if token := self._held.pop(worker, None):
            self._lost.discard(token)
            self.changed.ring()

    def stand_back(self, why: str) -> None:
        """Leaves the work to other hosts for the length of a lease."""
        self._setback = (anyio.current_time() + self._host.lease_seconds, why)

    async def lost(self, token: UUID) -> None:
        while token not in self._lost and (self._is_safe or token in self._waiting):
            with anyio.CancelScope(deadline=self._safe_until if self._is_safe else math.inf):
                await self.changed.next().wait()

    async def waiting(self, token: UUID, write: Awaitable[T]) -> T:
        """A worker that waits on the store runs no process, so an outage need not cost its work.

        It gets its answer only once the lease is safe again.
        """
        self._waiting.add(token)
        try:
            result = await write
            while not self._is_safe:
                await self.changed.next().wait()
            return result
        finally:
            self._waiting.discard(token)
            if not self._is_safe:
                self.changed.ring()

    async def keep(self) -> None:
        store = self._campaign.store
        async with anyio.create_task_group() as group:
            # Apart, since the sweep waits for the campaign's lock and a renewal must not.
            group.start_soon(self._keep_sweeping)
            while True:
                revoked, pause = store.revoked.next(), RETRY_SECONDS
                with contextlib.suppress(DatabaseUnavailable):
                    await self._renew()
                    await store.unblock(max(2, 2 * self._beat))
                    pause = self._beat
                with anyio.move_on_after(pause):
                    await revoked.wait()

    async def _renew(self) -> None:
        began, ours = anyio.current_time(), set(self._held.values())
        still_held = await self._campaign.store.once(self._renewal, locked=False)
        if not self._is_safe:
            self._in_touch_since = anyio.current_time()
        self._safe_until = began + SAFE_SHARE * self._host.lease_seconds
        self._lost = (ours - still_held).intersection(self._held.values())
        self.changed.ring()

    async def _renewal(self, tx: Tx) -> set[UUID]:
        stored = tx.state.epoch.fingerprints  # it may name evaluator files that this host lacks
        differs = any(stored.get(part, own) != own for part, own in self._host.fingerprints.items())
        self._is_outdated = differs and not self._host.only_measures
        return await hosts.renew(tx, self._host, draining=self.draining, outage=self._trouble())

    async def _keep_sweeping(self) -> None:
        while True:
            await anyio.sleep(self._beat)
            await self._campaign.store.write(self._sweep)

    async def _sweep(self, tx: Tx) -> None:
        # When the database was away, every lease has lapsed: the others need a moment to renew.
        in_touch = anyio.current_time() - self._in_touch_since if self._is_safe else 0
        await recovery.sweep(tx, reclaiming=in_touch > self._host.lease_seconds / 2)

    def _trouble(self) -> str | None:
        until, why = self._setback
        if anyio.current_time() < until:
            return why
        return _OUTDATED if self._is_outdated else disk.shortage(self._campaign.settings.state_dir)
