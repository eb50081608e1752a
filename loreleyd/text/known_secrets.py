"""The values that the daemon knows to be secret. Renewed login tokens join them as it runs."""

import os
from collections.abc import Iterable

_SHORTEST_RANDOM = 8
_SHORTEST_WORD = 12  # "postgres" and "changeme" are passwords too, but code is full of them


class KnownSecrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self.values: list[str] = []
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        # A new list each time, since a thread may be reading the old one.
        self.values = list(dict.fromkeys([*self.values, *filter(could_be_secret, values)]))


def could_be_secret(value: str) -> bool:
    """False for what a harmless text may well hold: a short word, a number, a file's path."""
    value = value.strip()
    mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    if len(value) < (_SHORTEST_RANDOM if mixed else _SHORTEST_WORD):
        return False
    return not (os.path.isabs(value) and os.path.exists(value))
