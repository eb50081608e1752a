"""`ui`"""

import os
import signal
import socket
import threading
from typing import TYPE_CHECKING, Annotated

import anyio
import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, ConfigFile
from loreleyd.cli.connection import load
from loreleyd.domain.errors import UsageError

if TYPE_CHECKING:
    from loreleyd.settings.root import Settings

LOOPBACK = "127.0.0.1"


def ui(
    file: ConfigFile = DEFAULT_FILE,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
    ] = 0,
    browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the link in a browser.")
    ] = True,
) -> None:
    """Show the campaign in a browser, running or not."""
    settings = load(file)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UsageError(f"cannot listen on port {port}: {reason}; choose another --port") from None
    with listener:
        anyio.run(_serve, settings, listener, browser)


async def _serve(settings: "Settings", listener: socket.socket, browser: bool) -> None:
    import logging

    from aiohttp import web

    from loreleyd.api.server import quieten_broken_requests
    from loreleyd.cli.ui.gateway import Gateway
    from loreleyd.cli.ui.measuring import Measuring
    from loreleyd.cli.ui.relay import Relay
    from loreleyd.daemon.logs import configure_logs
    from loreleyd.system.background import running

    configure_logs(logging.WARNING)
    quieten_broken_requests()
    origin, link = f"http://{LOOPBACK}:{listener.getsockname()[1]}", Relay(settings)
    with anyio.open_signal_receiver(signal.SIGINT, signal.SIGTERM, signal.SIGHUP) as signals:
        async with running(link.run), anyio.create_task_group() as tasks:
            gateway = Gateway(
                settings,
                link,
                Measuring(settings, tasks),
                lambda path: print(f"For another browser: {origin}{path}"),
            )
            runner = web.AppRunner(gateway.app(), access_log=None, shutdown_timeout=0.1)
            await runner.setup()
            await web.SockSite(runner, listener).start()
            print(f"The dashboard is at {origin}{gateway.entrance}")
            print("The link works once. Ctrl-C closes the dashboard, and not the campaign.")
            if browser:
                _open(origin + gateway.entrance)
            await anext(signals)
            await runner.cleanup()
            tasks.cancel_scope.cancel()


def _open(url: str) -> None:
    """Only on a desktop: elsewhere a text browser would take the terminal, and use the link up."""
    import webbrowser

    if any(os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
