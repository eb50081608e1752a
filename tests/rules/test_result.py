"""The headline, the verdict and the branch are those of one commit."""

from datetime import UTC, datetime

import pytest

from loreleyd.domain.campaign import Baseline, CampaignState, Epoch, Standing
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.verification import Finalist, Verification
from loreleyd.rules.result import commit_to_merge, result_of
from loreleyd.text.words import score_and_threshold
from loreleyd.views.wording import gain_in_words, result_in_words

MS = {"best": 37.0, "lesser": 80.0, "root": 100.0}
FAILS = Finalist(commit="best", failure="a test failed")


def measured(commit, gain):
    return Finalist(commit=commit, gain=gain, interval=(gain - 2, gain + 2))


def verification(verdict, *finalists):
    """The last finalist that did not fail is the winner."""
    winner = next((each for each in reversed(finalists) if not each.failure), Finalist(commit=""))
    return Verification(
        verdict=verdict, commit=winner.commit or None, gain=winner.gain, interval=winner.interval,
        baseline=100.0, finalists=finalists, confidence=0.95, rounds=5, held_out=False,
        finished_at=datetime.now(UTC),
    )  # fmt: skip


def told(checked, leader="best", root="passed"):
    baseline = Baseline(evaluation=Evaluation(outcome=root, metrics={"ms": MS["root"]}))
    epoch = Epoch(root="root", objectives=Objectives({"ms": "min"}), baseline=baseline)
    standing = Standing(leader=leader, verification=checked)
    state = CampaignState(name="c", epoch=epoch, standing=standing)
    if (commit := commit_to_merge(state)) is None:
        return None
    result = result_of(state, Candidate(commit=commit, estimates={"ms": MS[commit]}))
    return f"{commit} on {result.branch[11:]}, {result.verdict}: {result_in_words(result)}"


@pytest.mark.parametrize(
    ("checked", "words"),
    [
        (None, "best on best, unverified: ms 100 -> 37 (63.0% better)"),
        (
            verification("improved", measured("best", 60)),
            "best on verified, improved: ms 100 -> 40 (60.0% better, from 58.0% to 62.0%)",
        ),
        (
            verification("improved", FAILS, measured("lesser", 19)),
            "lesser on verified, improved: ms 100 -> 81 (19.0% better, from 17.0% to 21.0%)",
        ),
        (
            verification("improved", measured("lesser", 19)),
            "best on best, unverified: ms 100 -> 37 (63.0% better)",
        ),
        (
            verification("regressed", measured("best", -5)),
            "best on best, regressed: ms 100 -> 105 (5.0% worse, from 3.0% to 7.0%)",
        ),
        (
            verification("no_evidence", measured("best", -5), measured("lesser", 1)),
            "best on best, regressed: ms 100 -> 105 (5.0% worse, from 3.0% to 7.0%)",
        ),
        (
            verification("no_evidence", measured("best", 1)),
            "best on best, no_evidence: ms 100 -> 99 (unclear: a gain of -1.0% to 3.0%)",
        ),
        (
            verification("no_evidence", FAILS),
            "best on best, failed: it failed when it was run again",
        ),
    ],
)
def test_a_result_has_its_own_figures_and_verdict(checked, words):
    assert told(checked) == words


def test_the_root_is_no_result_and_a_failing_root_gives_no_gain():
    assert told(None, leader="root") is None
    assert told(None, root="candidate_failed") == "best on best, unverified: it passes; ms 37"


def test_a_gain_that_is_no_share_names_its_metric():
    assert gain_in_words(8, (6, 9), 0, "score") == "8 better in score, from 6 to 9"
    assert gain_in_words(1, None, 100_000, "ms") == "1 better in ms"


def test_a_score_never_reads_as_the_threshold_that_it_missed():
    assert score_and_threshold(0.696, 0.7) == ("0.696", "0.700")
    assert score_and_threshold(0.7, 0.7) == ("0.70", "0.70")
