"""The daemon as a process: its signals, its dealings with systemd, and what it shows meanwhile."""

import contextlib
import math
import signal
import socket
import sys
from collections.abc import AsyncIterator, Sequence

import anyio
import structlog

from loreleyd import views
from loreleyd.api.client import Client, connect
from loreleyd.cli.progress import Display, Logged, follow
from loreleyd.cli.serving import start_daemon
from loreleyd.cli.terminal.status import headline
from loreleyd.daemon.lifecycle import Daemon
from loreleyd.daemon.logs import configure_logs
from loreleyd.daemon.notices import Notices
from loreleyd.daemon.systemd import Notifier
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.root import Settings
from loreleyd.system.waits import long_wait

log = structlog.get_logger()

_SLACK_SECONDS = 90  # asked of systemd beyond what is foreseen
_PULSE_SECONDS = 10.0
_LAST_LOOK_SECONDS = 2


class Foreground:
    """With `stay` it is `serve`, and ends only when told to."""

    def __init__(self, settings: Settings, notifier: Notifier, *, stay: bool) -> None:
        self._settings = settings
        self._notifier = notifier
        self._stay = stay
        self._daemon: Daemon | None = None
        self._ready = False
        self._signalled = False
        self.hung_up = False
        self.finished = False
        self.trouble: str | None = None  # why the campaign could not go on
        self.status: views.Status | None = None  # at the end

    async def run(self, rescore: bool, inherited: Sequence[socket.socket]) -> None:
        # Under nohup, SIGHUP is ignored and stays so.
        stops = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
        stops = [number for number in stops if signal.getsignal(number) != signal.SIG_IGN]
        self._starting, self._working = anyio.CancelScope(), anyio.CancelScope()
        configure_logs()
        try:
            with self._display() as self._shown, anyio.open_signal_receiver(*stops) as signals:
                async with anyio.create_task_group() as background:
                    background.start_soon(self._obey, signals)
                    if isinstance(self._shown, Logged):
                        background.start_soon(self._log_slow_start)
                    with self._starting:
                        async with start_daemon(
                            self._settings, rescore=rescore, inherited=inherited, patient=self._stay
                        ) as daemon:
                            await self._attend(daemon)
                    background.cancel_scope.cancel()
        finally:
            for number in stops:  # all that is left is to say how it went
                signal.signal(number, signal.SIG_IGN)

    def _display(self) -> contextlib.AbstractContextManager[Display]:
        if sys.stdout.isatty() and sys.stderr.isatty():
            from loreleyd.cli.terminal.live import live_display

            return live_display()
        return contextlib.nullcontext(Logged())

    async def _attend(self, daemon: Daemon) -> None:
        if not self._stay:
            await daemon.resume_spending()
        seen = await daemon.last_event()
        self._daemon, notices = daemon, Notices(daemon.campaign, seen)
        async with connect(daemon.socket) as client:
            with contextlib.suppress(CampaignError):
                await client.status()  # so that there is one to show while the database is away
            log.info("started", campaign=self._settings.campaign.name, socket=daemon.socket)
            with self._working:
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(self._pulse, daemon)
                    tasks.start_soon(self._report, client, seen)
                    tasks.start_soon(self._announce_ready, daemon)
                    tasks.start_soon(self._await_drain, daemon)
                    tasks.start_soon(notices.keep_sending)
                    if not self._stay:
                        tasks.start_soon(self._await_finish, daemon)
                    elif branch := self._settings.campaign.follow:
                        tasks.start_soon(daemon.desk.follow, branch)
            self._notifier.send(STOPPING=1, STATUS="Stopping")
            self._notifier.allow(_SLACK_SECONDS)
            with anyio.move_on_after(_LAST_LOOK_SECONDS), contextlib.suppress(CampaignError):
                self.status = await client.status()
                async for event in client.events(after=self._shown.seen or seen, follow=False):
                    self._shown.event(event)
            with anyio.move_on_after(self._settings.notify.timeout_seconds):
                await notices.send_due()

    async def _log_slow_start(self) -> None:
        """From then on, the campaign's events tell how it goes."""
        last = None
        while not self._ready:
            if (wait := long_wait()) and wait is not last:
                log.info("waiting", doing=str(last := wait))
            await anyio.sleep(1)

    async def _announce_ready(self, daemon: Daemon) -> None:
        await daemon.ready()
        if not daemon.draining:
            self._notifier.send(READY=1, WATCHDOG=1)
            self._ready = True
            log.info("ready")

    async def _await_finish(self, daemon: Daemon) -> None:
        self.trouble = await daemon.finished()
        self.finished = not daemon.draining
        self._working.cancel()

    async def _await_drain(self, daemon: Daemon) -> None:
        await daemon.drain_requested()
        self._notifier.send(STOPPING=1, STATUS="Draining: running jobs may finish")
        await daemon.drained()
        self._working.cancel()

    async def _report(self, client: Client, seen: int) -> None:
        """Showing progress is no reason to stop it, so this outlasts a database that is away."""

        def show(status: views.Status) -> None:
            self._notifier.send(STATUS=headline(status))
            self._shown.status(status)

        wanted = self._notifier.listening or not isinstance(self._shown, Logged)
        while True:
            with contextlib.suppress(CampaignError):
                after = self._shown.seen or seen
                await follow(client, after, self._shown.event, show if wanted else None)
            await anyio.sleep(1)

    async def _pulse(self, daemon: Daemon) -> None:
        """Only a daemon that answers feeds the watchdog, or gets longer to start or to drain."""
        period = min(_PULSE_SECONDS, (self._notifier.watchdog_seconds or math.inf) / 3)
        while self._notifier.listening:
            await anyio.sleep(period)
            with contextlib.suppress(CampaignError, TimeoutError):
                with anyio.fail_after(self._notifier.watchdog_seconds):
                    await daemon.ping()
                if self._notifier.watchdog_seconds:
                    self._notifier.send(WATCHDOG=1)
                if daemon.draining or not self._ready:
                    self._notifier.allow(_SLACK_SECONDS)

    async def _obey(self, signals: AsyncIterator[signal.Signals]) -> None:
        async for received in signals:
            self.hung_up |= received == signal.SIGHUP and not sys.stdout.isatty()
            if self._daemon is None:
                self._starting.cancel()
            elif not self._signalled:
                self._signalled = True
                seconds = self._settings.campaign.drain_seconds
                self._shown.draining(received.name, seconds)
                self._notifier.allow(seconds + _SLACK_SECONDS)
                self._working.deadline = anyio.current_time() + seconds
                self._daemon.drain()
            elif received != signal.SIGHUP:  # a closing terminal sends more than one
                self._working.cancel()
