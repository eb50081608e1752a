import pytest

from loreleyd.domain.attempt import Attempt
from loreleyd.domain.campaign import Baseline, Health
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Failure, Job
from loreleyd.rules import health as rules
from loreleyd.rules.rework import failure_of

FAILURES = {
    "t": Failure(reason="candidate_failed", stage="test", summary="a test fails"),
    "a": Failure(reason="agent_failed", stage="coding", summary="out of cheese"),
    "e": Failure(reason="evaluator_failed", stage="unknown", summary="boom"),
    "c": Failure(reason="infrastructure_failed", stage="checkout", summary="git broke"),
}


@pytest.mark.parametrize(
    ("jobs", "patience", "halt", "rechecks"),
    [
        # Each letter is a job's failure, `+` a pass, and `f` one that the judge flagged.
        ("tt", 3, None, False),
        ("ttt", 3, "patience ran out: no pass in 3 jobs", False),
        ("tt+tt", 3, None, False),
        ("tft", 3, "patience ran out", False),
        ("aaaa", 20, None, False),
        ("aaaaa", 20, "5 jobs in a row failed, the last as agent_failed: out of cheese", False),
        ("aaaataaaa", 20, None, False),
        ("aaaa+a", 20, None, False),
        ("eeeec", 20, "git broke", False),
        ("aaaae", 20, None, True),
        ("aaaaat", 6, "out of cheese", False),  # the first reason stands
    ],
)
def test_when_spending_stops(jobs, patience, halt, rechecks):
    health = Health()
    for job in jobs:
        if job in FAILURES:
            health = rules.after_failure(health, patience, FAILURES[job])
        else:
            health = rules.after_pass(health, patience, flagged=job == "f")
    assert halt in health.halt if halt else health.halt is None
    assert rules.needs_recheck(health, FAILURES[jobs[-1]]) == rechecks


@pytest.mark.parametrize(
    ("at_first", "now", "goes_on"),
    [
        ("passed", "passed", True),
        ("candidate_failed", "candidate_failed", True),
        ("passed", "candidate_failed", False),
        ("candidate_failed", "evaluator_failed", False),
    ],
)
def test_the_roots_recheck_tells_who_broke_the_evaluator(at_first, now, goes_on):
    baseline = Baseline(evaluation=Evaluation(outcome=at_first))
    health = rules.after_recheck(Health(faults_in_a_row=5), baseline, Evaluation(outcome=now))
    assert (health == Health()) if goes_on else "on the root too" in health.halt


@pytest.mark.parametrize(("earlier", "is_given_up"), [(0, False), (3, False), (4, True)])
def test_a_job_is_given_up_at_its_fifth_interruption(earlier, is_given_up):
    job = Job(kind="seed", base_commit="root", interruptions=earlier)
    assert bool(rules.gives_up_on(job, "a crash")) == is_given_up


def test_an_evaluator_failure_that_names_no_stage_has_the_root_checked():
    bare = Attempt(number=1, draft=None, evaluation=Evaluation(outcome="evaluator_failed"))
    failure = failure_of([bare])
    health = rules.after_failure(Health(faults_in_a_row=4), 20, failure)
    assert rules.needs_recheck(health, failure) and health.halt is None
