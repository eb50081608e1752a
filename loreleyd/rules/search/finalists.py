"""Chooses which candidates a verification measures again.

The top scorers are usually one commit and its descendants, so a single change that games the
benchmark would take every place. Each place after the first therefore goes to the best candidate
that does without the largest step found in the finalists so far.
"""

from collections.abc import Sequence

from loreleyd.domain.value import Value

_MOST_TRIED = 16  # steps for one place; each costs a pass over the ledger


class Contender(Value):
    commit: str
    tree: str
    parent: str | None
    donor: str | None
    scores: tuple[float, ...] | None  # higher is better; None if it may not be chosen


def choose_finalists(
    ledger: Sequence[Contender], *, root: str, leader: str | None, places: int
) -> list[str]:
    """`ledger` is oldest first, and holds the root if that passed."""
    by_commit = {each.commit: each for each in ledger}
    start = by_commit.get(root)
    ranked = sorted(
        (each for each in ledger if each.scores is not None),
        key=lambda each: (each.commit == leader, each.scores),
        reverse=True,
    )
    to_beat = (start and start.scores) or ()
    steps = _steps(ledger)
    chosen: list[Contender] = []
    suspects: dict[str, set[str]] = {}  # each with all that is built on it
    while len(chosen) < places:
        taken = {each.tree for each in (*chosen, start) if each}
        field = [each for each in ranked if each.tree not in taken]
        if not field:
            break
        gaining = [each for each in field if (each.scores or ()) > to_beat]
        inside = _ingredients(chosen, ledger)
        unsuspected = [commit for commit in steps if commit in inside and commit not in suspects]
        chosen.append(
            _best_without(unsuspected[:_MOST_TRIED], suspects, gaining, ledger) or field[0]
        )
    return [each.commit for each in chosen]


def _best_without(
    steps: Sequence[str],
    suspects: dict[str, set[str]],
    field: Sequence[Contender],
    ledger: Sequence[Contender],
) -> Contender | None:
    """Suspects one step after another, until a candidate is found that does without it."""
    for step in steps:
        suspects[step] = _built_on(step, ledger)
        # What this step stands on gets another chance: the step may be all that was wrong with it.
        barred = set(suspects[step]).union(*(c for c in suspects.values() if step not in c))
        if found := next((each for each in field if each.commit not in barred), None):
            return found
    return None


def _steps(ledger: Sequence[Contender]) -> list[str]:
    """Commits by their gain over their parent, largest first. A merge only repeats its donor's."""
    primary = {each.commit: each.scores[0] for each in ledger if each.scores}
    gains = {
        each.commit: primary[each.commit] - primary[each.parent]
        for each in reversed(ledger)
        if each.commit in primary and each.parent in primary and not each.donor
    }
    return sorted(gains, key=lambda commit: -gains[commit])


def _ingredients(chosen: Sequence[Contender], ledger: Sequence[Contender]) -> set[str | None]:
    found: set[str | None] = {each.commit for each in chosen}
    for each in reversed(ledger):
        if each.commit in found:
            found |= {each.parent, each.donor}
    return found


def _built_on(commit: str, ledger: Sequence[Contender]) -> set[str]:
    found = {commit}
    for each in ledger:
        if each.parent in found or each.donor in found:
            found.add(each.commit)
    return found
