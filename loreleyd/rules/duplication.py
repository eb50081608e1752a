"""Keeps two agents, or an agent and a merge, from paying for the same change."""

from collections.abc import Sequence, Set
from itertools import count

from loreleyd.domain.job import Job
from loreleyd.domain.memory import Whereabouts
from loreleyd.domain.objectives import Scores
from loreleyd.domain.upstream import Carrying
from loreleyd.domain.value import Value


def free_rank(undecided: Sequence[Job]) -> int:
    """Which of the most promising places a job is to take, counted from 1.

    `undecided` are the running jobs from the same base whose ideas cannot be shown to it yet.
    """
    taken = {job.rank for job in undecided}
    return next(rank for rank in count(1) if rank not in taken)


def share_gained(scores: Scores, base: Scores) -> float:
    """Summed over the objectives, each as a share of its value for the base."""
    return sum((new - old) / (abs(old) or 1) for new, old in zip(scores, base, strict=True))


class Surroundings(Value, kw_only=True):
    """What git has done, and is going to do, with the changes that passed."""

    held: Set[str] = frozenset()  # by the new job's base
    merges_wins: bool = True
    in_merge: Set[str] = frozenset()
    unmergeable: Set[str] = frozenset()
    carrying: Carrying = Carrying()


def whereabouts(
    change: str, around: Surroundings, *, may_be_gain: bool, on_earlier_root: bool
) -> Whereabouts:
    carried = around.carrying.outcomes.get(change)
    if change in around.held or carried == "merged":
        return "held"
    if change in around.in_merge or any(each.change == change for each in around.carrying.waiting):
        return "merging"
    if on_earlier_root:
        return "absent" if carried else "unknown"
    is_left_to_git = around.merges_wins and may_be_gain and change not in around.unmergeable
    return "merging" if is_left_to_git else "absent"
