"""The live display: what happened scrolls by, above a panel of what is happening."""

import contextlib
import logging
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.live import Live
from rich.text import Text

from loreleyd import views
from loreleyd.cli.terminal import status as words
from loreleyd.cli.terminal.events import event_line
from loreleyd.cli.terminal.text import console, plain, state
from loreleyd.cli.terminal.waits import wait_line
from loreleyd.daemon.logs import configure_logs
from loreleyd.text.words import one_line
from loreleyd.views.wording import cost

_MOST_WORKERS = 12


class Screen(Live):
    seen = 0

    def __init__(self, routine: bool) -> None:
        self._routine = routine
        self._status: views.Status | None = None
        self._notice: str | None = None
        super().__init__(console=console(), transient=True, refresh_per_second=4)

    def event(self, event: views.Event) -> None:
        self.seen = event.id
        if line := event_line(event, routine=self._routine):
            self.say(line)

    def status(self, status: views.Status) -> None:
        self._status = status

    def draining(self, cause: str, seconds: float) -> None:
        self._notice = f"Stopping: running jobs get {seconds:g} s. Ctrl-C again cancels them now."

    def say(self, line: Text) -> None:
        with contextlib.suppress(OSError):  # a terminal that was closed must not end a campaign
            self.console.print(line, soft_wrap=True)

    def refresh(self) -> None:
        with contextlib.suppress(OSError):
            super().refresh()

    def get_renderable(self) -> RenderableType:
        lines = list(_panel(self._status)) if self._status else [Text("Starting...", "dim")]
        if wait := wait_line():
            lines.append(Text(wait, "dim", no_wrap=True, overflow="ellipsis"))
        if self._notice:
            lines.append(Text(self._notice, "yellow"))
        return Group(*lines)


@contextlib.contextmanager
def live_display(*, routine: bool = False) -> Iterator[Screen]:
    """With `routine`, each step of each job gets a line too."""
    screen = Screen(routine)
    configure_logs(logging.WARNING, lambda line: screen.say(plain(line, "yellow")))
    screen.start(refresh=True)
    try:
        yield screen
    finally:
        with contextlib.suppress(OSError):
            screen.stop()
        configure_logs(logging.WARNING)


def _panel(status: views.Status) -> Iterator[Text]:
    reason = f": {one_line(status.stop_reason)}" if status.stop_reason else ""
    yield Text()
    yield Text.assemble(plain(status.name, "bold"), "  ", state(status.state), reason)
    workers = sorted(status.workers, key=lambda each: each.job_id is None)[:_MOST_WORKERS]
    more = len(status.workers) - len(workers)
    shown = [each for each in status.workers if each in workers]
    rows: list[words.Row] = [
        ("Gain", words.gain(status))
        if words.gain(status)
        else ("Baseline", words.baseline(status)),
        ("Verified", words.verification(status)),
        ("Jobs", words.jobs(status)),
        ("Cost", cost(status)),
        *(("Worker", words.worker(each, len(status.hosts) > 1)) for each in shown),
        ("", f"and {more} more" if more else None),
        *(("Outage", outage.message) for outage in status.outages),
    ]
    for row in words.aligned(rows):
        line = Text(row, no_wrap=True, overflow="ellipsis")
        line.stylize("dim", 0, 10)
        yield line
