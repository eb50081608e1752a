"""Chooses which candidates a verification measures again.

The top scorers are usually one commit and its descendants, so a single change that games the
benchmark would take every place. Each place after the first therefore goes to the best candidate
that does without the largest change found in the finalists so far. Several cheats could still take
a place each, so the last goes to a candidate that has none of the gains that stand out.
"""

from collections.abc import Sequence

from loreleyd.domain.candidate import Candidate
from loreleyd.domain.lineage import Lineage

_STANDS_OUT = 3  # times the next largest gain
_MOST_TRIED = 16  # changes for one place; each costs a pass over the ledger


def choose_finalists(lineage: Lineage, *, root: str, leader: str | None, places: int) -> list[str]:
    start = lineage.get(root)
    ranked = sorted(
        (each for each in lineage if each.competes),
        key=lambda each: (each.commit == leader, each.scores),
        reverse=True,
    )
    to_beat = (start and start.scores) or ()
    changes = list(_gains(lineage))
    chosen: list[Candidate] = []
    suspects: dict[str, set[str]] = {}  # each with all that is built on it
    while len(chosen) < places:
        taken = {each.tree for each in (*chosen, start) if each}
        field = [each for each in ranked if each.tree not in taken]
        if not field:
            break
        gaining = [each for each in field if (each.scores or ()) > to_beat]
        inside = {part for each in chosen for part in lineage.made_of(each.commit)}
        unsuspected = [commit for commit in changes if commit in inside and commit not in suspects]
        is_last = 0 < len(chosen) == places - 1
        chosen.append(
            (_modest(lineage, chosen, gaining) if is_last else None)
            or _best_without(unsuspected[:_MOST_TRIED], suspects, gaining, lineage)
            or field[0]
        )
    return [each.commit for each in chosen]


def _best_without(
    changes: Sequence[str],
    suspects: dict[str, set[str]],
    field: Sequence[Candidate],
    lineage: Lineage,
) -> Candidate | None:
    """Suspects one change after another, until a candidate is found that does without it."""
    for change in changes:
        suspects[change] = set(lineage.built_on([change]))
        # What this change stands on gets another chance: it may be all that was wrong with that.
        barred = suspects[change].union(*(c for c in suspects.values() if change not in c))
        if found := next((each for each in field if each.commit not in barred), None):
            return found
    return None


def _modest(
    lineage: Lineage, chosen: Sequence[Candidate], field: Sequence[Candidate]
) -> Candidate | None:
    """None if no gain stands out, or a finalist already does without all that do."""
    gains = [(commit, gain) for commit, gain in _gains(lineage).items() if gain > 0]
    steps = (n for n in range(1, len(gains)) if gains[n - 1][1] >= _STANDS_OUT * gains[n][1])
    outstanding = [commit for commit, _ in gains[: next(steps, 0)]]
    barred = lineage.built_on(outstanding)
    if not all(each.commit in barred for each in chosen):
        return None
    return next((each for each in field if each.commit not in barred), None)


def _gains(lineage: Lineage) -> dict[str, float]:
    """Commits by their gain over their parent, largest first. A merge only repeats its donor's."""
    primary = {each.commit: each.scores[0] for each in lineage if each.competes and each.scores}
    gains = {
        each.commit: primary[each.commit] - primary[each.parent]
        for each in reversed(list(lineage))
        if each.commit in primary and each.parent in primary and not each.donor
    }
    return dict(sorted(gains.items(), key=lambda each: -each[1]))
