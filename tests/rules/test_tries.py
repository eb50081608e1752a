"""Which of an agent's checked trees becomes the attempt."""

import random

import pytest

from loreleyd.domain.candidate import Gain
from loreleyd.domain.comparison import Comparison, Round
from loreleyd.domain.objectives import MetricLimit, Objective, Objectives
from loreleyd.rules import tries

MEMORY = MetricLimit(Objective("mb", "min"), 0.1, is_share=True)
TIME = Objectives({"ms": "min"})


def tried(gain, noise=0.0, number=1, beyond=(), **others):
    gains = {"ms": gain, **others}
    gains = {name: Gain(each, (each - noise, each + noise)) for name, each in gains.items()}
    return tries.Try(tree=str(number), number=number, gains=gains, beyond=beyond)


@pytest.mark.parametrize(
    ("best", "last", "finished", "replaced"),
    [
        (tried(5), None, True, True),
        (tried(5), tried(4), True, True),
        (tried(5), tried(5), True, False),
        (tried(5), tried(5), False, True),
        (tried(5), tried(6), False, False),
        (tried(5, noise=1), tried(4, noise=1), True, False),
        (tried(5, noise=1), tried(3, noise=1), True, True),
        (tried(5), tried(9, beyond=(MEMORY,)), True, True),
    ],
)
def test_the_agents_last_tree_stands_unless_it_is_clearly_worse(best, last, finished, replaced):
    assert tries.replaces(best, last, TIME, finished=finished) == replaced


@pytest.mark.parametrize("second", ["mb", "judge.total"])
def test_a_trade_between_objectives_is_left_to_the_agent(second):
    objectives = Objectives({"ms": "min", second: "min"})
    assert not tries.replaces(tried(5, mb=0), tried(4, mb=3), objectives, finished=True)


def test_the_best_is_within_the_limits():
    found = [tried(2, number=1), tried(9, number=2, beyond=(MEMORY,)), tried(1, number=3)]
    assert tries.best_of(found, TIME).number == 1


def try_of(metrics, rounds=(), objectives=TIME, noisy=(), base=None):
    comparison = Comparison(commit="a", against="b", rounds=tuple(rounds))
    root = {"ms": 100.0, "mb": 10.0}
    base = root if base is None else base
    return tries.try_of(
        "tree", 1, metrics, comparison, objectives=objectives, noisy=noisy, base=base, root=root
    )


def test_a_limit_is_held_against_the_root():
    objectives, base = Objectives({"ms": "min"}, (MEMORY,)), {"ms": 90.0, "mb": 10.9}
    found = try_of({"ms": 80.0, "mb": 11.2}, objectives=objectives, base=base)
    assert (found.gains["ms"], found.beyond) == (Gain(10, (10, 10)), (MEMORY,))


def test_on_a_failing_base_tries_are_ranked_by_their_readings():
    quick, slow = (try_of({"ms": ms}, base={}) for ms in (1.0, 2.0))
    assert not quick.gains and tries.is_clearly_better(quick, slow, TIME)


def test_the_interval_holds_the_true_gain_about_as_often_as_it_says():
    chance, held = random.Random(1), 0
    for _ in range(1000):
        loads = [chance.uniform(1, 2) for _ in range(tries.MOST_ROUNDS)]
        rounds = [
            Round(*({"ms": ms * load * chance.lognormvariate(0, 0.05)} for ms in (90, 100)))
            for load in loads
        ]
        low, high = try_of({"ms": 1.0}, rounds, noisy=["ms"]).gains["ms"].interval
        held += low <= 10 <= high
    assert 925 <= held <= 975
