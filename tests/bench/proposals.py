"""What a proposal keeps of a noisy campaign's result, and what it drops. A simulation.

The real selection runs on simulated trees and measurements. Run as
`python -m tests.bench.proposals`. It exits with 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter

import anyio
from msgspec.structs import replace

from loreleyd.campaign.proposing.selection import select
from loreleyd.domain.comparison import Comparison, Round
from loreleyd.rules.measuring.worth import is_spent, worth_of
from loreleyd.rules.search.model import lineage_of
from tests.bench.landscapes import ROOT, Independent, merge
from tests.bench.noise import SCORE, NoisyCampaign
from tests.bench.search import FIRST_REPORTED_SEED

NOISE, DRIFT = 1, 3
LEAST_KEPT, LEAST_DROPPED = 0.95, 0.8


class SimulatedTrials:
    def __init__(self, campaign):
        self.campaign, self.recent, self.runs = campaign, [], 0

    def tree(self, steps):
        """None if they conflict."""
        tree, trees = ROOT, self.campaign.trees
        for step in steps:
            tree = tree and merge(tree, trees[self.campaign.parents[step]], trees[step])
        return tree

    def truth(self, steps):
        return (tree := self.tree(steps)) and self.campaign.landscape.scores(tree)[0]

    async def overwriting(self, earlier, step):
        trees, parents, base = self.campaign.trees, self.campaign.parents, self.tree(earlier)
        sites = zip(base, trees[parents[step]], trees[step], strict=True)
        redone = f"{step} redone"
        parents[redone], trees[f"{redone}^"] = f"{redone}^", base
        trees[redone] = tuple(ours if new.job == old.job else new for ours, old, new in sites)
        return redone

    async def conflict(self, steps):
        return "it conflicts" if self.truth(steps) is None else None

    failure = conflict

    async def worth(self, steps, without, most_rounds):
        truths, comparison = map(self.truth, (steps, without)), Comparison(commit="a", against="b")
        truths, random = list(truths), self.campaign.random
        while True:
            worth = worth_of(comparison, ({}, {}), [SCORE], ["score"], self.recent[-2:])
            if worth.is_clear or is_spent(comparison, most_rounds, 1):
                self.recent.append(comparison)
                return worth
            level = random.gauss(0, DRIFT)
            readings = ({"score": each + level + random.gauss(0, NOISE)} for each in truths)
            comparison = replace(comparison, rounds=(*comparison.rounds, Round(*readings)))
            self.runs += 2


async def propose(seed):
    campaign = NoisyCampaign(Independent(seed), 2, NOISE, DRIFT).run()
    steps = [each.commit for each in lineage_of(campaign.trials).changes(campaign.archive.leader)]
    trials = SimulatedTrials(campaign)
    kept, dropped = await select(trials, steps)

    def own_gain(step):
        score = campaign.landscape.scores
        return score(campaign.trees[step])[0] - score(campaign.trees[campaign.parents[step]])[0]

    worthless = [step for step in steps if own_gain(step) < 1e-9]
    return Counter(
        result=campaign.true_gain,
        kept=trials.truth(kept),
        changes=len(steps),
        worthless=len(worthless),
        dropped=sum(step in dropped for step in worthless),
        runs=trials.runs,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=FIRST_REPORTED_SEED)
    options, total = parser.parse_args(), Counter()
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        total.update(anyio.run(propose, seed))
    kept, dropped = total["kept"] / total["result"], total["dropped"] / total["worthless"]
    print(f"True gain kept: {kept:.1%}")
    print(f"Worthless changes dropped: {dropped:.1%} of {total['worthless']}")
    print(f"Runs for each change: {total['runs'] / total['changes']:.0f}")
    if kept < LEAST_KEPT or dropped < LEAST_DROPPED:
        sys.exit("Missed the target")


if __name__ == "__main__":
    main()
