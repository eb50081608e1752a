"""Which of several agents gets a job: by what each has gained for its money, and who is ready.

The choice is Thompson sampling: for each agent, how often it wins and how large its wins are is
drawn from what its jobs allow, and the best draw for the price gets the job. The constants come
from `tests.bench.agents`, on seeds that are not reported.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from statistics import fmean

from loreleyd.domain.budget import Budget, Provider
from loreleyd.domain.value import Value

RECENT_JOBS = 200  # older ones say little of what is left to gain
# Each agent starts out as if it had had so many jobs, and so many wins, like the team's usual ones.
PRIOR_JOBS = 4
PRIOR_WINS = 1.5
SIZE_SPREAD = 0.8  # of the logarithm of a win
BOLDNESS = 6  # a campaign is short, so a draw is narrower than the doubt alone would make it
LEAST_PRICE = 0.05  # as a share of the dearest agent's: even a free agent uses up jobs
NEVER = datetime.max.replace(tzinfo=UTC)


class Outcome(Value, kw_only=True):
    """Of one job."""

    agent: str
    gain: float | None  # as a share of its base; None while it runs or is being measured
    cost_usd: float | None = None
    agent_failed: bool = False


def choose(names: Sequence[str], outcomes: Sequence[Outcome], dice: Random) -> str:
    ended = [each for each in outcomes if each.gain is not None]
    started, known = Counter(each.agent for each in outcomes), {each.agent for each in ended}
    least_tried = min(names, key=lambda name: started[name])
    if not started[least_tried] or known.isdisjoint(names):
        return least_tried

    all_sizes = _sizes_of_wins(ended)
    usual_size, usual_chance = fmean(all_sizes or [0]), (len(all_sizes) + 1) / (len(ended) + 2)
    prices = _prices(names, ended)

    def draw(name: str) -> float:
        """The logarithm of a gain per dollar that this agent may well have."""
        own = [each for each in ended if each.agent == name]
        sizes = _sizes_of_wins(own)
        won = PRIOR_JOBS * usual_chance + len(sizes)
        chance = dice.betavariate(BOLDNESS * won, BOLDNESS * (PRIOR_JOBS + len(own) - won))
        weight = PRIOR_WINS + len(sizes)
        mean_size = (PRIOR_WINS * usual_size + sum(sizes)) / weight
        size = dice.gauss(mean_size, SIZE_SPREAD / math.sqrt(BOLDNESS * weight))
        return math.log(max(chance, 1e-12) / prices[name]) + size

    return max(names, key=draw)


def _sizes_of_wins(outcomes: Sequence[Outcome]) -> list[float]:
    """As logarithms, so that one lucky job does not decide a campaign."""
    return [math.log(each.gain) for each in outcomes if each.gain and each.gain > 0]


def _prices(names: Sequence[str], ended: Sequence[Outcome]) -> dict[str, float]:
    """What a job costs with each. An agent that only crashes must not pass for a cheap one."""
    priced = [(e.agent, e.cost_usd) for e in ended if e.cost_usd is not None and not e.agent_failed]
    usual = fmean([cost for _, cost in priced] or [0])
    prices = {n: fmean([cost for agent, cost in priced if agent == n] or [usual]) for n in names}
    least = LEAST_PRICE * max(prices.values()) or 1.0
    return {name: max(price, least) for name, price in prices.items()}


def ready_at(budget: Budget, providers: Iterable[str], now: datetime) -> datetime:
    """When all of these will take a call."""
    states = [budget.providers.get(name, Provider()) for name in providers]
    return max(now, *(NEVER if each.set_aside else each.backoff_until or now for each in states))


def soonest_ready(budget: Budget, team: Mapping[str, Sequence[str]], now: datetime) -> list[str]:
    """`team` has each agent's providers."""
    times = {name: ready_at(budget, providers, now) for name, providers in team.items()}
    return [name for name, time in times.items() if time == min(times.values())]
