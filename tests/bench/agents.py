"""Simulates campaigns of two agents, one of which is three times as good for the money.

    python -m tests.bench.agents [first seed] [campaigns]

The choice is the product's own. The agents are dice: a job wins with some chance, and a win's size
is log-normal. Four jobs run at once, so a choice never knows how the last three went.
"""

import sys
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from loreleyd.rules.team import Outcome, choose

JOBS = 60
WORKERS = 4
SIZE_SPREAD = 0.8  # of the logarithm
COST_SPREAD = 0.3


class Dice(NamedTuple):
    chance: float
    size: float
    usd: float

    @property
    def worth(self):
        return self.chance * self.size / self.usd


CASES = {
    "wins three times as often": (Dice(0.6, 1, 1), Dice(0.2, 1, 1)),
    "the same, where wins are rarer": (Dice(0.3, 1, 1), Dice(0.1, 1, 1)),
    "wins three times as much": (Dice(0.5, 3, 1), Dice(0.5, 1, 1)),
    "costs a third": (Dice(0.5, 1, 1), Dice(0.5, 1, 3)),
    "costs three times, gains nine times": (Dice(0.6, 3, 3), Dice(0.2, 1, 1)),
    "costs a sixth, wins half as often": (Dice(0.3, 1, 1), Dice(0.6, 1, 6)),
}


def share_of_the_best(better, worse, seed, chooser=choose):
    """What the campaign's jobs are worth, over what the better agent gains for their price."""
    dice, agents = Random(seed), {"better": better, "worse": worse}
    names, outcomes = dice.sample(sorted(agents), 2), []
    for _ in range(JOBS):
        running = [Outcome(agent=each.agent, gain=None) for each in outcomes[1 - WORKERS :]]
        name = chooser(names, outcomes[: 1 - WORKERS] + running, dice)
        agent = agents[name]
        size = 0.02 * agent.size * dice.lognormvariate(0, SIZE_SPREAD)
        cost = agent.usd * dice.lognormvariate(0, COST_SPREAD)
        outcomes.append(
            Outcome(agent=name, gain=size * (dice.random() < agent.chance), cost_usd=cost)
        )
    used = [agents[each.agent] for each in outcomes]
    return sum(a.chance * a.size for a in used) / sum(a.usd for a in used) / better.worth


def in_turns(names, outcomes, dice):
    return names[len(outcomes) % len(names)]


def main(first=1000, campaigns=500):
    print("| The better agent | By gain per dollar | Taking turns |\n|---|---|---|")
    for title, pair in CASES.items():
        shares = [share_of_the_best(*pair, seed) for seed in range(first, first + campaigns)]
        margin = 1.96 * stdev(shares) / len(shares) ** 0.5
        turns = share_of_the_best(*pair, 0, in_turns)
        print(f"| {title} | {fmean(shares):.1%} ± {margin:.1%} | {turns:.0%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
