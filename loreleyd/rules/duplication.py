"""Keeps two agents, or an agent and a merge, from paying for the same change."""

from collections.abc import Sequence
from itertools import count

from loreleyd.domain.job import Job
from loreleyd.domain.memory import Whereabouts
from loreleyd.domain.objectives import Scores


def free_rank(undecided: Sequence[Job]) -> int:
    """Which of the most promising places a job is to take, counted from 1.

    `undecided` are the running jobs from the same base whose ideas cannot be shown to it yet.
    """
    taken = {job.rank for job in undecided}
    return next(rank for rank in count(1) if rank not in taken)


def share_gained(scores: Scores, base: Scores) -> float:
    """Summed over the objectives, each as a share of its value for the base."""
    return sum((new - old) / (abs(old) or 1) for new, old in zip(scores, base, strict=True))


def whereabouts(
    *, is_held: bool, may_be_gain: bool, merges_wins: bool, is_in_merge: bool, merge_failed: bool
) -> Whereabouts:
    if is_held:
        return "held"
    is_left_to_git = is_in_merge or (merges_wins and may_be_gain and not merge_failed)
    return "merging" if is_left_to_git else "absent"
