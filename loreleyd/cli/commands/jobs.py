"""`jobs ...`"""

import contextlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import anyio
import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile, Island, JobId, Last
from loreleyd.cli.commands.output import print_answer, print_list
from loreleyd.cli.connection import ask, daemon_client, load

if TYPE_CHECKING:
    from loreleyd import views
    from loreleyd.api.client import Client
    from loreleyd.settings.root import Settings

app = typer.Typer(help="List, inspect, submit and steer jobs.", no_args_is_help=True)


@app.command("list")
def list_jobs(
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
    status: Annotated[
        Literal["queued", "running", "succeeded", "failed", "cancelled"] | None,
        typer.Option(help="Only those with this status."),
    ] = None,
    kind: Annotated[
        Literal["seed", "evolution", "merge", "manual"] | None,
        typer.Option(help="Only those of this kind."),
    ] = None,
    island: Island = None,
    last: Last = None,
) -> None:
    """List jobs, oldest first."""
    from loreleyd.cli.terminal.jobs import jobs_table

    jobs = ask(
        file,
        lambda client: client.jobs(status=status, kind=kind, island=island, last=last),
        unstarted=lambda _: [],
    )
    print_list(jobs, as_json, jobs_table, "No jobs.")


@app.command()
def show(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Tell a job's whole story."""
    from loreleyd.cli.terminal import text
    from loreleyd.cli.terminal.jobs import story
    from loreleyd.text import words

    detail = ask(file, lambda client: client.job(job))
    if as_json:
        words.print_json(detail)
    else:
        text.show(story(detail))


@app.command()
def logs(
    job: JobId,
    file: ConfigFile = DEFAULT_FILE,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON; with -f, one entry a line.")
    ] = False,
    follow: Annotated[bool, typer.Option("-f", "--follow", help="Until the job ends.")] = False,
) -> None:
    """Print what a job's agents said."""
    from loreleyd.text.words import print_json

    transcript = _Transcript(as_json)

    async def follow_daemon(settings: "Settings") -> bool:
        async with daemon_client(settings) as client:
            if client:
                async for entry in client.logs(job, follow=True):
                    transcript.print(entry)
        return client is not None

    async def stored(client: "Client") -> "list[views.LogEntry]":
        return [entry async for entry in client.logs(job)]

    with contextlib.suppress(KeyboardInterrupt):
        if follow and anyio.run(follow_daemon, load(file)):
            return
        entries = ask(file, stored)
        if as_json and not follow:
            print_json(entries)
        else:
            for entry in entries:
                transcript.print(entry)


@app.command()
def submit(
    goal: Annotated[str, typer.Option(metavar="TEXT", help="What this job is to achieve.")],
    file: ConfigFile = DEFAULT_FILE,
    base: Annotated[
        str | None, typer.Option(metavar="REV", help="A candidate to start from. Default: best.")
    ] = None,
    criteria: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The judge's criteria, in TOML or JSON.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Queue a job of your own, ahead of sampled ones."""
    from loreleyd.settings.criteria_file import load_criteria

    given = [each.model_dump() for each in load_criteria(criteria)] if criteria else []
    job = ask(file, lambda client: client.submit(goal, base=base, criteria=given), create=True)
    print_answer(job, as_json, f"Queued job {job.id}.")


@app.command()
def cancel(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """End a queued or running job, and all its processes."""
    cancelled = ask(file, lambda client: client.act_on_job(job, "cancel"))
    print_answer(cancelled, as_json, f"Cancelled job {cancelled.id}.")


@app.command()
def retry(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Queue the same job again, from its base."""
    new = ask(file, lambda client: client.act_on_job(job, "retry"))
    print_answer(new, as_json, f"Queued job {new.id}, which retries {new.retries}.")


@app.command("continue")
def continue_job(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Queue a job that starts from a failed or cancelled job's last change."""
    new = ask(file, lambda client: client.act_on_job(job, "continue"))
    print_answer(new, as_json, f"Queued job {new.id}, which continues {new.continues}.")


@app.command()
def evaluate(job: JobId, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Queue a failed or cancelled job's last change for evaluation, with no coding agent."""
    new = ask(file, lambda client: client.act_on_job(job, "evaluate"))
    old = new.continues or new.retries
    print_answer(new, as_json, f"Queued job {new.id}, which evaluates the change of {old}.")


class _Transcript:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._heading = ""

    def print(self, entry: "views.LogEntry") -> None:
        import msgspec

        from loreleyd.text.sanitize import printable

        if self._as_json:
            print(json.dumps(msgspec.to_builtins(entry)))
            return
        heading = f"== {entry.phase}, attempt {entry.attempt} =="
        if heading != self._heading:
            print(self._heading and "\n", heading, sep="")
            self._heading = heading
        print(printable(entry.text).removesuffix("\n"))
