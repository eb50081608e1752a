"""Asks the daemon, or one that only measures, for work that takes long, and shows its progress."""

import contextlib
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

from loreleyd.api import client as api
from loreleyd.cli.connection import daemon_client
from loreleyd.cli.measuring_daemon import measuring_daemon
from loreleyd.daemon.state_folder import DaemonRunning
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.root import Settings
from loreleyd.system.background import running
from loreleyd.system.waits import make_way
from loreleyd.text.words import one_line, short

T = TypeVar("T")
Work = Callable[[api.Client], Awaitable[T]]


async def deliver(settings: Settings, work: Work[T]) -> T:
    """`work` must be safe to repeat, since `run` ends as soon as it has no job left."""
    while True:
        with contextlib.suppress(api.DaemonUnreachable):
            async with daemon_client(settings) as client:
                if client:
                    return await _with_progress(client, work)
        async with daemon_client(settings) as client:
            if client:
                continue
        with contextlib.suppress(DaemonRunning):
            async with measuring_daemon(settings) as (daemon, client):
                result = await _with_progress(client, work)
                daemon.drain()
                await daemon.drained()  # which pushes the branches
                return result


async def _with_progress(client: api.Client, work: Work[T]) -> T:
    seen = (await client.status()).last_event

    async def show() -> None:
        with contextlib.suppress(CampaignError):
            async with contextlib.aclosing(client.events(after=seen)) as events:
                async for event in events:
                    if doing := _doing(event.type, event.data):
                        make_way()
                        print(f"{one_line(doing)}...", file=sys.stderr)

    async with running(show):
        return await work(client)


def _doing(event: str, data: dict[str, object]) -> object:
    match event, data:
        case "progress", {"doing": doing}:
            return doing
        case "rebase_requested", _:
            return "waiting for running jobs to end"
        case "job_queued", {"kind": "merge", "base_commit": str(base)}:
            return f"carrying a change over to {short(base)}"
    return None
