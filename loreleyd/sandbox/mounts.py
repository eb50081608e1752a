"""Files from elsewhere that a confined command sees, read-only, inside a checkout."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path


class Mounts:
    """Checkouts say here what they hold only a placeholder for, and sandboxes fill it in."""

    def __init__(self) -> None:
        self._by_checkout: dict[str, Mapping[str, Path]] = {}

    def set(self, checkout: Path, sources: Mapping[str, Path]) -> None:
        """`sources` is keyed by paths from the top of the checkout."""
        if sources:
            self._by_checkout[os.path.realpath(checkout)] = sources
        elif self._by_checkout:
            self._by_checkout.pop(os.path.realpath(checkout), None)

    def options(self, shown: Iterable[Path]) -> Iterator[str]:
        """Bubblewrap's, for whichever of `shown` are checkouts."""
        for top in set(map(os.path.realpath, shown)) & self._by_checkout.keys():
            for path, source in self._by_checkout[top].items():
                place = f"{top}/{path}"
                # An earlier step may have moved the placeholder, or put a link on the way to it.
                if os.path.realpath(place) == place and os.path.exists(place):
                    yield from ("--ro-bind", str(source), place)
