"""How often verification says `improved`, with and without a true gain. A simulation.

Run as `python -m tests.bench.verification`. It exits with 1 if a target is missed.
"""

import math
import sys

import numpy as np
from scipy import stats

from loreleyd.rules.comparison import conclude

CAMPAIGNS = 1000
FINALISTS, ROUNDS, CONFIDENCE = 3, 10, 0.95  # the defaults of [verify]
MAX_FALSE, MIN_FOUND = 0.05, 0.9

# Each has mean 0 and standard deviation 1. Timings have a long tail on the slow, worse, side.
NOISES = {
    "Normal": lambda random, size: random.standard_normal(size),
    "Skewed (exponential)": lambda random, size: 1 - random.exponential(size=size),
    "Very skewed (log-normal)": lambda random, size: (
        (math.exp(0.5) - random.lognormal(size=size)) / math.sqrt(math.e * (math.e - 1))
    ),
    "Normal, on a drifting machine": lambda random, size: (
        random.standard_normal(size) + 3 * random.standard_normal(ROUNDS).cumsum()
    ),
}


def campaign(random, noise, gain):
    """Verifies a campaign's finalists, of which one is truly better than the root by `gain`.

    The search is not simulated: its scores only name the finalists, and `conclude` never sees them.
    Returns whether the verdict was `improved`, and whether the interval held the true gain.
    """
    truth = dict.fromkeys(map(str, range(FINALISTS)), 0.0) | {"0": gain}
    root, *fresh = noise(random, (1 + FINALISTS, ROUNDS))
    samples = {c: (row + truth[c]).tolist() for c, row in zip(truth, fresh, strict=True)}
    found = conclude(root.tolist(), samples, tested=FINALISTS, confidence=CONFIDENCE)
    low, high = found.interval
    return found.verdict == "improved", low <= truth[found.commit] <= high


def rates(noise, gain, campaigns=CAMPAIGNS, seed=1000):
    """The shares of campaigns that said `improved`, and whose interval was right."""
    random = np.random.default_rng(seed)
    return np.mean([campaign(random, NOISES[noise], gain) for _ in range(campaigns)], axis=0)


def with_interval(share):
    low, high = stats.binomtest(round(share * CAMPAIGNS), CAMPAIGNS).proportion_ci()
    return f"{share:.1%} ({low:.1%} to {high:.1%})"


def main():
    print("| Noise | `improved`, no true gain | `improved`, a true gain | Interval was right |")
    print("|---|---|---|---|")
    missed = []
    for noise in NOISES:
        (false, covered), (found, covered_gain) = rates(noise, 0.0), rates(noise, 2.0)
        coverage = (covered + covered_gain) / 2
        print(f"| {noise} | {with_interval(false)} | {with_interval(found)} | {coverage:.1%} |")
        if false > MAX_FALSE or found < MIN_FOUND:
            missed.append(noise)
    if missed:
        sys.exit("Missed the target with: " + ", ".join(missed))


if __name__ == "__main__":
    main()
