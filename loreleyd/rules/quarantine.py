"""What goes with a candidate when an operator takes it out, and what comes back with it.

Each function returns the candidates that change, as they are to be, with the named one first.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from loreleyd.domain.candidate import Candidate, Lifecycle
from loreleyd.domain.errors import WrongState
from loreleyd.domain.lineage import Lineage


def on_arrival(new: Candidate, same_tree: Iterable[Candidate]) -> Candidate:
    """A tree that an operator has taken out stays out when a job arrives at it again."""
    banned = [twin for twin in same_tree if not twin.is_active and not twin.flagged]
    if not banned and not new.flagged:
        return new
    return replace(
        new,
        lifecycle="quarantined",
        cause=min((twin.cause or twin.commit for twin in banned), default=None),
        archive_status="not_applicable",
        archive_reason="flagged by the judge" if new.flagged else "the same tree is quarantined",
    )


def taken_out(
    lineage: Lineage, commit: str, state: Lifecycle, *, descendants: bool
) -> list[Candidate]:
    named = _removable(lineage, commit)
    # One that is out alone, or only for another's sake, may still become a cause of its own.
    if named.lifecycle == state and not (descendants and named.cause != commit):
        raise WrongState(f"{commit[:12]} is already {state}")
    # Descendants that are out already are never left without their cause.
    if not descendants and named.cause is None:
        return [_out(named, state, None)]
    tainted = _tainted(lineage, [commit])
    along = [
        each
        for each in lineage
        if each is not named
        and (each.cause == commit or (each.commit in tainted and each.is_active))
    ]
    return [_out(each, state, commit) for each in (named, *along)]


def restored(lineage: Lineage, commit: str) -> list[Candidate]:
    """One that is also built on another cause stays out, now on account of that one."""
    named = _removable(lineage, commit)
    if named.is_active:
        raise WrongState(f"{commit[:12]} is already active")
    others = [each.commit for each in lineage if each.cause == each.commit != commit]
    tainted = _tainted(lineage, others, sparing=commit)
    if cause := tainted.get(commit):
        raise WrongState(f"{commit[:12]} is out because of {cause[:12]}; restore that first")
    along = [each for each in lineage if each.cause == commit and each is not named]
    return [
        _out(each, lineage[cause].lifecycle, cause)
        if (cause := tainted.get(each.commit))
        else _back(each)
        for each in (named, *along)
    ]


def rightful_leader(back: Sequence[Candidate], leader: Candidate | None) -> str | None:
    """In a tie the older one leads, as it did before it was taken out."""
    scored = [each for each in (*back, leader) if each and each.scores is not None]
    best = max(scored, key=lambda each: (each.scores or (), -each.number), default=None)
    return best.commit if best else None


def _removable(lineage: Lineage, commit: str) -> Candidate:
    candidate = lineage.get(commit)
    if candidate is None or candidate.parent is None:
        raise WrongState("the root is where the campaign starts; it cannot be taken out")
    return candidate


def _tainted(lineage: Lineage, causes: Sequence[str], sparing: str | None = None) -> dict[str, str]:
    """Each cause, its twins and all that is built on them, mapped to one such cause.

    Twins have the same tree. `sparing` counts as no twin, or two twins could each keep the other
    from being restored.
    """
    by_tree = {lineage[cause].tree: cause for cause in causes}
    twins = {
        each.commit: by_tree[each.tree]
        for each in lineage
        if each.tree in by_tree and each.parent and each.commit != sparing
    }
    return {commit: twins[twin] for commit, twin in lineage.built_on(twins).items()}


def _out(candidate: Candidate, state: Lifecycle, cause: str | None) -> Candidate:
    along = f" along with {cause[:12]}" if cause and cause != candidate.commit else ""
    return replace(
        candidate,
        lifecycle=state,
        cause=cause,
        archive_status="not_applicable",
        archive_reason=state + along,
    )


def _back(candidate: Candidate) -> Candidate:
    return replace(
        candidate,
        lifecycle="active",
        cause=None,
        archive_status="not_considered",
        archive_reason=None,
    )
