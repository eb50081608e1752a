"""Four simulated repositories, and a simulated agent that edits them.

A repository is 40 sites (files). A tree holds one version of each, and an edit writes a new one.
What a job does depends only on the seed and the job's number, so policies meet the same luck.
"""

import itertools
import math
from dataclasses import dataclass
from random import Random

import numpy as np

SITES = 40
MERGE_TIME = 0.2


@dataclass(frozen=True)
class Version:
    job: int = -1  # who wrote it; -1 is the root
    values: tuple[float, float] = (0.0, 0.0)
    beside: tuple[int, ...] = ()  # who wrote each site of the tree that it was written into


Tree = tuple[Version, ...]
ROOT: Tree = (Version(),) * SITES


@dataclass(frozen=True)
class Job:
    """One job's random draws."""

    number: int
    outcome: str  # fail, win, neutral or loss
    edits: dict[int, float]  # site: strength
    duration: float
    rewrites: bool
    objective: int
    trade_offs: dict[int, float]  # site: what the other objective loses for each unit gained


def merge(leader: Tree, donor_base: Tree, donor: Tree) -> Tree | None:
    """The donor's one step applied to the leader, or None on a conflict."""
    merged = list(leader)
    for site, (ours, before, theirs) in enumerate(zip(leader, donor_base, donor, strict=True)):
        if theirs.job != before.job:
            if ours.job not in (before.job, theirs.job):
                return None
            merged[site] = theirs
    return tuple(merged)


class Independent:
    """The score is the sum of the sites' values."""

    objectives = 1
    descriptor_size = 32
    editable = range(SITES)

    def __init__(self, seed):
        self.seed = seed
        random = Random(f"headroom:{seed}")
        self.headroom = [random.uniform(1, 4) for _ in range(SITES)]
        self._vectors = {}

    def job(self, number):
        random = Random(f"job:{self.seed}:{number}")
        [outcome] = random.choices(["fail", "win", "neutral", "loss"], [10, 30, 20, 40])
        [size] = random.choices([1, 2, 3], [60, 30, 10])
        edits = {site: random.uniform(0, 0.6) for site in random.sample(self.editable, size)}
        duration = random.lognormvariate(0, 0.5) + 0.2
        rewrites, objective = random.random() < 0.1, random.randrange(2)
        traded = edits if random.random() < 0.5 else ()
        trade_offs = {site: random.uniform(0.5, 1.5) for site in traded}
        return Job(number, outcome, edits, duration, rewrites, objective, trade_offs)

    def edit(self, base, job):
        """The tree that the job makes of its base, or None if it fails."""
        if job.outcome == "fail":
            return None
        values = self.new_values(base, job)
        beside = tuple(job.number if site in values else v.job for site, v in enumerate(base))
        return tuple(
            Version(job.number, values[site], beside) if site in values else version
            for site, version in enumerate(base)
        )

    def new_values(self, base, job):
        return {site: self.moved(base[site].values, 0, site, job) for site in job.edits}

    def moved(self, values, which, site, job):
        headroom, value, strength = self.headroom[site], values[which], job.edits[site]
        change = {"win": headroom - value, "neutral": 0.0, "loss": -headroom}[job.outcome]
        return tuple(v + strength * change * (index == which) for index, v in enumerate(values))

    def scores(self, tree):
        """None if the tree fails its evaluation."""
        return (total(tree, 0),)

    def gain(self, passing_scores):
        return max(scores[0] for scores in passing_scores)

    def descriptor(self, tree):
        return sum(self.vector(site, version.job) for site, version in enumerate(tree))

    def vector(self, site, job):
        if (site, job) not in self._vectors:
            random = np.random.default_rng([self.seed, site, job + 1])
            self._vectors[site, job] = random.standard_normal(self.descriptor_size)
        return self._vectors[site, job]


class Interfering(Independent):
    """Edits to coupled sites clash unless one was written with the other in view."""

    def __init__(self, seed):
        super().__init__(seed)
        random = Random(f"couplings:{seed}")
        pairs = [pair for pair in itertools.combinations(range(SITES), 2) if random.random() < 0.2]
        self.couplings = [(one, other, random.random() < 1 / 3) for one, other in pairs]

    def scores(self, tree):
        clashes = [
            fatal
            for one, other, fatal in self.couplings
            if not self._saw(tree, one, other) and not self._saw(tree, other, one)
        ]
        return None if any(clashes) else (total(tree, 0) - 1.5 * len(clashes),)

    @staticmethod
    def _saw(tree, writer, seen):
        beside = tree[writer].beside
        return (beside[seen] if beside else -1) == tree[seen].job


class Trap(Independent):
    """The old core levels off at 4. A rewrite costs 2 at first, and has no such ceiling."""

    core = range(3)
    editable = range(3, SITES)
    core_weight = 3

    def new_values(self, base, job):
        rewritten = base[0].job >= 0
        if job.rewrites and not rewritten:
            return dict.fromkeys(self.core, (0.0, 0.0))
        return {s: self.moved(base[s].values, int(rewritten), s, job) for s in job.edits}

    def scores(self, tree):
        old = total(tree, 0)
        score = old if old < 0 else 4 * (1 - math.exp(-old / 2))
        return (score if tree[0].job < 0 else score - 2 + total(tree, 1),)

    def vector(self, site, job):
        return super().vector(site, job) * (self.core_weight if site in self.core else 1)


class TwoObjectives(Independent):
    """A job works on one of two objectives, and half of its wins cost the other."""

    objectives = 2

    def new_values(self, base, job):
        edited = {}
        for site in job.edits:
            before = base[site].values
            after = list(self.moved(before, job.objective, site, job))
            if job.outcome == "win":
                gained = after[job.objective] - before[job.objective]
                after[1 - job.objective] -= gained * job.trade_offs.get(site, 0.0)
            edited[site] = tuple(after)
        return edited

    def scores(self, tree):
        return total(tree, 0), total(tree, 1)

    def gain(self, passing_scores):
        """The hypervolume above (0, 0)."""
        volume = height = 0.0
        for first, second in sorted(passing_scores, reverse=True):
            if first > 0 and second > height:
                volume += first * (second - height)
                height = second
        return volume


def total(tree, which):
    return sum(version.values[which] for version in tree)


LANDSCAPES = {
    "Independent": Independent,
    "Interfering": Interfering,
    "Trap": Trap,
    "Two objectives": TwoObjectives,
}
