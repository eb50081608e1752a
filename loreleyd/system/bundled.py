"""Finds the `config` and `systemd` folders, in a checkout and in an installed wheel alike."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parents[1]


def bundled(folder: Literal["config", "systemd"]) -> Path:
    in_checkout = (_PACKAGE.parent / "pyproject.toml").exists()
    return _PACKAGE.parent / folder if in_checkout else _PACKAGE / "_bundled" / folder
