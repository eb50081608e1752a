"""`candidates ...` and `archive ...`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile, Island, Last, State
from loreleyd.cli.commands.output import print_list
from loreleyd.cli.connection import ask

if TYPE_CHECKING:
    from loreleyd import views

app = typer.Typer(help="Inspect and withdraw commits that passed.", no_args_is_help=True)
archive = typer.Typer(help="See the commits that jobs start from.", no_args_is_help=True)

Commit = Annotated[str, typer.Argument(metavar="HASH", help="A unique prefix will do, or `best`.")]
Descendants = Annotated[
    bool, typer.Option("--descendants/--no-descendants", help="With all that is built on it.")
]


@app.command("list")
def list_candidates(
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
    state: State = None,
    island: Island = None,
    last: Last = None,
) -> None:
    """List them, oldest first."""
    from loreleyd.cli.terminal.candidates import candidates_table

    candidates = ask(
        file,
        lambda client: client.candidates(state=state, island=island, last=last),
        unstarted=lambda _: [],
    )
    print_list(candidates, as_json, candidates_table, "No candidates.")


@app.command()
def show(commit: Commit, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Show one's metrics, origin and standing."""
    from loreleyd.cli.terminal import text
    from loreleyd.cli.terminal.candidates import candidate_story
    from loreleyd.text import words

    detail = ask(file, lambda client: client.candidate(commit))
    if as_json:
        words.print_json(detail)
    else:
        text.show(candidate_story(detail))


@app.command()
def diff(
    commit: Commit,
    file: ConfigFile = DEFAULT_FILE,
    against: Annotated[
        str, typer.Option(metavar="REV", help="`root`, `parent` or another candidate.")
    ] = "root",
    as_json: AsJson = False,
) -> None:
    """Print one's change as a patch."""
    from loreleyd.cli.terminal import text
    from loreleyd.text import words

    patch = ask(file, lambda client: client.diff(commit, against=against))
    if as_json:
        words.print_json({"diff": patch.decode(errors="replace")})
    elif sys.stdout.isatty():
        text.show([text.block(patch.decode(errors="replace"), diff=True, indent=0)])
    else:
        sys.stdout.buffer.write(patch)  # byte for byte, for `git apply`
        sys.stdout.buffer.flush()


@app.command()
def quarantine(
    commit: Commit,
    file: ConfigFile = DEFAULT_FILE,
    descendants: Descendants = True,
    as_json: AsJson = False,
) -> None:
    """Take one out of the archive and out of `best`."""
    _act(commit, "quarantine", file, descendants, as_json)


@app.command()
def restore(commit: Commit, file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Undo a quarantine, for all that it took out."""
    _act(commit, "restore", file, True, as_json)


@app.command()
def discard(
    commit: Commit,
    file: ConfigFile = DEFAULT_FILE,
    descendants: Descendants = True,
    as_json: AsJson = False,
) -> None:
    """Take one out, and mark it as of no further use."""
    _act(commit, "discard", file, descendants, as_json)


@archive.command("list")
def list_archive(
    file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False, island: Island = None
) -> None:
    """List the archive's members."""
    from loreleyd.cli.terminal.candidates import archive_table

    entries = ask(file, lambda client: client.archive(island=island), unstarted=lambda _: [])
    print_list(entries, as_json, archive_table, "The archive is empty.")


def _act(commit: str, action: "views.Action", file: Path, descendants: bool, as_json: bool) -> None:
    from loreleyd.cli.terminal import text
    from loreleyd.cli.terminal.candidates import change_lines
    from loreleyd.text import words

    change = ask(
        file, lambda client: client.act_on_candidate(commit, action, descendants=descendants)
    )
    if as_json:
        words.print_json(change)
    else:
        text.show(change_lines(change))
