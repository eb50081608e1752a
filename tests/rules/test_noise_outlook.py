from random import Random

import pytest
from msgspec.structs import replace

from loreleyd.cli.doctor.noise import noise_finding
from loreleyd.domain.campaign import Baseline, Epoch
from loreleyd.domain.comparison import Comparison, Round
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import Objective, Objectives
from loreleyd.rules.measuring import comparing
from loreleyd.rules.measuring.outlook import smallest_gain, smallest_gain_now


@pytest.mark.parametrize(
    ("readings", "run_seconds", "status", "said"),
    [
        ([123456] * 3, 1, "ok", "a job costs one run"),
        ([0.02] * 3, 1, "ok", "may be rounding"),
        ([99, 100, 101], 1, "ok", "by 1% over 3 runs, so a gain of 1.1% can be seen"),
        ([99, 100, 101], 600, "ok", "a gain of 4.2% can be seen"),
        ([70, 100, 130], 1, "warning", "varies by 30%"),
        ([-1, 0, 1], 1, "warning", "varies by 1 over"),
    ],
)
def test_what_doctor_says_of_the_noise(readings, run_seconds, status, said):
    finding = noise_finding("seconds", readings, run_seconds, 1200)
    assert finding.status == status and said in finding.message
    assert ("instructions" in (finding.remedy or "")) == (status == "warning")


@pytest.mark.parametrize(("root", "direction"), [(100, "min"), (0, "max"), (-100, "max")])
def test_the_smallest_gain_that_is_promised_is_mostly_credited(root, direction):
    metric, random, recent, found = Objective("m", direction), Random(0), [], 0
    better = root + metric.sign * smallest_gain(1, 1, 1200)
    for _ in range(100):
        comparison = Comparison(commit="ours", against="theirs")
        while comparison.is_open:
            latest = Round(*({"m": random.gauss(value, 1)} for value in (better, root)))
            comparison = replace(comparison, rounds=(*comparison.rounds, latest))
            comparison = comparing.assessed(comparison, [metric], recent[-4:], max_seconds=1200)
        recent.append(comparison)
        found += metric.sign * comparison.credits["m"].mean > 0
    assert found >= 85


def test_before_any_rounds_the_noise_of_a_time_shrinks_with_it():
    root = Evaluation(outcome="passed", metrics={"seconds": 3.0})
    epoch = Epoch(
        root="root",
        objectives=Objectives({"seconds": "min"}),
        baseline=Baseline(evaluation=root, spread={"seconds": 0.3}),
        noisy=("seconds",),
    )
    found = [smallest_gain_now(epoch, [], {"seconds": base}, 1200) for base in (3.0, 1.0)]
    assert found == pytest.approx([smallest_gain(spread, 0, 1200) for spread in (0.3, 0.1)])
