"""A daemon's life: it opens the campaign, joins it, runs the actors, drains and leaves."""

import contextlib
import os
import socket
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from uuid import UUID, uuid4

import anyio
from msgspec.structs import replace

from actors import messages as m
from actors.building import build_evaluator, build_journal, build_scope_gate, build_workers
from actors.components import Components, assemble
from actors.publisher import Publisher
from actors.runtime import ActorCrashed, GaveUp, RequestFailed, Supervisor
from actors.scheduler.actor import Scheduler
from actors.scheduler.leases import BEATS_PER_LEASE
from actors.workbench import Workbenches
from actors.worker.journal import Journal
from loreleyd.campaign import branches, failures, pausing, recovery, results, startup
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.housekeeping import keep_house
from loreleyd.daemon.delivery.desk import Desk
from loreleyd.daemon.opening import open_campaign
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.git.files import remove
from loreleyd.git.remote import PushFailure
from loreleyd.sandbox.leftovers import outwait_leftovers
from loreleyd.settings.root import Settings
from loreleyd.store.hosts import Host
from loreleyd.system import disk
from loreleyd.system.background import running
from loreleyd.system.waits import waiting

HOUSEKEEPING_SECONDS = (60, 3600)  # after the start, and from then on
LEAVING_SECONDS = 5


class Daemon:
    def __init__(
        self,
        campaign: Campaign,
        components: Components,
        journal: Journal,
        mailboxes: m.Mailboxes,
        host: Host,
        socket: Path,
    ) -> None:
        self.campaign = campaign
        self.socket = socket
        self.mailboxes = mailboxes
        self._components = components
        self._journal = journal
        self._host = host
        self._drain_requested = anyio.Event()
        self._scheduler = Scheduler(mailboxes.scheduler, campaign, host)
        self._leases = self._scheduler.leases
        self._publisher = Publisher(mailboxes.publisher, campaign, host)
        self._workbenches = Workbenches(campaign.settings, campaign.repository)
        self.desk = Desk(campaign, self._workbenches, only_measures=host.only_measures)
        self._supervisor = self._build(components)

    @property
    def restarts(self) -> int:
        return self._supervisor.restarts

    @property
    def draining(self) -> bool:
        return self._drain_requested.is_set()

    def drain(self) -> None:
        """Takes no more work on this host."""
        self._leases.draining = True
        self._drain_requested.set()

    async def drain_requested(self) -> None:
        await self._drain_requested.wait()

    async def drained(self) -> None:
        """Waits until this host's jobs have ended, and tries once to push what they gave."""
        while self._leases.busy:
            await self._leases.changed.next().wait()
        await self._flush()

    async def ping(self) -> None:
        with contextlib.suppress(ActorCrashed):  # the supervisor is dealing with it
            await self.mailboxes.scheduler.ask(m.Ping())

    async def resume_spending(self) -> None:
        await self.campaign.store.write(pausing.resume_spending)

    async def last_event(self) -> int:
        return (await self.campaign.store.state()).last_event

    async def ready(self) -> None:
        await self.campaign.store.wait_until(
            lambda state: bool(state.epoch.baseline or state.health.halt)
        )

    async def finished(self) -> str | None:
        """Waits until no host has anything to do. Returns why the campaign could not go on."""
        state = await self.campaign.store.wait_until(lambda state: state.health.idle is not None)
        refusal = None
        gives_up_at = anyio.current_time() + self.campaign.settings.campaign.drain_seconds
        while (refusal := await self._flush()) and anyio.current_time() < gives_up_at:
            if refusal.needs_the_user:
                break
            await anyio.sleep(1)
        if refusal and not state.health.halt:
            return f"the results are stored, but not all are pushed yet: {refusal.reason}"
        return state.health.halt

    def working(self) -> contextlib.AbstractAsyncContextManager[None]:
        """Runs the actors and the upkeep. Leaving the block cancels whatever still runs."""
        pulse_seconds = max(2, self._host.lease_seconds / BEATS_PER_LEASE)
        return running(
            lambda: self.campaign.store.listen(pulse_seconds),
            self._supervise,
            self._keep_room,
            lambda: _keep_house(self.campaign),
        )

    def _build(self, components: Components) -> Supervisor:
        mailboxes, host = self.mailboxes, self._host
        self._components, self._scheduler.root = components, components.root
        self._journal = build_journal(components, self._journal)
        return Supervisor(
            [self._scheduler],
            [self._publisher],
            [build_scope_gate(components, mailboxes)],
            [build_evaluator(components, mailboxes, self._workbenches)],
            build_workers(components, mailboxes, self._journal, host.workers + host.lanes),
        )

    async def _supervise(self) -> None:
        """After a rebase the actors are built anew. No job is running then."""
        try:
            while True:
                async with running(self._supervisor.run):
                    components = await self._for_next_root()
                self._supervisor = self._build(components)
        except GaveUp as error:
            raise CampaignError(f"a bug in loreleyd stopped it: {error}") from error

    async def _for_next_root(self) -> Components:
        campaign = self.campaign
        while True:
            revoked = campaign.store.revoked.next()
            if (root := (await campaign.store.state()).root) != self._components.root:
                await campaign.restore(root)
                return await assemble(campaign.settings, campaign.repository, root)
            await revoked.wait()

    async def _keep_room(self) -> None:
        """When the disk is full and the jobs have stood down, clears away what they left."""
        is_in_vain = False
        while True:
            await self._leases.changed.next().wait()
            components = self._components
            if self._leases.busy or not disk.shortage(components.settings.state_dir):
                is_in_vain = False
            elif not is_in_vain:
                for pool in (components.agent_checkouts, components.evaluator_checkouts):
                    await pool.clear_litter(components.root)
                is_in_vain = bool(disk.shortage(components.settings.state_dir))

    async def _flush(self) -> PushFailure | None:
        try:
            with waiting("pushing the branches"):
                return await self.mailboxes.publisher.ask(m.Flush())
        except (ActorCrashed, RequestFailed) as error:
            return PushFailure(str(error))


