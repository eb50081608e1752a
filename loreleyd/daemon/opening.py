"""Opens a campaign's state: for a daemon, or for a command when no daemon is running."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.startup import find_or_create
from loreleyd.daemon.state_folder import NotStarted, lock_state_folder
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
    folder, dsn = settings.state_dir, settings.database.dsn
    not_started = NotStarted(f"the campaign {settings.campaign.name} has not been run yet")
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
        if create:
            store = await find_or_create(database, repository, settings)
        elif found := await database.find(settings.campaign.name):
            store = found
        else:
            raise not_started
        yield Campaign(settings, store, repository)
