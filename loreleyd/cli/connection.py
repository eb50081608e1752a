"""How a command finds its campaign, and reaches the admin API whether or not a daemon runs."""

import contextlib
import logging
import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import anyio

from loreleyd.daemon import systemd
from loreleyd.daemon.service import as_owner, other_owner, service_of
from loreleyd.domain.errors import CampaignError
from loreleyd.system.waits import waiting

if TYPE_CHECKING:
    from loreleyd.api.client import Client
    from loreleyd.settings.root import Settings

T = TypeVar("T")

_CHANGEOVER_SECONDS = 150  # a daemon that is starting may first have to recover its database
_CATCH_UP_SECONDS = 10  # for pushing what an earlier command or run could not


def load(file: Path) -> "Settings":
    """The campaign's settings. A service's places stand in for those that the file leaves open."""
    from loreleyd.settings.load import load_settings

    systemd.adopt_credentials()
    state_dir = systemd.directory("STATE_DIRECTORY")
    runtime = systemd.directory("RUNTIME_DIRECTORY")
    socket = runtime and runtime / "admin.sock"
    if service := service_of(file):
        # By its real path, the file means the same to the service and to its operators.
        file, state_dir, socket = file.resolve(), state_dir or service.state_dir, service.socket
    settings = load_settings(file)
    return override(
        settings,
        campaign={"state_dir": settings.campaign.state_dir or state_dir},
        admin={"socket": socket if service else settings.admin.socket or socket},
    )


def override(settings: "Settings", **sections: dict[str, object]) -> "Settings":
    """Replaces keys with values that are already valid. None leaves a key as it is."""
    changed = {
        name: getattr(settings, name).model_copy(
            update={key: value for key, value in keys.items() if value is not None}
        )
        for name, keys in sections.items()
    }
    return settings.model_copy(update=changed)


def ask(
    file: Path,
    question: "Callable[[Client], Awaitable[T]]",
    *,
    create: bool = False,
    unstarted: "Callable[[Settings], T] | None" = None,
) -> T:
    """One whole exchange, so that no lock is held while the answer is printed.

    `unstarted` gives the answer for a campaign that has never run.
    """
    from loreleyd.cli.terminal.waits import waits_shown
    from loreleyd.daemon.state_folder import NotStarted

    settings = load(file)

    async def exchange() -> T:
        async with connect(settings, create=create) as client:
            with waiting("waiting for the answer"):
                return await question(client)

    try:
        with waits_shown():
            return anyio.run(exchange)
    except NotStarted:
        if unstarted is None:
            raise
        return unstarted(settings)


@contextlib.asynccontextmanager
async def connect(settings: "Settings", *, create: bool = False) -> "AsyncIterator[Client]":
    """The daemon if one runs, or else the same API served from here, under the folder's lock."""
    from loreleyd.daemon.state_folder import DaemonRunning

    failure = None
    async with contextlib.AsyncExitStack() as stack:
        while (client := await stack.enter_async_context(daemon_client(settings))) is None:
            with contextlib.suppress(DaemonRunning):
                client = await stack.enter_async_context(_stand_in(settings, create))
                break
        try:
            yield client
        except CampaignError as error:  # raised below, where no task group wraps it
            failure = error
    if failure:
        raise failure


@contextlib.asynccontextmanager
async def daemon_client(settings: "Settings") -> "AsyncIterator[Client | None]":
    """None if no daemon runs. One that is starting or stopping is waited for."""
    from loreleyd.api import client as api

    if not os.access(settings.state_dir, os.R_OK | os.X_OK):
        async with api.connect(settings.socket) as client:
            yield client if await _answers_an_outsider(client, settings) else None
        return
    with waiting("waiting for the daemon to start or stop"):
        socket = await _answering_socket(settings)
    async with api.connect(socket) if socket else contextlib.nullcontext() as found:
        yield found


async def _answering_socket(settings: "Settings") -> Path | None:
    from loreleyd.api import client as api
    from loreleyd.campaign.identity import refuse_another_file
    from loreleyd.daemon.state_folder import running_daemon

    deadline = anyio.current_time() + _CHANGEOVER_SECONDS
    while holder := running_daemon(settings.state_dir):
        refuse_another_file(settings)
        async with api.connect(Path(holder.socket)) as client:
            try:
                await client.health()
            except api.DaemonUnreachable as error:
                if anyio.current_time() > deadline or isinstance(error.__cause__, TimeoutError):
                    raise
            else:
                return Path(holder.socket)
        await anyio.sleep(0.1)
    return None


async def _answers_an_outsider(client: "Client", settings: "Settings") -> bool:
    """A member of `admin.group` cannot see the state folder, and has only the socket to go by."""
    from loreleyd.api.client import DaemonUnreachable

    try:
        return (await client.status()).name == settings.campaign.name
    except DaemonUnreachable as error:
        closed = _is_closed(settings.state_dir)
        if closed or _is_closed(settings.socket):
            owner = other_owner(settings.state_dir) or "its owner"
            hint = f". Without the daemon, only {owner} or root can open the campaign" * closed
            raise CampaignError(f"{error}{hint}") from None
        return False


def _is_closed(path: Path) -> bool:
    """Whether it is there, or may be, and is not ours to use."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return not os.access(path, os.W_OK)


@contextlib.asynccontextmanager
async def _stand_in(settings: "Settings", create: bool) -> "AsyncIterator[Client]":
    from loreleyd.api import client as api
    from loreleyd.api.server import serve_admin
    from loreleyd.campaign.branches import push_for_command
    from loreleyd.daemon.logs import configure_logs
    from loreleyd.daemon.opening import open_campaign
    from loreleyd.dashboard.routes import PAGES

    configure_logs(logging.WARNING)
    # A service's state is its own to create: it has the user, the keys and the database for it.
    create = create and service_of(settings.file) is None
    with as_owner(settings.state_dir), tempfile.TemporaryDirectory(dir="/tmp") as folder:
        socket = Path(folder, "admin.sock")
        async with (
            open_campaign(settings, create=create) as campaign,
            serve_admin(campaign, None, pages=PAGES, path=socket),
            api.connect(socket) as client,
        ):
            await push_for_command(campaign, _CATCH_UP_SECONDS)
            yield client
