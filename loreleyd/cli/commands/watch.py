"""`watch`"""

import contextlib
import json
import sys
from typing import TYPE_CHECKING, Annotated

import anyio
import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, ConfigFile
from loreleyd.cli.connection import ask, daemon_client, load

if TYPE_CHECKING:
    from loreleyd import views
    from loreleyd.api.client import Client
    from loreleyd.settings.root import Settings

_RECENT = 20


def watch(
    file: ConfigFile = DEFAULT_FILE,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON event a line.")] = False,
    after: Annotated[
        int | None, typer.Option(min=0, metavar="ID", help="Start after this event; 0 for all.")
    ] = None,
) -> None:
    """Follow the campaign's events until the daemon stops."""

    def start(status: "views.Status") -> int:
        return max(0, status.last_event - _RECENT) if after is None else after

    async def follow_daemon(settings: "Settings") -> bool:
        async with daemon_client(settings) as client:
            if client:
                await _follow(client, start(await client.status()), as_json)
        return client is not None

    async def stored(client: "Client") -> "list[views.Event]":
        events = client.events(after=start(await client.status()), follow=False)
        return [event async for event in events]

    with contextlib.suppress(KeyboardInterrupt):
        if anyio.run(follow_daemon, load(file)):
            print("The daemon has stopped.", file=sys.stderr)
            return
        # Following from here would hold the state folder, and keep a daemon from starting.
        for event in ask(file, stored, unstarted=lambda _: []):
            _print(event, as_json)
        print("No daemon is running here.", file=sys.stderr)


async def _follow(client: "Client", after: int, as_json: bool) -> None:
    from loreleyd.cli.progress import follow
    from loreleyd.cli.terminal.live import live_display

    if as_json or not sys.stdout.isatty():
        await follow(client, after, lambda event: _print(event, as_json), None)
    else:
        with live_display(routine=True) as screen:
            await follow(client, after, screen.event, screen.status)


def _print(event: "views.Event", as_json: bool) -> None:
    import msgspec

    from loreleyd.cli.terminal.events import event_line

    if as_json:
        print(json.dumps(msgspec.to_builtins(event)))
    elif line := event_line(event):
        print(line.plain)