@contextlib.asynccontextmanager
async def open_daemon(
    settings: Settings,
    *,
    rescore: bool = False,
    socket_path: Path,
    only_measures: bool = False,
    patient: bool = False,
) -> AsyncIterator[Daemon]:
    """Joins the campaign, but starts no actor yet. Leaving puts this host's jobs back in the queue.

    A `patient` daemon waits for a database that is away when it starts.
    """
    async with open_campaign(
        settings, create=not only_measures, socket=socket_path, patient=patient
    ) as campaign:
        await outwait_leftovers(settings.state_dir / "checkouts")
        await remove([settings.state_dir / "scratch"])
        root = await startup.pin_root(campaign, may_differ=only_measures)
        if not only_measures and (purge := await branches.purge_of(campaign, root)):
            raise UsageError(purge)
        components = await assemble(settings, campaign.repository, root)
        journal = build_journal(components)
        await journal.collect_after_crash()
        await (components.check_verifier() if only_measures else components.check())
        host = replace(_this_host(settings, components), only_measures=only_measures)
        with m.open_mailboxes(host.workers + host.lanes) as mailboxes:
            daemon = Daemon(campaign, components, journal, mailboxes, host, socket_path)
            async with _joined(campaign, host, journal, rescore=rescore):
                if components.root_is_unproven and not only_measures:
                    await campaign.store.write(failures.recheck_root)
                yield daemon


@contextlib.asynccontextmanager
async def _joined(
    campaign: Campaign, host: Host, journal: Journal, *, rescore: bool
) -> AsyncIterator[None]:
    # What calls left goes in before their jobs are put back, where another host could take them.
    hand_in = partial(journal.hand_in, lambda left: campaign.store.write(results.hand_in, left))
    await hand_in()
    await campaign.store.write(startup.join, campaign, host, rescore=rescore)
    try:
        yield
    finally:
        with anyio.move_on_after(LEAVING_SECONDS, shield=True):
            await hand_in()
            await campaign.store.write(recovery.leave, host)


async def _keep_house(campaign: Campaign) -> None:
    first, then = HOUSEKEEPING_SECONDS
    await anyio.sleep(first)
    while True:
        await keep_house(campaign)
        await anyio.sleep(then)


def _this_host(settings: Settings, components: Components) -> Host:
    """A host is a state folder, so that a restarted daemon knows its own jobs."""
    file = settings.state_dir / "host"
    if not file.exists():
        draft = file.with_suffix(".new")
        draft.write_text(str(uuid4()))
        draft.rename(file)
    return Host(
        id=UUID(file.read_text()),
        name=socket.gethostname(),
        pid=os.getpid(),
        workers=settings.campaign.workers,
        lanes=settings.evaluator.concurrency,
        lease_seconds=settings.campaign.lease_seconds,
        fingerprints=components.fingerprints(),
        verifier=components.verifier.fingerprint(),
    )
