"""What a free worker does next.

In order: a measurement, work already paid for, another queued job, a merge, a new agent job. With
none of those, and once all running work has ended, the campaign is wound up. Rounds of side-by-side
measurement are not among them, since they have workers of their own.
"""

from collections.abc import Sequence

from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.job import Job
from loreleyd.domain.value import Value
from loreleyd.rules.budget import job_refusal

# While one of these is open no job starts: no score can be trusted, or the host must be quiet.
_BLOCKING = ("baseline", "recheck", "rescore", "verify")
_GOAL_IS_MET = "a candidate passed, and there is no objective to improve"


class Situation(Value, kw_only=True):
    state: CampaignState
    open_jobs: Sequence[Job] = ()  # oldest first
    comparing: int = 0  # how many comparisons wait for more rounds
    workers: int = 1  # on all hosts
    only_measures: bool = False  # this host calls no agent
    has_judge: bool = False
    plans: bool = True  # whether a new job may need a planning call

    def has_open(self, *kinds: str) -> bool:
        return any(job.kind in kinds for job in self.open_jobs)

    @property
    def is_busy(self) -> bool:
        return self.comparing > 0 or any(job.is_running for job in self.open_jobs)


def needs_baseline(now: Situation) -> bool:
    return not (now.state.epoch.baseline or now.state.health.halt or now.has_open("baseline"))


def next_queued(now: Situation) -> Job | None:
    queued = [job for job in now.open_jobs if not job.is_running]
    for job in sorted(queued, key=lambda job: job.kind == "verify"):
        if not job.makes_commit and _may_measure(job, now):
            return job
    if _may_start_jobs(now):
        for job in sorted(queued, key=lambda job: (job.needs_agent, job.kind != "manual")):
            if job.makes_commit and not (job.needs_agent and _why_not_pay(now, planned=True)):
                return job
    if may_carry(now):
        return next((job for job in queued if job.id == now.state.carrying.job), None)
    return None


def may_move_root(now: Situation) -> bool:
    """Jobs in flight finish on the root that they began on."""
    is_working = any(job.is_running and job.makes_commit for job in now.open_jobs)
    return now.state.upstream.moving_to is not None and not is_working


def may_carry(now: Situation) -> bool:
    """It calls no agent, so even a host that only measures does it, unless a judge must be paid."""
    state = now.state
    is_held = state.health.paused or state.upstream.moving_to or now.has_open(*_BLOCKING)
    can_judge = not now.has_judge or not (now.only_measures or _why_not_pay(now, planned=False))
    return bool(state.epoch.baseline and state.carrying.waiting and not is_held and can_judge)


def may_merge(now: Situation) -> bool:
    """A merge calls no agent, but the judge must be paid to see it."""
    can_judge = not (now.has_judge and _why_not_pay(now, planned=False))
    return _may_sample(now) and not starts_from_root(now.state) and can_judge


def may_buy_job(now: Situation) -> bool:
    """While measuring is far behind, a new job would build on a base that is known to be stale."""
    state = now.state
    has_jobs_left = state.counters.agent_jobs < state.budget.limits.max_jobs
    keeps_up = now.comparing <= 2 * now.workers + 2
    return _may_sample(now) and has_jobs_left and keeps_up and not _why_not_pay(now, planned=False)


def starts_from_root(state: CampaignState) -> bool:
    """Whether a new job is a seed, which has no history to draw on."""
    return not state.objectives or state.leader is None or state.counters.candidates == 0


def may_wind_up(now: Situation) -> bool:
    """Asked only when no job could be started."""
    return not (now.state.health.paused or now.only_measures or now.is_busy)


def idle_reason(now: Situation) -> str:
    state, max_jobs = now.state, now.state.budget.limits.max_jobs
    if state.health.halt:
        return state.health.halt
    if _goal_is_met(state):
        return _GOAL_IS_MET
    if state.counters.agent_jobs >= max_jobs and not now.open_jobs:
        return f"max_jobs ({max_jobs}) is spent"
    return _why_not_pay(now, planned=False) or "there is nothing to do"


def awaited_by(job: Job, now: Situation) -> str:
    """What a queued job waits for while a daemon runs. It completes "It waits for"."""
    state = now.state
    if job.kind != "baseline" and state.epoch.baseline is None:
        return "the root to be measured"
    if job.kind == "verify" and now.is_busy:
        return "running jobs and measurements to end"
    if not job.makes_commit:
        return "a free worker"
    if state.health.paused:
        return "`loreleyd resume`, since the campaign is paused"
    if state.upstream.moving_to:
        return "the rebase"
    if now.has_open(*_BLOCKING):
        return "the verification" if now.has_open("verify") else "commits to be measured again"
    if job.needs_agent and state.health.halt:
        return "`loreleyd resume`, since spending has stopped"
    if job.needs_agent and (why := _why_not_pay(now, planned=True)):
        return f"room in the budget: {why}"
    return "a free worker"


def why_no_job(now: Situation) -> str | None:
    """Why none would start even after `resume`."""
    state, max_jobs = now.state, now.state.budget.limits.max_jobs
    open_jobs = [job for job in now.open_jobs if job.makes_commit]
    if state.is_being_rebuilt or any(job.is_running or not job.needs_agent for job in open_jobs):
        return None
    if not open_jobs and _goal_is_met(state):
        return _GOAL_IS_MET
    if not open_jobs and state.counters.agent_jobs >= max_jobs:
        return f"max_jobs ({max_jobs}) is spent"
    return job_refusal(state.budget, now.open_jobs, planned=bool(open_jobs))


def _may_measure(job: Job, now: Situation) -> bool:
    if job.kind == "verify" and now.is_busy:  # it needs a quiet host, and a settled ranking
        return False
    return job.kind == "baseline" or now.state.epoch.baseline is not None


def _may_start_jobs(now: Situation) -> bool:
    is_held = now.state.health.paused or now.only_measures or now.has_open(*_BLOCKING)
    return now.state.epoch.baseline is not None and not is_held and not now.state.upstream.moving_to


def _may_sample(now: Situation) -> bool:
    state = now.state
    is_over = state.health.halt or _goal_is_met(state)
    return _may_start_jobs(now) and not is_over and not state.is_being_rebuilt


def _why_not_pay(now: Situation, *, planned: bool) -> str | None:
    planned = planned or not now.plans
    return now.state.health.halt or job_refusal(now.state.budget, now.open_jobs, planned=planned)


def _goal_is_met(state: CampaignState) -> bool:
    return not state.objectives and state.leader not in (None, state.root)
