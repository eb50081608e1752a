"""When to leave the leader, and where to go instead. Both read agents' jobs only, not merges."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from loreleyd.rules.search.descriptors import inverse_spread, stack
from loreleyd.rules.search.model import Entry, Ranking, Trial, Vector

MIN_EVIDENCE = 14  # finished jobs on the leader before a stall is believed
RECENT = 10
STALL_RATIO = 0.3
HORIZON = 30  # the most jobs over which a member may catch up
OPTIMISM = 3.0
PRIOR_JOBS = 2.0  # how many jobs' worth of evidence the optimism counts for
RUNNING_WEIGHT = 0.2  # so that parallel workers do not all try the same long shot
BANDWIDTH = 4.0  # in squared typical steps


def stalled(jobs: Sequence[Trial], rank: Ranking) -> bool:
    """Whether recent jobs on the leader gain far less than such jobs used to."""
    gains = [rank.gain(job) for job in jobs if job.from_leader and job.state != "running"]
    return len(gains) >= MIN_EVIDENCE and fmean(gains[-RECENT:]) <= STALL_RATIO * fmean(gains)


def most_promising(
    entries: Sequence[Entry],
    jobs: Sequence[Trial],
    rank: Ranking,
    *,
    jobs_left: int,
    mixed_units: bool,
) -> Entry:
    """The entry expected to end highest, at the rate at which jobs near it have gained.

    Where few jobs have been, the rate is an optimistic guess. That is what draws the search to a
    commit that scores badly but is unlike the others, such as a fresh rewrite.
    """
    scores = np.array([rank.score(entry) for entry in entries])
    gains = np.array([rank.gain(job) for job in jobs])
    weights = np.array([RUNNING_WEIGHT if job.state == "running" else 1.0 for job in jobs])
    nearness = _nearness(entries, jobs, mixed_units)
    prior = _hoped_gain(gains, scores)
    rates = (nearness @ gains + PRIOR_JOBS * prior) / (nearness @ weights + PRIOR_JOBS)
    return entries[int(np.argmax(scores + min(HORIZON, jobs_left) * rates))]


def _hoped_gain(gains: Vector, scores: Vector) -> float:
    wins = np.sort(gains[gains > 0])
    if not wins.size:  # no gain to go by, so the archive's own spread gives the scale
        return float(np.ptp(scores)) / RECENT or 1.0
    return OPTIMISM * float(wins[-5:].mean()) * wins.size / gains.size


def _nearness(entries: Sequence[Entry], jobs: Sequence[Trial], mixed_units: bool) -> Vector:
    """For each entry and each job, 1 if the job started there, falling to 0 a few steps away."""
    ends = [job.result or job.base for job in jobs]
    rows = stack([entry.vector for entry in (*entries, *(job.base for job in jobs), *ends)])
    rows -= rows[0].copy()  # a large common offset would swamp the differences below
    if mixed_units:
        rows *= inverse_spread(rows)
    points, bases, results = np.split(rows, [len(entries), len(entries) + len(jobs)])
    steps = _squares(results - bases)
    typical = float(np.median(steps[steps > 0])) if steps.any() else 1.0
    distances = _squares(points)[:, None] + _squares(bases) - 2 * points @ bases.T
    nearness: Vector = np.exp(-distances.clip(0) / (BANDWIDTH * typical))
    return nearness


def _squares(rows: Vector) -> Vector:
    squares: Vector = np.einsum("ij,ij->i", rows, rows)
    return squares
