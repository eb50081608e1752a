"""`failed-candidates ...`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loreleyd.cli.commands.options import (
    DEFAULT_FILE,
    AsJson,
    ConfigFile,
    Island,
    JobId,
    Last,
    State,
)
from loreleyd.cli.commands.output import print_answer, print_list
from loreleyd.cli.connection import ask

if TYPE_CHECKING:
    from loreleyd import views

app = typer.Typer(help="Audit failed jobs' last attempts.", no_args_is_help=True)


@app.command("list")
def list_failed(
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="Only this failure, as in test.")
    ] = None,
    island: Island = None,
    state: State = None,
    last: Last = None,
) -> None:
    """List them, oldest first."""
    from loreleyd.cli.terminal.jobs import failed_table

    failures = ask(
        file,
        lambda client: client.failed_candidates(kind=kind, island=island, state=state, last=last),
        unstarted=lambda _: [],
    )
    print_list(failures, as_json, failed_table, "No failed candidates.")
    if not as_json:
        print("For jobs that ended before any attempt, see: loreleyd jobs list --status failed")


@app.command()
def quarantine(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Keep one from being continued."""
    _act(job, "quarantine", file, as_json)


@app.command()
def restore(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Make one active again."""
    _act(job, "restore", file, as_json)


@app.command()
def discard(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Mark one as of no further use."""
    _act(job, "discard", file, as_json)


def _act(job: str, action: "views.Action", file: Path, as_json: bool) -> None:
    failed = ask(file, lambda client: client.act_on_failed(job, action))
    print_answer(failed, as_json, f"The last attempt of job {failed.id} is {failed.state}.")
