import subprocess
import sys

import msgspec
import numpy as np
import pytest
from scipy import stats

from loreleyd.rules.comparison import DUEL_ROUNDS, Conclusion, challenger_wins, conclude
from tests.bench.verification import MAX_FALSE, MIN_FOUND, NOISES, rates

NOISY = [10.0, 11.0, 9.5, 10.4, 9.1, 10.2]


def decide(root, tested=None, confidence=0.95, **finalists):
    return conclude(root, finalists, tested=tested or len(finalists), confidence=confidence)


@pytest.mark.parametrize(
    ("value", "verdict"), [(101.0, "improved"), (100.0, "no_evidence"), (99.0, "regressed")]
)
def test_a_deterministic_metric_is_believed_without_spread(value, verdict):
    found = decide([100.0] * 2, a=[value] * 2)
    assert (found.verdict, found.commit, found.gain) == (verdict, "a", value - 100)
    assert found.interval == (value - 100, value - 100)


def test_rounding_error_is_no_gain():
    assert decide([0.3] * 5, a=[0.1 + 0.2] * 5).verdict == "no_evidence"
    assert not challenger_wins([0.1 + 0.2] * 3, [0.3] * 3)


def test_the_interval_is_a_paired_t_interval_with_its_error_shared_out():
    ours = [12.0, 12.5, 11.9, 12.1, 11.0, 12.9]
    low, high = decide(NOISY, tested=5, a=ours).interval
    above = stats.ttest_rel(ours, NOISY, alternative="greater").confidence_interval(1 - 0.0075)
    below = stats.ttest_rel(ours, NOISY, alternative="less").confidence_interval(1 - 0.0025)
    assert (low, high) == pytest.approx((above.low, below.high))


def test_a_proven_gain_beats_a_larger_unproven_one():
    found = decide(NOISY, wild=[50.0, 0.0, 40.0, -5.0, 30.0, 2.0], steady=[x + 1 for x in NOISY])
    assert (found.verdict, found.commit) == ("improved", "steady")
    assert found.finalists["wild"].gain > found.gain


def test_regressed_needs_every_finalist_to_be_worse():
    worse = [x - 1 for x in NOISY]
    assert decide(NOISY, a=worse, b=worse).verdict == "regressed"
    found = decide(NOISY, a=worse, b=[30.0, -20.0, 25.0, -15.0, 20.0, -10.0])
    assert (found.verdict, found.commit) == ("no_evidence", "b")


def test_when_every_finalist_failed_there_is_no_winner():
    found = decide(NOISY, tested=3)
    assert (found.verdict, found.commit) == ("no_evidence", None)


def test_a_conclusion_can_be_stored_as_json():
    found = decide(NOISY, a=NOISY[::-1])
    assert msgspec.json.decode(msgspec.json.encode(found), type=Conclusion) == found


@pytest.mark.parametrize("noise", NOISES)
def test_luck_is_not_verified_and_a_true_gain_is(noise):
    false, covered = rates(noise, 0.0, seed=0)
    assert false <= MAX_FALSE
    assert covered >= 0.95
    assert rates(noise, 2.0, seed=0)[0] >= MIN_FOUND


@pytest.mark.parametrize(("gain", "low", "high"), [(1.0, 0.85, 1.0), (-1.0, 0.0, 0.15)])
def test_a_duel_usually_goes_to_the_better_commit(gain, low, high):
    duels = np.random.default_rng(0).standard_normal((1000, 2, DUEL_ROUNDS))
    assert low <= np.mean([challenger_wins(ours + gain, theirs) for ours, theirs in duels]) <= high


def test_a_duel_does_not_load_scipy():
    code = (
        "import sys; from loreleyd.rules.comparison import challenger_wins;"
        "print(challenger_wins([2.0], [1.0]), 'scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"
