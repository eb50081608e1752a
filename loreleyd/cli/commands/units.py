"""`units`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from loreleyd.domain.errors import UsageError
from loreleyd.system.bundled import bundled

_PROGRAM = "/usr/local/bin/loreleyd"


def units(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="As in /etc/systemd/system.")],
) -> None:
    """Write the systemd units, set to start this installation."""
    # systemd reads % as a specifier, and backslashes and quotes as C does.
    python = sys.executable.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for unit in sorted(bundled("systemd").glob("loreleyd@.*")):
            text = unit.read_text(encoding="utf-8").replace(_PROGRAM, f'"{python}" -I -m loreleyd')
            (folder / unit.name).write_text(text, encoding="utf-8")
            print(folder / unit.name)
    except OSError as error:
        raise UsageError(f"Cannot write the units in {folder}: {error.strerror}") from None
    for place in {sys.prefix, sys.base_prefix}:
        if Path(place).resolve().parts[1:2] in (("home",), ("root",), ("tmp",)):
            print(
                f"warning: the service cannot see {place}. Install loreleyd and its Python "
                "outside home folders and /tmp, as in /opt/loreleyd.",
                file=sys.stderr,
            )
