"""Finds the files outside a checkout that commands name by their absolute paths."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from loreleyd.evaluation.programs import paths_run_by

_ABSOLUTE_PATH = re.compile(r"""(?<![\w./~$}-])/[^\s'"`;:,|&<>()]+""")
_QUOTED_PATH = re.compile(r"""(?<=')/[^']+(?=')|(?<=")/[^"]+(?=")""")
_OF_THE_SYSTEM = re.compile(r"/(usr|lib\w*|nix|dev|proc|sys)/.*", re.DOTALL)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}|(?<![\w/])~(?=/)")
_BEFORE_AN_OUTPUT = (
    r"(?:>|\btee(?: -a)?|(?<!\S)-o|(?:\b|_)(?i:out|output|log|export)(?:[-_][\w-]+)?)[\s='\"]*"
)


def files_in(words: Sequence[str]) -> Iterator[Path]:
    """Also inside a shell command. The system's files and installed programs are left out."""
    return (path for path in _existing_files(words) if not _is_in_bin(path))


def inputs_of(argv: Sequence[str], env: Mapping[str, str], writable: Sequence[Path]) -> set[Path]:
    """The scripts and data that a command is given. A file that it may write to is neither."""
    variables = {"HOME": os.path.expanduser("~"), **env}
    words = [
        _VARIABLE.sub(lambda use: variables.get(use[1] or use[2] or "HOME", use[0]), word)
        for word in argv
    ]
    line = " ".join([*words, *(f"{name}={value}" for name, value in env.items())])
    programs = set(map(Path, paths_run_by(words)))

    def is_input(path: Path) -> bool:
        if _is_in_bin(path):  # an interpreter or a compiler differs from host to host
            return _is_own_script(path)
        return path in programs or not (
            any(path.resolve().is_relative_to(place.resolve()) for place in writable)
            or re.search(_BEFORE_AN_OUTPUT + re.escape(str(path)), line)
        )

    return set(filter(is_input, _existing_files([*words, *env.values()])))


def _existing_files(words: Sequence[str]) -> Iterator[Path]:
    for word in words:
        for path in (word, *_ABSOLUTE_PATH.findall(word), *_QUOTED_PATH.findall(word)):
            if path[:1] == "/" and os.path.isfile(path) and not _OF_THE_SYSTEM.fullmatch(path):
                yield Path(path)


def _is_in_bin(path: Path) -> bool:
    return path.parent.name in ("bin", "sbin")


def _is_own_script(path: Path) -> bool:
    """As in ~/bin, and unlike the launchers that come with an interpreter."""
    if any((path.parent / interpreter).exists() for interpreter in ("sh", "python3", "node")):
        return False
    try:
        with path.open("rb") as file:
            return b"\0" not in file.read(1024)
    except OSError:
        return False
