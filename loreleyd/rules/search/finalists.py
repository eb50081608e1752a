"""Chooses which candidates a verification measures again.

The top scorers are usually one commit and its descendants, so a single change that games the
benchmark would take every place. Each place after the first therefore goes to the best candidate
that does without the largest change found in the finalists so far.
"""

from collections.abc import Sequence

from loreleyd.domain.candidate import Candidate
from loreleyd.domain.lineage import Lineage

_MOST_TRIED = 16  # changes for one place; each costs a pass over the ledger


def choose_finalists(lineage: Lineage, *, root: str, leader: str | None, places: int) -> list[str]:
    start = lineage.get(root)
    ranked = sorted(
        (each for each in lineage if each.competes),
        key=lambda each: (each.commit == leader, each.scores),
        reverse=True,
    )
    to_beat = (start and start.scores) or ()
    changes = _by_gain(lineage)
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
        chosen.append(
            _best_without(unsuspected[:_MOST_TRIED], suspects, gaining, lineage) or field[0]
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


def _by_gain(lineage: Lineage) -> list[str]:
    """Commits by their gain over their parent, largest first. A merge only repeats its donor's."""
    primary = {each.commit: each.scores[0] for each in lineage if each.competes and each.scores}
    gains = {
        each.commit: primary[each.commit] - primary[each.parent]
        for each in reversed(list(lineage))
        if each.commit in primary and each.parent in primary and not each.donor
    }
    return sorted(gains, key=lambda commit: -gains[commit])
