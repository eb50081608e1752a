"""Decides what a free worker does next, from the campaign as it is at that moment."""

from collections.abc import Collection, Sequence

from loreleyd.campaign import briefs, budget, measurements, recovery, verification
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.assignment import Task
from loreleyd.store import jobs
from loreleyd.store.hosts import Host
from loreleyd.store.jobs import LISTED_KINDS, NewJob, OpenJob
from loreleyd.store.state import State
from loreleyd.store.transaction import Tx

# While one of these is open no job starts: no score can be trusted, or the host must be quiet.
_BLOCKING = ("baseline", "recheck", "rescore", "verify")


async def claim(tx: Tx, campaign: Campaign, host: Host, worker: int) -> Task | None:
    """In order: measurements, work already paid for, queued jobs, a merge, a sampled job."""
    await recovery.reclaim_worker(tx, host, worker)
    await campaign.archive.offer_pending(tx)
    while job := await _next_job(tx, campaign, host):
        if job.kind in LISTED_KINDS:
            lease, checkpoint = await jobs.start(tx, job, host.id, worker)
            return await briefs.assemble(tx, campaign.settings, job, lease, checkpoint)
        if measurement := await measurements.start(tx, campaign.settings, job, host, worker):
            return measurement
    return None


async def _next_job(tx: Tx, campaign: Campaign, host: Host) -> OpenJob | None:
    state, open_jobs = tx.state, await jobs.all_open(tx)
    queued = [job for job in open_jobs if job.status == "queued"]
    running = {job.kind for job in open_jobs if job.status == "running"}
    kinds = {job.kind for job in open_jobs}

    if state.baseline is None and "baseline" not in kinds and not state.halt:
        return await _queue(tx, NewJob(kind="baseline", base_commit=state.root))
    for job in sorted(queued, key=lambda job: job.kind == "verify"):
        if job.kind not in LISTED_KINDS and _may_measure(job, state, running):
            return job
    if state.paused or host.only_measures:
        return None
    if state.baseline and not kinds.intersection(_BLOCKING):
        for job in sorted(queued, key=lambda job: (job.needs_agent, job.kind != "manual")):
            if job.kind in LISTED_KINDS and _is_affordable(job, state, open_jobs):
                return job
        if new := await _sample(tx, campaign, open_jobs):
            return await _queue(tx, new)
    if running:
        return None
    if verification.is_due(state, campaign.settings):
        return await jobs.get(tx, await verification.request(tx))
    _note_idle(tx, queued)
    return None


def _may_measure(job: OpenJob, state: State, running: Collection[str]) -> bool:
    if job.kind == "duel":  # one at a time, since each may change the leader
        return "duel" not in running
    if job.kind == "verify" and running:  # their rework deadlines would run out behind it
        return False
    return job.kind == "baseline" or state.baseline is not None


def _is_affordable(job: OpenJob, state: State, open_jobs: Sequence[OpenJob]) -> bool:
    return not job.needs_agent or not budget.job_refusal(state, open_jobs, planned=True)


async def _sample(tx: Tx, campaign: Campaign, open_jobs: Sequence[OpenJob]) -> NewJob | None:
    state = tx.state
    if state.halt or _goal_is_met(state):
        return None
    unaffordable = budget.job_refusal(state, open_jobs, planned=False)
    may_pay = not unaffordable and state.agent_jobs < state.limits.max_jobs
    if not state.objectives or state.leader is None or state.last_candidate == 0:
        island = state.agent_jobs % campaign.settings.search.islands
        seed = NewJob(kind="seed", base_commit=state.root, island=island, from_leader=True)
        return seed if may_pay else None

    search = campaign.archive.search(state)
    archive, trials = await campaign.archive.load(tx), await campaign.archive.trials(tx)
    leader_stands = all(job.kind != "duel" for job in open_jobs)
    may_merge = leader_stands and not (campaign.settings.judge and unaffordable)
    if may_merge and (merge := search.next_merge(archive, trials, merges_done=state.merge_jobs)):
        return NewJob(
            kind="merge", base_commit=merge.base, donor_commit=merge.donor, island=merge.island
        )
    if not may_pay:
        return None
    jobs_left = state.limits.max_jobs - state.agent_jobs
    choice = search.choose(archive, trials, number=state.agent_jobs, jobs_left=jobs_left)
    return NewJob(
        kind="evolution",
        base_commit=choice.base,
        island=choice.island,
        inspirations=choice.inspirations,
        from_leader=choice.from_leader,
    )


def _goal_is_met(state: State) -> bool:
    return not state.objectives and state.leader not in (None, state.root)


def _note_idle(tx: Tx, queued: Sequence[OpenJob]) -> None:
    state = tx.state
    budget.run_clock(tx, running=False)
    if state.halt:
        reason = state.halt
    elif _goal_is_met(state):
        reason = "a candidate passed, and there is no objective to improve"
    elif state.agent_jobs >= state.limits.max_jobs and not queued:
        reason = f"max_jobs ({state.limits.max_jobs}) is spent"
    else:
        reason = budget.job_refusal(state, (), planned=False) or "there is nothing to do"
    if state.idle != reason:
        state.idle = reason
        tx.emit("idle", reason=reason)


async def _queue(tx: Tx, new: NewJob) -> OpenJob:
    return await jobs.get(tx, await jobs.add(tx, new))
