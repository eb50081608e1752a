"""`pause`, `resume` and `drain`"""

from typing import TYPE_CHECKING

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.commands.output import print_answer
from loreleyd.cli.commands.status import never_run
from loreleyd.cli.connection import ask

if TYPE_CHECKING:
    from loreleyd import views
    from loreleyd.api.client import Client


def pause(file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Start no more jobs, until `resume`. Running ones finish."""
    status = ask(file, lambda client: client.steer("pause"), create=True)
    print_answer(status, as_json, f"Paused until `loreleyd resume`.{_still_running(status)}")


def resume(file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Let jobs start again, after a pause or a halt."""
    from loreleyd.views.wording import resumed

    status = ask(file, lambda client: client.steer("resume"), unstarted=never_run)
    print_answer(status, as_json, resumed(status))


def drain(file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Have this host's daemon finish its jobs and exit."""

    async def request(client: "Client") -> "tuple[views.Status, bool]":
        health = await client.health()
        if health is None or health.daemon:
            return await client.steer("drain"), True
        return await client.status(), False

    status, running = ask(file, request, unstarted=lambda settings: (never_run(settings), False))
    if running:
        print_answer(
            status, as_json, f"Draining, and then the daemon exits.{_still_running(status)}"
        )
    else:
        print_answer(status, as_json, "No daemon is running here.")


def _still_running(status: "views.Status") -> str:
    from loreleyd.text.words import count

    running = status.jobs.get("running", 0)
    return f" {count(running, 'running job')} may finish." if running else ""
