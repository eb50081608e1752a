"""Gain per agent call of each policy: the real search code, driven by a simulated agent.

Run as `python -m tests.bench.search`. It exits with 1 if a target is missed.
"""

import argparse
import heapq
import sys
from dataclasses import replace

import numpy as np
from scipy import stats

from loreleyd.rules.search.model import WINDOW, Archive, Entry, Trial
from loreleyd.rules.search.policy import Search
from loreleyd.settings.search import SearchSettings
from tests.bench.landscapes import LANDSCAPES, MERGE_TIME, ROOT, merge

JOBS = 96
BASELINES = ("root", "champion", "map-elites")
FIRST_REPORTED_SEED = 1000  # lower seeds are for tuning
OVER_CHAMPION = {
    ("Independent", 4): 1.25,
    ("Independent", 8): 1.6,
    ("Interfering", 8): 1.15,
    ("Trap", 1): 2.5,
    ("Trap", 4): 2.5,
    ("Trap", 8): 2.5,
}
OVER_BEST_BASELINE = 0.9


class Campaign:
    """Plays the Scheduler and its workers, in simulated time."""

    def __init__(self, landscape, policy, workers, jobs=JOBS, **settings):
        self.landscape, self.workers, self.jobs = landscape, workers, jobs
        self.search = Search(
            SearchSettings(policy=policy, seed=landscape.seed, **settings),
            max_jobs=jobs,
            scales=(1.0,) * landscape.objectives,
            root="root",
        )
        self.archive = Archive()
        self.trials = []
        self.entries, self.trees, self.parents = {}, {}, {}
        self.running = []  # a heap of (end, trial number, tree)
        self.now = 0.0
        self.started = self.merges = self.merge_evaluations = 0
        self.admit("root", 0, ROOT)

    def run(self):
        while True:
            while len(self.running) < self.workers and (self.start_merge() or self.start_job()):
                pass
            if not self.running:
                return self
            self.now, number, tree = heapq.heappop(self.running)
            self.finish(self.trials[number], tree)

    @property
    def gain(self):
        return self.landscape.gain([entry.scores for entry in self.entries.values()])

    def start_merge(self):
        plan = self.search.next_merge(self.archive, self.trials[-WINDOW:], merges_done=self.merges)
        if plan is None:
            return False
        self.merges += 1
        tree = merge(*(self.trees[c] for c in (plan.base, self.parents[plan.donor], plan.donor)))
        base = self.entries[plan.base]
        trial = Trial(len(self.trials), plan.island, base, True, "running", donor=plan.donor)
        if tree is None:
            self.trials.append(replace(trial, state="failed", conflict=True))
        else:
            self.merge_evaluations += 1
            self.occupy(trial, tree, MERGE_TIME)
        return True

    def start_job(self):
        if self.started == self.jobs:
            return False
        choice = self.search.choose(
            self.archive,
            self.trials[-WINDOW:],
            number=self.started,
            jobs_left=self.jobs - self.started,
        )
        job = self.landscape.job(self.started)
        self.started += 1
        base = self.entries[choice.base]
        trial = Trial(len(self.trials), choice.island, base, choice.from_leader, "running")
        self.occupy(trial, self.landscape.edit(self.trees[choice.base], job), job.duration)
        return True

    def occupy(self, trial, tree, duration):
        self.trials.append(trial)
        heapq.heappush(self.running, (self.now + duration, trial.number, tree))

    def finish(self, trial, tree):
        commit = f"c{trial.number}"
        entry = tree and self.admit(commit, trial.island, tree)
        self.parents[commit] = trial.base.commit
        state = "passed" if entry else "failed"
        self.trials[trial.number] = replace(trial, state=state, result=entry)

    def admit(self, commit, island, tree):
        scores = self.landscape.scores(tree)
        if scores is None:
            return None
        self.trees[commit] = tree
        return self.seat(Entry(commit, island, scores, self.landscape.descriptor(tree)))

    def seat(self, entry):
        self.entries[entry.commit] = entry
        self.archive = self.search.admit(self.archive, entry)
        if self.search.refit_due(self.archive):
            self.archive = self.search.refit(self.archive, list(self.entries.values())[-WINDOW:])
        return entry


def measure(name, policy, workers, seeds):
    """Each seed's gain, and the mean number of merges evaluated."""
    campaigns = (Campaign(LANDSCAPES[name](seed), policy, workers).run() for seed in seeds)
    gains, merges = zip(*((c.gain, c.merge_evaluations) for c in campaigns), strict=True)
    return np.array(gains), np.mean(merges)


def with_interval(gains):
    return f"{gains.mean():.1f} ± {stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains):.1f}"


def ratio_with_interval(ours, theirs):
    """The ratio of the means, with a paired bootstrap interval."""
    draws = np.random.default_rng(0).integers(len(ours), size=(2000, len(ours)))
    low, high = np.quantile(ours[draws].mean(axis=1) / theirs[draws].mean(axis=1), [0.025, 0.975])
    return f"{ours.mean() / theirs.mean():.2f} ({low:.2f} to {high:.2f})"


def missed_target(name, workers, gains):
    adaptive = gains["adaptive"].mean()
    needed = max(
        OVER_CHAMPION.get((name, workers), 0) * gains["champion"].mean(),
        *(OVER_BEST_BASELINE * gains[policy].mean() for policy in BASELINES if policy in gains),
    )
    return adaptive < needed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=FIRST_REPORTED_SEED)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    policies = (*BASELINES, "adaptive")
    header = ["Landscape", "Workers", *(f"`{policy}`" for policy in policies)]
    header += ["`adaptive` ÷ `champion`", "Merges evaluated"]
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    missed = []
    for name in LANDSCAPES:
        for workers in (1, 4, 8):
            gains = {policy: measure(name, policy, workers, seeds)[0] for policy in BASELINES}
            gains["adaptive"], merges = measure(name, "adaptive", workers, seeds)
            row = [name, str(workers), *(with_interval(gains[policy]) for policy in policies)]
            row += [ratio_with_interval(gains["adaptive"], gains["champion"]), f"{merges:.0f}"]
            print("|", " | ".join(row), "|", flush=True)
            if missed_target(name, workers, gains):
                missed.append(f"{name} with {workers} workers")
    if missed:
        sys.exit("Missed the target on: " + ", ".join(missed))


if __name__ == "__main__":
    main()
