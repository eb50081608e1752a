"""The archive as a heat map: a square grid for each island, shaded on one scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from loreleyd import views

SHADES = 5


class Cell(NamedTuple):
    entries: list[views.ArchiveEntry]  # the best first; several when objectives conflict
    number: int | None  # None until a grid is fitted
    shade: int  # from 1, for the worst in the archive


class Island(NamedTuple):
    number: int
    rows: list[list[Cell]]
    filled: int


def ranked(status: views.Status, entries: Sequence[views.ArchiveEntry]) -> list[views.ArchiveEntry]:
    return sorted(entries, key=lambda entry: (entry.best, _score(status, entry)), reverse=True)


def islands(
    status: views.Status, entries: Sequence[views.ArchiveEntry], side: int | None
) -> list[Island]:
    """Without a `side` no grid is fitted yet, and each entry has a cell to itself."""
    places: dict[int, dict[int, list[views.ArchiveEntry]]] = {}
    for entry in ranked(status, entries):
        places.setdefault(entry.island, {}).setdefault(entry.cell, []).append(entry)
    is_fitted = side is not None
    if side is None:
        places = {island: dict(enumerate(cells.values())) for island, cells in places.items()}
        side = max(2, math.ceil(math.sqrt(max(map(len, places.values()), default=0))))
    scores = [_score(status, entry) / 2 for entry in entries]  # halved, so the span stays finite
    worst, best = min(scores, default=0), max(scores, default=0)

    def cell(cells: dict[int, list[views.ArchiveEntry]], place: int) -> Cell:
        if not (held := cells.get(place)):
            return Cell([], place if is_fitted else None, 0)
        share = (_score(status, held[0]) / 2 - worst) / (best - worst) if best > worst else 1
        return Cell(held, held[0].cell, 1 + round(share * (SHADES - 1)))

    # The first descriptor runs to the right, and the second upwards.
    return [
        Island(
            number,
            [[cell(cells, x * side + y) for x in range(side)] for y in range(side)][::-1],
            len(cells),
        )
        for number, cells in sorted(places.items())
    ]


def _score(status: views.Status, entry: views.ArchiveEntry) -> float:
    primary = status.primary
    return primary.sign * entry.estimates.get(primary.name, 0) if primary else 0
