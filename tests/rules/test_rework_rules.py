from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from loreleyd.domain.attempt import Attempt, Draft
from loreleyd.domain.evaluation import Capsule, Evaluation
from loreleyd.rules.rework import ReworkPolicy, failure_of
from loreleyd.settings.judge import JudgeSettings
from loreleyd.settings.rework import ReworkSettings

DRAFT = Draft(commit="c", tree="t", report="", diff_summary="", started_at=datetime.now(UTC))
CRASH = Evaluation(outcome="evaluator_failed", summary="boom")


def failed(kind, **more):
    capsule = Capsule(text="why", safe=True)
    usual = Evaluation(
        outcome="candidate_failed", failure_kind=kind, repairable=True, capsule=capsule
    )
    return replace(usual, **more)


def attempts(*evaluations):
    return [Attempt(number=1, draft=DRAFT, evaluation=each) for each in evaluations]


@pytest.mark.parametrize(
    ("settings", "evaluations", "objection"),
    [
        ({}, [failed("test")], None),
        ({}, [failed("test")] * 2, "rework.max_attempts (1) is spent"),
        ({"max_attempts": 3}, [failed("test")] * 3, None),
        ({"max_attempts": 3}, [failed("test")] * 4, "rework.max_attempts (3) is spent"),
        ({"enabled": False}, [failed("test")], "rework is off"),
        ({"max_seconds": 0}, [failed("test")], "rework is off"),
        ({}, [CRASH], "the failure is not the candidate's"),
        ({}, [failed("test", repairable=False)], "the failure is not marked as repairable"),
        ({}, [failed("test", capsule=Capsule(text="", safe=False))], "its capsule did not pass"),
        ({}, [failed("benchmark")], "benchmark is not in rework.failure_kinds"),
        ({}, [failed("scope")], "scope is not in rework.failure_kinds"),
        ({"failure_kinds": ["scope"]}, [failed("scope")], None),
        ({"failure_kinds": ["no_change"]}, [failed("no_change")], None),
        ({"max_attempts": 9}, [failed("test"), failed("no_change")], "the rework changed nothing"),
    ],
)
def test_what_goes_back_to_the_agent(settings, evaluations, objection):
    policy = ReworkPolicy(ReworkSettings(**settings))
    found = policy.objection(evaluations[-1], attempts(*evaluations[:-1]))
    assert found.startswith(objection) if objection else found is None


@pytest.mark.parametrize(
    ("fail_action", "kinds", "objection"),
    [
        ("retry", "judge", None),
        ("retry", "test judge", None),
        ("retry", "judge test", None),
        ("retry", "judge judge", "judge.max_iterations (2) is spent"),
        ("retry", "test judge test", "rework.max_attempts (1) is spent"),
        ("stop", "judge", "judge.fail_action is stop"),
    ],
)
def test_the_judge_and_the_evaluator_each_have_a_budget(fail_action, kinds, objection):
    judge = JudgeSettings(fail_action=fail_action, max_iterations=2)
    *earlier, last = map(failed, kinds.split())
    assert ReworkPolicy(ReworkSettings(), judge).objection(last, attempts(*earlier)) == objection


@pytest.mark.parametrize(
    ("evaluations", "reason", "kind"),
    [
        ([failed("test"), failed("lint")], "candidate_failed", "lint"),
        ([failed("test"), failed("no_change")], "candidate_failed", "test"),
        ([failed("no_change")], "no_change", "no_change"),
        ([failed("test"), failed("scope")], "scope_violation", "scope"),
        ([failed("test"), CRASH], "evaluator_failed", None),
    ],
)
def test_what_a_job_ends_with(evaluations, reason, kind):
    failure = failure_of(attempts(*evaluations))
    assert (failure.reason, failure.kind) == (reason, kind)
