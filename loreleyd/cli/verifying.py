"""Has the finalists verified: by the daemon if one runs, or else by one that only measures."""

import contextlib

import anyio

from loreleyd import views
from loreleyd.api import client as api
from loreleyd.cli.connection import connect, daemon_client, override
from loreleyd.daemon.service import other_owner
from loreleyd.daemon.state_folder import DaemonRunning
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.domain.verification import Verification
from loreleyd.settings.root import Settings

Result = tuple[Verification, views.Status]


async def verify(settings: Settings) -> Result:
    while True:
        async with daemon_client(settings) as client:
            if client:
                return await _through_daemon(client, settings)
        with contextlib.suppress(DaemonRunning):
            return await _alone(settings)


async def _through_daemon(client: api.Client, settings: Settings) -> Result:
    before = (await client.status()).verification
    with contextlib.suppress(api.DaemonUnreachable):
        return await client.verify(), await _once_pushed(client)
    # `run` ends as soon as it has nothing left to do, which may be before it was asked again.
    async with connect(settings) as afterwards:
        status = await _once_pushed(afterwards)
    if status.verification is None or status.verification == before:
        raise CampaignError(
            "the daemon stopped before it had verified; run `loreleyd verify` again"
        )
    return status.verification, status


async def _once_pushed(client: api.Client) -> views.Status:
    failures, status = await client.push(), await client.status()
    branch = f"loreleyd/{status.name}/verified"
    if why := failures.get(branch):
        raise CampaignError(f"`loreleyd status` has the verdict, but {branch} does not yet: {why}")
    return status


async def _alone(settings: Settings) -> Result:
    from loreleyd.campaign.measuring import verification
    from loreleyd.cli.serving import start_daemon

    if owner := other_owner(settings.state_dir):
        raise UsageError(
            f"{settings.state_dir} belongs to {owner}: start the daemon, or verify as that user"
        )
    async with (
        start_daemon(override(settings, campaign={"workers": 1}), only_measures=True) as daemon,
        api.connect(daemon.socket) as client,
    ):
        store = daemon.campaign.store
        idle = (await store.state()).health.idle
        try:
            result = await client.verify()
            daemon.drain()
            await daemon.drained()
            return result, await _once_pushed(client)
        finally:
            with anyio.move_on_after(5, shield=True):
                await store.write(verification.leave_as_found, idle)
