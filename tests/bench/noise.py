"""How much of the true gain the search keeps on a noisy, drifting machine. A simulation.

The real rules of search and comparison run against a simulated agent and evaluator, and are not
told the noise. Run as `python -m tests.bench.noise`. It exits with 1 if a target is missed.
"""

import argparse
import heapq
import sys
from dataclasses import replace
from random import Random

import msgspec
import numpy as np

from loreleyd.domain.comparison import Comparison, Round
from loreleyd.domain.objectives import Objective
from loreleyd.rules.measuring import comparing
from loreleyd.rules.measuring.effects import applied
from loreleyd.rules.measuring.estimates import expected_headline
from loreleyd.rules.search.model import Entry
from tests.bench.landscapes import Independent
from tests.bench.search import FIRST_REPORTED_SEED, Campaign, ratio_with_interval

SCORE = Objective("score", "max")
RUN_TIME = 0.02  # an agent's job takes about 1.3
TARGETS = {(0.5, 0): 0, (1, 0): 0, (1, 3): 0.85, (2, 6): 0.70}  # by noise and drift
MOST_RUNS = 12


class NoisyCampaign(Campaign):
    """Rounds run one at a time beside the workers, as they do with the default settings."""

    def __init__(self, landscape, workers, noise, drift):
        self.random = Random(f"noise:{landscape.seed}")
        self.noise, self.drift = noise, drift
        self.level = self.random.gauss(0, drift)
        self.runs = 0
        self.comparisons = {}  # by commit and reason, in the order opened
        self.recent = []
        self.headline = ({}, {})  # the latest leader to have one: its estimates, and as shown
        self.round = None  # the commits that are still to run in this round, and the readings
        self.round_clock = 0.0
        super().__init__(landscape, "adaptive", workers)

    @property
    def true_gain(self):
        return self.landscape.scores(self.trees[self.archive.leader])[0]

    def read(self, commit):
        self.runs += 1
        truth = self.landscape.scores(self.trees[commit])[0]
        return {"score": truth + self.level + self.random.gauss(0, self.noise)}

    def run(self):
        while True:
            while len(self.running) < self.workers and (self.start_merge() or self.start_job()):
                pass
            self.round = self.round or self.next_round()
            if self.round and (not self.running or self.round_clock < self.running[0][0]):
                self.now = self.round_clock
                self.run_once()
            elif self.running:
                self.now, number, tree = heapq.heappop(self.running)
                self.finish(self.trials[number], tree)
            elif not self.look_again():
                return self

    def start_job(self):
        started = super().start_job()
        if started:
            self.level = 0.9 * self.level + self.random.gauss(0, 0.436 * self.drift)
        return started

    def admit(self, commit, island, tree):
        """Only the root is scored by itself, from the baseline's three runs."""
        self.trees[commit] = tree
        return self.offer(commit, np.mean([self.read(commit)["score"] for _ in range(3)]))

    def finish(self, trial, tree):
        self.runs += 1  # its own evaluation, whose reading ranks nothing
        if tree is None:
            super().finish(trial, tree)
            return
        commit = f"c{trial.number}"
        self.trees[commit], self.parents[commit] = tree, trial.base.commit
        expected = {}
        if donor := trial.donor:
            rounds = len(self.comparisons[donor, "change"].rounds)
            expected = {"expected": self.gap(donor, self.parents[donor]), "expected_rounds": rounds}
        self.save(Comparison(commit=commit, against=trial.base.commit, **expected))

    def gap(self, *commits):
        return Round(*({"score": float(self.entries[commit].scores[0])} for commit in commits))

    def save(self, comparison):
        self.comparisons[comparison.commit, comparison.reason] = comparison

    def next_round(self):
        waiting = [each for each in self.comparisons.values() if each.is_open]
        sharing = comparing.next_round(waiting, self.archive.leader)
        if not sharing:
            return None
        commits = list({sharing[0].against, *(each.commit for each in sharing)})
        self.round_clock = self.now + RUN_TIME
        return sharing, self.random.sample(sorted(commits), len(commits)), {}

    def run_once(self):
        sharing, to_run, readings = self.round
        commit = to_run.pop()
        readings[commit] = self.read(commit)
        self.round_clock += RUN_TIME
        if to_run:
            return
        self.round = None
        for before in sharing:
            latest = Round(readings[before.commit], readings[before.against])
            others = [c for c in self.recent if c is not before][-comparing.RECENT_COMPARISONS :]
            after = msgspec.structs.replace(before, rounds=(*before.rounds, latest))
            after = comparing.assessed(after, [SCORE], others, max_seconds=1)
            self.recent = [*others, after]
            self.save(after)
            if not after.is_open and after.reason == "change":
                self.score(after)
            elif not after.is_open:
                shown = applied(after.effects["score"], self.entries["root"].scores[0])
                self.headline = (self.gap(after.commit, "root").ours, {"score": shown})

    def score(self, comparison):
        commit, leader = comparison.commit, self.archive.leader
        base = self.entries[comparison.against].scores[0]
        entry = self.offer(commit, applied(comparison.credits["score"], base))
        number = int(commit[1:])
        self.trials[number] = replace(self.trials[number], state="passed", result=entry)
        if self.archive.leader != leader:
            self.comparisons.pop((leader, "headline"), None)
            chained = self.gap(commit, "root")
            expected = Round(expected_headline(chained.ours, *self.headline), chained.theirs)
            self.save(
                Comparison(commit=commit, against="root", reason="headline", expected=expected)
            )

    def offer(self, commit, estimate):
        entry = Entry(commit, 0, (estimate,), self.landscape.descriptor(self.trees[commit]))
        return self.seat(entry)

    def look_again(self):
        changes = [c for c in self.comparisons.values() if c.reason == "change"]
        hopeful = comparing.worth_another_look(changes, SCORE, self.archive.leader)
        for each in hopeful:
            self.save(comparing.reopened(each))
        return bool(hopeful)


def measure(workers, noise, drift, seeds):
    """Each seed's true gain, and the mean number of evaluator runs for each agent's job."""
    campaigns = (NoisyCampaign(Independent(seed), workers, noise, drift).run() for seed in seeds)
    gains, runs = zip(*((c.true_gain, c.runs / c.jobs) for c in campaigns), strict=True)
    return np.array(gains), np.mean(runs)


def without_noise(workers, seeds):
    return np.array([Campaign(Independent(seed), "adaptive", workers).run().gain for seed in seeds])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=FIRST_REPORTED_SEED)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print("| Workers | Noise | Drift | Share of the true gain kept | Runs for each job |")
    print("|---|---|---|---|---|")
    missed = []
    for workers in (2, 4):
        possible = without_noise(workers, seeds)
        for (noise, drift), target in TARGETS.items():
            gains, runs = measure(workers, noise, drift, seeds)
            kept = ratio_with_interval(gains, possible)
            print(f"| {workers} | {noise} | {drift} | {kept} | {runs:.1f} |", flush=True)
            if gains.mean() < target * possible.mean() or runs > MOST_RUNS:
                missed.append(f"noise {noise} and drift {drift} with {workers} workers")
    if missed:
        sys.exit("Missed the target at " + "; ".join(missed))


if __name__ == "__main__":
    main()
