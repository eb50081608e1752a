from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import fmean

import pytest

from loreleyd.domain.budget import Budget, Provider
from loreleyd.rules.team import Outcome, choose, soonest_ready
from tests.bench.agents import CASES, share_of_the_best

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def jobs(agent, count, gain, cost_usd=1.0, **more):
    return [Outcome(agent=agent, gain=gain, cost_usd=cost_usd, **more)] * count


def shares(outcomes):
    chosen = Counter(choose(["a", "b"], outcomes, Random(seed)) for seed in range(200))
    return chosen["a"] / 200


@pytest.mark.parametrize("case", ["wins three times as often", "costs a third"])
def test_sixty_jobs_get_most_of_what_the_better_agent_would(case):
    assert fmean(share_of_the_best(*CASES[case], seed) for seed in range(1000, 1060)) >= 0.85


def test_agents_take_turns_until_a_job_has_ended():
    assert shares(jobs("a", 2, None) + jobs("b", 1, None)) == 0


def test_a_new_agent_is_tried_however_well_the_others_do():
    assert shares(jobs("a", 50, 0.1)) == 0


@pytest.mark.parametrize(
    "outcomes",
    [
        jobs("a", 10, 0.1, None) + jobs("b", 10, 0.0, None),
        jobs("a", 10, 0.1, 0.0) + jobs("b", 10, 0.0, 0.0),
        jobs("a", 10, 0.1) + jobs("b", 3, 0.0, 0.0, agent_failed=True),
        jobs("a", 10, 0.1) + jobs("b", 150, 0.0, 0.0),
    ],
    ids=["unpriced", "both free", "one only crashes", "one is free and useless"],
)
def test_the_agent_that_gains_is_preferred_where_prices_tell_nothing(outcomes):
    assert shares(outcomes) > 0.9


def test_equal_agents_both_get_jobs():
    assert 0.3 < shares(jobs("a", 10, 0.1) + jobs("b", 10, 0.1)) < 0.7


@pytest.mark.parametrize(
    ("providers", "ready"),
    [
        ({}, ["a", "b"]),
        ({"a plans": Provider(backoff_until=NOW - timedelta(hours=1))}, ["a", "b"]),
        ({"a plans": Provider(backoff_until=NOW + timedelta(hours=1))}, ["b"]),
        (
            {"a": Provider(backoff_until=NOW + timedelta(hours=1)), "b": Provider(set_aside="no")},
            ["a"],
        ),
    ],
)
def test_an_agent_is_ready_when_all_its_providers_are(providers, ready):
    team = {"a": ["a", "a plans"], "b": ["b"]}
    assert soonest_ready(Budget(providers=providers), team, NOW) == ready
