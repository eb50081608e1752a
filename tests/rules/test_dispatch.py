import pytest
from msgspec.structs import replace

from loreleyd.domain.budget import Budget, Limits, Spending
from loreleyd.domain.campaign import Baseline, CampaignState, Counters, Epoch, Health, Standing
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Job
from loreleyd.domain.objectives import Objectives
from loreleyd.rules import dispatch

EPOCH = Epoch(
    root="root",
    objectives=Objectives({"score": "max"}),
    baseline=Baseline(evaluation=Evaluation(outcome="passed")),
)
UNDER_WAY = CampaignState(
    name="c",
    epoch=EPOCH,
    budget=Budget(limits=Limits(max_jobs=10)),
    standing=Standing(leader="best"),
    counters=Counters(candidates=1, agent_jobs=1),
)
UNMEASURED = {"epoch": replace(EPOCH, baseline=None)}
PAUSED, HALTED = {"health": Health(paused=True)}, {"health": Health(halt="the key is dead")}
NO_JOBS_LEFT = {"counters": Counters(candidates=1, agent_jobs=10)}
NO_MONEY = {
    "budget": Budget(
        limits=Limits(max_jobs=10, max_cost_usd=4), spending=Spending(cost_usd=4, dearest_usd=1)
    )
}
GOAL_MET = {"epoch": replace(EPOCH, objectives=Objectives())}


def situation(state=None, jobs="", **more):
    """A job is its kind; `*` marks one that runs, and `+` one whose agent has been paid."""

    def job(word):
        new = Job(kind=word.strip("*+"), base_commit="root")
        status = "running" if "*" in word else "queued"
        return replace(new, status=status, needs_agent=new.calls_agent and "+" not in word)

    open_jobs = [job(word) for word in jobs.split()]
    return dispatch.Situation(state=replace(UNDER_WAY, **state or {}), open_jobs=open_jobs, **more)


@pytest.mark.parametrize(
    ("state", "jobs", "chosen"),
    [
        ({}, "evolution manual seed+ rescore", "rescore"),
        ({}, "evolution manual seed+", "seed"),
        ({}, "evolution manual", "manual"),
        ({}, "verify rescore", "rescore"),
        ({}, "verify evolution*", None),
        ({}, "recheck* manual", None),
        (UNMEASURED, "rescore manual baseline", "baseline"),
        (UNMEASURED, "baseline* rescore manual", None),
        (PAUSED, "manual seed+", None),
        (PAUSED, "verify", "verify"),
        (HALTED, "manual", None),
        (HALTED, "manual seed+", "seed"),
        (NO_MONEY, "manual", None),
        (NO_MONEY, "manual merge", "merge"),
        (NO_JOBS_LEFT, "manual", "manual"),
    ],
)
def test_which_queued_job_starts(state, jobs, chosen):
    job = dispatch.next_queued(situation(state, jobs))
    assert (job and job.kind) == chosen


@pytest.mark.parametrize(
    ("now", "merges", "buys"),
    [
        (situation(), True, True),
        (situation({"counters": Counters()}), False, True),
        (situation(NO_JOBS_LEFT), True, False),
        (situation(NO_MONEY), True, False),
        (situation(NO_MONEY, has_judge=True), False, False),
        (situation(comparing=4), True, True),
        (situation(comparing=5), True, False),
        (situation(jobs="verify"), False, False),
        (situation(only_measures=True), False, False),
        *((situation(state), False, False) for state in (UNMEASURED, PAUSED, HALTED, GOAL_MET)),
    ],
)
def test_whether_new_work_is_sampled(now, merges, buys):
    assert (dispatch.may_merge(now), dispatch.may_buy_job(now)) == (merges, buys)


@pytest.mark.parametrize(
    ("now", "needed"),
    [
        (situation(UNMEASURED), True),
        (situation(UNMEASURED, "baseline*"), False),
        (situation(UNMEASURED | HALTED), False),
        (situation(), False),
    ],
)
def test_the_baseline_is_taken_once(now, needed):
    assert dispatch.needs_baseline(now) == needed


@pytest.mark.parametrize(
    ("now", "reason"),
    [
        (situation(HALTED | NO_JOBS_LEFT), "the key is dead"),
        (situation(GOAL_MET), "a candidate passed, and there is no objective to improve"),
        (situation(NO_JOBS_LEFT), "max_jobs (10) is spent"),
        (situation(NO_JOBS_LEFT | NO_MONEY, "manual"), "max_cost_usd ($4) leaves no room for more"),
        (situation(NO_JOBS_LEFT, "seed*"), None),
        (situation(NO_JOBS_LEFT, comparing=1), None),
        (situation(NO_JOBS_LEFT | PAUSED), None),
    ],
)
def test_when_and_why_a_campaign_goes_idle(now, reason):
    assert (dispatch.idle_reason(now) if dispatch.may_wind_up(now) else None) == reason
