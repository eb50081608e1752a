from itertools import cycle

import pytest
from scipy import stats

from loreleyd.domain.objectives import MetricLimit, Objective
from loreleyd.rules.measuring.student import t_quantile
from loreleyd.settings.evaluator import VerifySettings
from tests.bench.verification import campaign, is_improved, state_of, verifications

STEADY = state_of(noisy=())
WOBBLE = [0.0, 1.0, -0.5, 0.4, -0.9, 0.2, 0.7]


def verify(state=None, settings=None, **readings):
    """Each commit has a list of readings, which repeats. None is a run that fails."""
    streams = {commit: cycle(values) for commit, values in readings.items()}

    def read_round(commits):
        read = {commit: next(streams[commit]) for commit in commits}
        return {c: {"seconds": v} if isinstance(v, float) else v for c, v in read.items()}

    finalists = [commit for commit in readings if commit != "root"]
    return next(verifications(read_round, finalists, state, VerifySettings(**settings or {})))


def around(value, shift=0):
    return [value + each for each in WOBBLE[shift:] + WOBBLE[:shift]]


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 30, 99, 1000])
@pytest.mark.parametrize("tail", [0.4, 0.05, 0.025, 1e-4, 1e-7])
def test_students_quantile_agrees_with_scipy(tail, freedom):
    assert t_quantile(tail, freedom) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-6)


@pytest.mark.parametrize(
    ("value", "verdict"), [(99.5, "improved"), (100.0, "no_evidence"), (101.0, "regressed")]
)
def test_a_deterministic_metric_is_believed_without_spread(value, verdict):
    found = verify(STEADY, root=[100.0], a=[value])
    assert (found.verdict, found.interval) == (verdict, (100 - value, 100 - value))
    assert found.rounds <= 5


def test_rounding_error_is_no_gain():
    assert verify(STEADY, root=[0.1 + 0.2], a=[0.3]).verdict == "no_evidence"


def test_a_coarse_timer_that_repeats_itself_proves_no_small_gain():
    assert verify(settings={"rounds": 2}, root=[0.03], a=[0.02]).verdict == "no_evidence"


def test_the_interval_of_a_set_number_of_rounds_is_a_paired_t_interval():
    root, ours = around(-10.0)[:6], around(-12.0, 3)[:6]
    low, high = verify(settings={"rounds": 6}, root=root, a=ours).interval
    above = stats.ttest_rel(root, ours, alternative="greater").confidence_interval(1 - 0.0375)
    below = stats.ttest_rel(root, ours, alternative="less").confidence_interval(1 - 0.0125)
    assert (low, high) == pytest.approx((above.low, below.high))


def test_a_large_gain_needs_few_rounds_and_a_small_one_gets_more():
    large, small = (verify(root=around(100.0), a=around(value, 3)) for value in (80.0, 99.0))
    assert (large.verdict, small.verdict) == ("improved", "improved")
    assert large.rounds == 5 < small.rounds


def test_regressed_needs_every_finalist_to_be_worse():
    root, worse = around(100.0), around(110.0, 2)
    assert verify(root=root, a=worse, b=worse).verdict == "regressed"
    found = verify(root=root, a=worse, b=around(100.0, 3))
    assert (found.verdict, found.commit) == ("no_evidence", "b")


def test_one_failed_run_is_bad_luck_and_failing_always_is_not():
    once = [None, *around(80.0) * 20]
    assert verify(root=around(100.0), a=once).verdict == "improved"
    found = verify(root=around(100.0), a=[None])
    assert (found.verdict, found.commit, found.rounds) == ("no_evidence", None, 2)


def test_a_verdict_shows_every_objective_and_a_limit_disqualifies():
    def readings(seconds, megabytes):
        return [{"seconds": each, "peak_mb": megabytes + each % 1} for each in around(seconds)]

    commits = {"root": readings(100.0, 50), "a": readings(50.0, 500), "b": readings(80.0, 51)}
    directions, noisy = {"seconds": "min", "peak_mb": "min"}, ("seconds", "peak_mb")
    found = verify(state_of(directions, noisy=noisy), **commits)
    assert {each.name: round(each.gain, -1) for each in found.objectives} == {
        "seconds": 50,
        "peak_mb": -450,
    }
    limit = MetricLimit(Objective("peak_mb", "min"), 0.1, is_share=True)
    found = verify(state_of(directions, noisy=noisy, limits=(limit,)), **commits)
    assert (found.verdict, found.commit) == ("improved", "b")
    assert "may get only 10% worse" in found.finalists[0].failure


def test_a_repeat_has_a_stricter_bar_for_a_loss_as_for_a_gain():
    root, ours = around(-10.0)[:6], around(-12.0, 3)[:6]
    rounds = (
        {"root": {"seconds": r}, "a": {"seconds": a}} for r, a in zip(root, ours, strict=True)
    )
    verdicts = verifications(lambda _: next(rounds), "a", None, VerifySettings(rounds=3))
    next(verdicts)
    above = stats.ttest_rel(root, ours, alternative="greater").confidence_interval(1 - 0.05 / 8)
    below = stats.ttest_rel(root, ours, alternative="less").confidence_interval(1 - 0.05 / 16)
    assert next(verdicts).interval == pytest.approx((above.low, below.high))


def test_repeating_adds_to_the_evidence():
    rounds = [result.rounds for result in campaign("Normal", 1, 0, repeats=3)]
    assert all(map(int.__lt__, rounds, rounds[1:]))


@pytest.mark.parametrize("noise", ["Normal", "Skewed, with drift 3"])
def test_luck_is_not_verified_and_a_true_gain_is(noise):
    assert not any(is_improved(campaign(noise, 0, seed)[0]) for seed in range(20))
    assert sum(is_improved(campaign(noise, 1, seed)[0]) for seed in range(20)) >= 17
