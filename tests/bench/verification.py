"""How often verification says `improved`, with and without a true gain. A simulation.

The real rules decide, with the default settings, when to stop and what to say. Run as
`python -m tests.bench.verification`. It exits with 1 if a target is missed.
"""

import math
import sys
from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace
from scipy import stats

from loreleyd.domain.campaign import Baseline, CampaignState, Epoch, Standing
from loreleyd.domain.comparison import Comparison, Round
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import Objectives
from loreleyd.rules.measuring.comparing import reopened
from loreleyd.rules.measuring.verifying import Evidence, blank
from loreleyd.settings.evaluator import VerifySettings

CAMPAIGNS, REPEATS = 1000, 10
MOST_FALSE, MOST_FALSE_IF_REPEATED, LEAST_FOUND = 0.01, 0.03, 0.9
DEFAULTS = VerifySettings()
ROOT_SECONDS = 100.0

# Each has mean 0 and standard deviation 1. Timings have a long tail on the slow side.
SHAPES = {
    "normal": lambda random: random.gauss(0, 1),
    "exponential": lambda random: random.expovariate(1) - 1,
    "log-normal": lambda random: (
        (random.lognormvariate(0, 1) - math.exp(0.5)) / math.sqrt(math.e * (math.e - 1))
    ),
}
NOISES = {
    "Normal": ("normal", 0),
    "Skewed (exponential)": ("exponential", 0),
    "Very skewed (log-normal)": ("log-normal", 0),
    "Normal, with drift 3": ("normal", 3),
    "Skewed, with drift 3": ("exponential", 3),
}


def state_of(directions=None, *, noisy=("seconds",), limits=(), root_passes=True):
    outcome = "passed" if root_passes else "candidate_failed"
    epoch = Epoch(
        root="root",
        objectives=Objectives(directions or {"seconds": "min"}, limits),
        baseline=Baseline(evaluation=Evaluation(outcome=outcome)),
        noisy=noisy,
    )
    return CampaignState(name="c", epoch=epoch, standing=Standing(leader="a"))


def verifications(read_round, finalists, state=None, settings=DEFAULTS):
    """Yields the verdict of one verification after another. A failed run reads as None."""
    state = state or state_of()
    found = [Comparison(commit=commit, against="root", reason="verify") for commit in finalists]
    while True:
        while not (evidence := Evidence(found, state, settings)).is_over:
            running = [each.commit for each in evidence.in_the_running]
            readings = read_round(["root", *running])
            found = [_with(each, readings) if each.commit in running else each for each in found]
        yield evidence.conclusion(blank(state, settings, datetime.now(UTC)))
        found = list(map(reopened, found))


def _with(comparison, readings):
    latest = Round(readings[comparison.commit], readings["root"])
    return replace(
        comparison,
        rounds=(*comparison.rounds, latest),
        failure=comparison.failure or (None if latest.ours else "it failed"),
        failure_against=comparison.failure_against or (None if latest.theirs else "it failed"),
    )


class Machine:
    """Its speed wanders from round to round. Only the leader, `a`, has a true gain."""

    def __init__(self, noise, gain, seed):
        self.shape, self.drift = NOISES[noise]
        self.gain, self.random = gain, Random(f"{noise} {gain} {seed}")
        self.level = self.random.gauss(0, self.drift)

    def read_round(self, commits):
        self.level = 0.9 * self.level + self.random.gauss(0, 0.436 * self.drift)
        return {commit: {"seconds": self._read(commit)} for commit in commits}

    def _read(self, commit):
        truth = ROOT_SECONDS - (self.gain if commit == "a" else 0)
        return truth + self.level + SHAPES[self.shape](self.random)


def campaign(noise, gain, seed, repeats=1):
    """The search is not simulated: it only names the finalists, and the verdict ignores it."""
    verdicts = verifications(Machine(noise, gain, seed).read_round, "abc"[: DEFAULTS.finalists])
    return [next(verdicts) for _ in range(repeats)]


def is_improved(result):
    return result.verdict == "improved"


def with_interval(count):
    low, high = stats.binomtest(count, CAMPAIGNS).proportion_ci()
    return f"{count / CAMPAIGNS:.1%} ({low:.1%} to {high:.1%})"


def main():
    print(f"| Noise | No gain | No gain, {REPEATS} times | A gain of 1 deviation | Its rounds |")
    print("|---|---|---|---|---|")
    missed, seeds = [], range(1000, 1000 + CAMPAIGNS)
    for noise in NOISES:
        empty = [campaign(noise, 0, seed, REPEATS) for seed in seeds]
        gaining = [campaign(noise, 1, seed)[0] for seed in seeds]
        false = sum(is_improved(results[0]) for results in empty)
        fished = sum(any(map(is_improved, results)) for results in empty)
        found = sum(is_improved(result) and result.commit == "a" for result in gaining)
        rounds = sum(result.rounds for result in gaining) / CAMPAIGNS
        shares = " | ".join(map(with_interval, (false, fished, found)))
        print(f"| {noise} | {shares} | {rounds:.0f} |", flush=True)
        if (
            false > MOST_FALSE * CAMPAIGNS
            or fished > MOST_FALSE_IF_REPEATED * CAMPAIGNS
            or found < LEAST_FOUND * CAMPAIGNS
        ):
            missed.append(noise)
    if missed:
        sys.exit("Missed the target with: " + ", ".join(missed))


if __name__ == "__main__":
    main()
