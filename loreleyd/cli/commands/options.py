"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

DEFAULT_FILE = Path("loreleyd.toml")

ConfigFile = Annotated[
    Path, typer.Option("-c", "--config", metavar="FILE", help="The campaign file.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
JobId = Annotated[str, typer.Argument(metavar="JOB", help="A job's id, or a unique prefix of it.")]
Island = Annotated[int | None, typer.Option(min=0, metavar="N", help="Only those of this island.")]
Last = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the newest N.")]
State = Annotated[
    Literal["active", "quarantined", "discarded"] | None,
    typer.Option(help="Only those in this state."),
]
