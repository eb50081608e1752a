"""Opens a campaign's state: for a daemon, or for a command when no daemon is running."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from loreleyd.campaign import identity
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.startup import find_or_create, root_may_move
from loreleyd.daemon.state_folder import NotStarted, lock_state_folder
from loreleyd.domain.errors import UsageError
from loreleyd.git.repository import Repository
from loreleyd.postgres.cluster import private_cluster, socket_folder
from loreleyd.settings.root import Settings
from loreleyd.store.database import open_database
from loreleyd.system import disk


@contextlib.asynccontextmanager
async def open_campaign(
    settings: Settings, *, create: bool = False, socket: Path | None = None, patient: bool = False
) -> AsyncIterator[Campaign]:
    """Holds the state folder's lock throughout. A daemon gives the `socket` it will listen on."""
    folder, dsn, name = settings.state_dir, settings.database.dsn, settings.campaign.name
    not_started = NotStarted(f"the campaign {name} has not been run yet")
    if not create and not dsn and not socket_folder(folder).parent.exists():
        raise not_started
    async with (
        disk.reported(folder),
        lock_state_folder(folder, socket=socket),
        contextlib.nullcontext(dsn.get_secret_value())
        if dsn
        else private_cluster(folder, lasting=True) as address,
        open_database(address, patient=patient) as database,
    ):
        repository = await Repository.open(folder / "repository")
        store = await database.find(name)
        if store is None and not create:
            raise not_started
        if store is None:
            obstacle = await identity.obstacle_to_creating(settings, repository)
            if obstacle and not await database.find(name):  # another host may just have begun it
                raise UsageError(obstacle)
            store = await find_or_create(database, repository, settings)
            identity.forget_earlier_campaign(settings)
        stored = await store.unlocked(identity.mark_of, settings)
        has_begun = not await store.unlocked(root_may_move)
        await identity.refuse_another_project(settings, stored, has_begun=has_begun)
        identity.refuse_another_file(settings, stored)
        identity.leave_marks(settings, stored)
        yield Campaign(settings, store, repository)
