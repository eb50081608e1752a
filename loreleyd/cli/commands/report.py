"""`report`"""

from pathlib import Path
from typing import Annotated

import typer

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.commands.output import print_answer
from loreleyd.cli.connection import ask
from loreleyd.domain.errors import UsageError

FORMS = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md"}


def report(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="Ends in .html or .md.")
    ],
    file: ConfigFile = DEFAULT_FILE,
    as_json: AsJson = False,
) -> None:
    """Write a report to hand on, as HTML or Markdown."""
    write_report(file, output)
    print_answer({"file": str(output.absolute())}, as_json, f"Wrote {output}")


def write_report(file: Path, output: Path) -> None:
    form = FORMS.get(output.suffix.lower())
    if form is None:
        raise UsageError(f"{output}: the report's name should end in .html or .md")
    content = ask(file, lambda client: client.report(form))
    try:
        output.write_bytes(content)
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
