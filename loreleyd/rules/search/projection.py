"""From descriptors to cells: two principal components, cut into a square grid."""

import math
from collections.abc import Sequence

import numpy as np

from loreleyd.rules.search.descriptors import inverse_spread, stack
from loreleyd.rules.search.model import Projection, Vector

REACH = 2.0  # the grid spans this many standard deviations each way; outliers go to its edge
JOBS_PER_CELL = 6


def grid_side(max_jobs: int, islands: int) -> int:
    """A grid small enough that its cells are contested within the budget."""
    return min(8, max(2, round(math.sqrt(max_jobs / islands / JOBS_PER_CELL))))


def fit(vectors: Sequence[Vector], *, side: int, offered: int, mixed_units: bool) -> Projection:
    rows = stack(vectors)
    weights = inverse_spread(rows) if mixed_units else np.ones(rows.shape[1])
    shifted = rows - rows[0]
    centred = (shifted - shifted.mean(axis=0)) * weights
    # One or two descriptors are the axes that the user asked for, so they are not rotated.
    directions = np.eye(rows.shape[1]) if rows.shape[1] <= 2 else _principal_directions(centred)
    spreads = (centred @ directions.T).std(axis=0)
    axes = [
        tuple((direction * weights / spread).tolist())
        for direction, spread in zip(directions, spreads, strict=True)
        if spread > 1e-9 * spreads.max()
    ]
    return Projection(tuple(rows.mean(axis=0).tolist()), tuple(axes), side, offered)


def _principal_directions(centred: Vector) -> Vector:
    directions: Vector = np.linalg.eigh(centred.T @ centred).eigenvectors.T[:-3:-1]
    # A component's sign is arbitrary. Fixing it keeps the grid from flipping between fits.
    largest = directions[np.arange(2), np.abs(directions).argmax(axis=1)]
    directions *= np.sign(largest)[:, None]
    return directions


def locate(projection: Projection, vectors: Sequence[Vector]) -> list[int]:
    """Each vector's cell. With a single axis, all the cells lie along it."""
    if not projection.axes:
        return [0] * len(vectors)
    rows = stack(vectors, len(projection.centre)) - np.array(projection.centre)
    fractions = (rows @ np.array(projection.axes).T + REACH) / (2 * REACH)
    bins = projection.side if len(projection.axes) == 2 else projection.side**2
    indices = np.clip(fractions * bins, 0, bins - 1).astype(int)
    cells = np.ravel_multi_index(tuple(indices.T), (bins,) * len(projection.axes))
    return [int(cell) for cell in cells]
