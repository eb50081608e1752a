"""Shares the user's login, and nothing else, with a CLI's throw-away state."""

import contextlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from loreleyd.agents.reading import read_file

LOGIN_LIMIT = 1024 * 1024

_TOKEN = re.compile(r'"([^"\s]{24,})"')


class Logins:
    """A renewed token must reach the user's file: renewing it makes the old one worthless."""

    def __init__(self, state: Path, files: Mapping[str, Path]) -> None:
        self.places = {
            state / place: file.resolve() for place, file in files.items() if os.path.isfile(file)
        }
        self._linked: list[Path] = []

    def lend(self, confined: bool) -> None:
        """The sandbox mounts each file in its place. Without one, the place gets a link."""
        for place, file in self.places.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            if not confined:
                place.symlink_to(file)
                self._linked.append(place)

    def keep_renewed(self) -> None:
        """A program that saves by renaming has replaced the link with a file."""
        for place in self._linked:
            if renewed := read_file(place, LOGIN_LIMIT):
                with contextlib.suppress(OSError):  # a login that is mounted read-only
                    self.places[place].write_bytes(renewed)


def tokens_in(files: Iterable[Path]) -> list[str]:
    contents = (read_file(file.resolve(), LOGIN_LIMIT) for file in files)
    return [token for text in contents for token in _TOKEN.findall(text.decode(errors="replace"))]
