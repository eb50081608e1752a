"""Takes the padding out of a change that pays: files and hunks that add nothing to its gain."""

import anyio

from loreleyd.campaign.proposing.trials import Steps, Trials
from loreleyd.git.edits import Edits
from loreleyd.rules.pieces import Place, pieces_of

MOST_PIECES_TRIED = 8
MOST_ROUNDS = 20


async def trimmed(trials: Trials, kept: Steps, step: str, edits: Edits, max_seconds: float) -> str:
    """The step to use in its place, which may be the same."""
    await edits.read()
    pieces = await anyio.to_thread.run_sync(pieces_of, list(edits.files.values()))
    deadline = anyio.current_time() + max_seconds

    def using(variant: str) -> Steps:
        return [variant if each == step else each for each in kept]

    removed: frozenset[Place] = frozenset()
    current, left = step, len(pieces)
    for piece in pieces[::-1][:MOST_PIECES_TRIED]:
        if left == 1 or anyio.current_time() > deadline:
            break
        variant = await edits.without(removed | piece.places)
        if await trials.failure(using(variant)):
            continue
        if not (await trials.worth(using(current), using(variant), MOST_ROUNDS)).pays:
            current, removed, left = variant, removed | piece.places, left - 1
    # Under noise a piece can look idle by luck, and several small ones can add up.
    if current != step and (await trials.worth(kept, using(current), 2 * MOST_ROUNDS)).pays:
        return step
    return current
