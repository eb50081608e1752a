"""`hint`"""

from typing import Annotated

import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.commands.output import print_answer
from loreleyd.cli.connection import ask
from loreleyd.domain.errors import UsageError


def hint(
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="The advice.")] = None,
    show: Annotated[bool, typer.Option("--list", help="Print the hints.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Drop every hint.")] = False,
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    """Give the agents advice, which every later prompt carries."""
    from loreleyd.text.sanitize import printable
    from loreleyd.text.words import count, moment

    if (text is not None) + show + clear != 1:
        raise UsageError("give a hint in quotes, or else one of --list and --clear")
    if text is not None:
        advice = printable(text).strip()
        if not advice:
            raise UsageError("a hint cannot be empty")
        hints = ask(file, lambda client: client.add_hint(advice), create=True)
        print_answer(hints, as_json, f"Every later prompt carries {count(len(hints), 'hint')}.")
    elif clear:
        hints = ask(file, lambda client: client.clear_hints(), unstarted=lambda _: [])
        print_answer(hints, as_json, "Later prompts carry no hints.")
    else:
        hints = ask(file, lambda client: client.hints(), unstarted=lambda _: [])
        if as_json or not hints:
            print_answer(hints, as_json, "No hints.")
        else:
            print(*(f"{moment(each.created_at)}  {each.text}" for each in hints), sep="\n")
