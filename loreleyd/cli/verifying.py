"""Has the finalists verified: by the daemon if one runs, or else by one that only measures."""

import contextlib

from loreleyd import views
from loreleyd.api import client as api
from loreleyd.cli.connection import connect, daemon_client
from loreleyd.cli.measuring_daemon import measuring_daemon
from loreleyd.daemon.state_folder import DaemonRunning
from loreleyd.domain.errors import CampaignError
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
    async with measuring_daemon(settings) as (daemon, client):
        result = await client.verify()
        daemon.drain()
        await daemon.drained()
        return result, await _once_pushed(client)
