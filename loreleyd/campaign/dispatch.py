"""Gives a free worker its next task, from the campaign as it is at that moment."""

from msgspec.structs import replace

from loreleyd.campaign import briefs, carrying, health, queue, rebasing, recovery, spending, team
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import checks, measurements, rounds, scoring, verification
from loreleyd.domain.assignment import Task
from loreleyd.domain.job import Job
from loreleyd.rules import dispatch as rules
from loreleyd.rules.measuring import verifying
from loreleyd.store import comparisons, hosts, jobs
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx


async def claim(tx: Tx, campaign: Campaign, host: Host, worker: int) -> Task | None:
    """Workers numbered beyond the host's own are its lanes, which take rounds and nothing else."""
    await recovery.reclaim_worker(tx, host, worker)
    if worker > host.workers:
        return await rounds.plan(tx, campaign.settings, host, worker)
    while job := await _next_job(tx, campaign, host):
        if job.makes_commit:
            return await _start(tx, campaign, job, host, worker)
        if measurement := await measurements.start(tx, campaign.settings, job, host, worker):
            return measurement
    return None


async def _start(tx: Tx, campaign: Campaign, job: Job, host: Host, worker: int) -> Task:
    settings = campaign.settings
    agent = await team.agent_for(tx, settings, job) if job.calls_agent else None
    lease, progress = await queue.start(tx, job, host, worker, agent)
    if agent and not job.planned and not settings.team[agent].planning.enabled:
        await jobs.skip_plan(tx, job.id)
    return await briefs.assemble(tx, settings, replace(job, agent=agent), lease, progress)


async def _next_job(tx: Tx, campaign: Campaign, host: Host) -> Job | None:
    comparing = await comparisons.count_waiting(tx)
    now = rules.Situation(
        state=tx.state,
        open_jobs=await jobs.all_open(tx),
        comparing=comparing,
        workers=await hosts.workers_alive(tx) if comparing else host.workers,
        only_measures=host.only_measures,
        has_judge=campaign.settings.judge is not None,
        plans=any(agent.planning.enabled for agent in campaign.settings.team.values()),
    )
    if rules.may_move_root(now):
        await rebasing.move(tx)
        return None  # until this host's actors have been built for the new root
    if rules.needs_baseline(now):
        return await queue.add(tx, Job(kind="baseline", base_commit=tx.state.root))
    if job := rules.next_queued(now):
        return job
    if rules.may_carry(now):
        if job := await carrying.next_merge(tx):
            return job
        now = replace(now, state=tx.state)
    if job := await _sample(tx, campaign, now):
        return await queue.add(tx, job)
    return await _wind_up(tx, campaign, now) if rules.may_wind_up(now) else None


async def _sample(tx: Tx, campaign: Campaign, now: rules.Situation) -> Job | None:
    state, may_merge, may_buy = tx.state, rules.may_merge(now), rules.may_buy_job(now)
    number = state.counters.agent_jobs
    if may_buy and (job := await carrying.next_to_redo(tx)):
        return job
    if may_buy and rules.starts_from_root(state):
        island = number % campaign.settings.search.islands
        return Job(kind="seed", base_commit=state.root, island=island, from_leader=True)
    if not (may_merge or may_buy):
        return None

    search = campaign.archive.search(state)
    archive, trials = await campaign.archive.load(tx), await campaign.archive.trials(tx)
    merges_done = state.counters.merge_jobs
    if may_merge and (merge := search.next_merge(archive, trials, merges_done=merges_done)):
        return Job(
            kind="merge", base_commit=merge.base, donor_commit=merge.donor, island=merge.island
        )
    if not may_buy:
        return None
    jobs_left = state.budget.limits.max_jobs - number
    choice = search.choose(archive, trials, number=number, jobs_left=jobs_left)
    return Job(
        kind="evolution",
        base_commit=choice.base,
        island=choice.island,
        inspirations=choice.inspirations,
        from_leader=choice.from_leader,
    )


async def _wind_up(tx: Tx, campaign: Campaign, now: rules.Situation) -> Job | None:
    """Settles what is unclear, then verifies, and only then calls the campaign idle."""
    if await scoring.look_again(tx) or await checks.check_leader(tx):
        return None
    if verifying.is_due(tx.state, is_configured=campaign.settings.verify is not None):
        return await verification.request(tx)
    spending.run_clock(tx, running=False)
    health.set_idle(tx, rules.idle_reason(now))
    return None
