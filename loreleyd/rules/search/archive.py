"""Who holds a cell: a bounded Pareto front, which for one objective is a single elite."""

from collections.abc import Iterable

from loreleyd.rules.search.model import Entry, Member, Ranking

FRONT_SIZE = 4


def settle(contenders: Iterable[Member], leader: str | None, rank: Ranking) -> tuple[Member, ...]:
    """The contenders that keep a place. The earlier of two equals wins; the leader always stays."""
    fronts: dict[tuple[int, int], list[Member]] = {}
    for member in sorted(contenders, key=lambda member: member.entry.commit != leader):
        place = member.entry.island, member.cell
        fronts[place] = _join(fronts.get(place, []), member, leader, rank)
    return tuple(member for place in sorted(fronts) for member in fronts[place])


def _join(front: list[Member], new: Member, leader: str | None, rank: Ranking) -> list[Member]:
    if any(_covers(held.entry, new.entry) for held in front):
        return front
    front = [m for m in front if m.entry.commit == leader or not _covers(new.entry, m.entry)]
    front.append(new)
    if len(front) > FRONT_SIZE:
        newest_first = [member for member in reversed(front) if member.entry.commit != leader]
        front.remove(min(newest_first, key=lambda member: rank.score(member.entry)))
    return front


def _covers(one: Entry, other: Entry) -> bool:
    """Whether `one` is at least as good on every objective."""
    return all(mine >= theirs for mine, theirs in zip(one.scores, other.scores, strict=True))
