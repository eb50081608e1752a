"""Gives each job to one of the campaign's agents, and to another when that one cannot go on."""

from random import Random

from loreleyd.campaign import health, spending
from loreleyd.domain.job import Job, Lease
from loreleyd.domain.usage import CallRequest
from loreleyd.rules import team as rules
from loreleyd.rules.budget import Wait
from loreleyd.rules.duplication import share_gained
from loreleyd.settings.root import Settings
from loreleyd.store.read_models import agents
from loreleyd.store.transaction import Tx


async def agent_for(tx: Tx, settings: Settings, job: Job) -> str:
    """A job that was interrupted stays with its agent, unless another is ready sooner."""
    ready = rules.soonest_ready(tx.state.budget, _providers(settings), tx.now)
    if job.agent and (job.agent in ready or (job.agent in settings.team and not job.needs_agent)):
        return job.agent
    if len(ready) == 1:
        return ready[0]
    outcomes = [_outcome(each) for each in await agents.latest_jobs(tx, rules.RECENT_JOBS)]
    dice = Random(f"agent:{settings.search.seed}:{tx.state.counters.agent_jobs}")
    return rules.choose(ready, outcomes, dice)


async def reserve(tx: Tx, settings: Settings, lease: Lease, call: CallRequest) -> str | Wait | None:
    """A refusal puts the job back in the queue with its progress, for `agent_for` to hand on."""
    budget, team = tx.state.budget, _providers(settings)
    own = rules.ready_at(budget, [call.provider], tx.now)
    if call.has_stand_ins and own > tx.now:
        provider = budget.providers[call.provider]
        if any(rules.ready_at(budget, providers, tx.now) < own for providers in team.values()):
            return f"another agent takes it over, since {provider.set_aside or provider.trouble}"
        if provider.set_aside:
            health.halt(tx, f"no agent is left: {provider.set_aside}")
    return await spending.reserve(tx, lease, call)


def _providers(settings: Settings) -> dict[str, list[str]]:
    return {
        name: [phase.provider for phase in agent.phases] for name, agent in settings.team.items()
    }


def _outcome(job: agents.AgentsJob) -> rules.Outcome:
    gain = 0.0
    if job.counts and job.scores and job.base_scores:
        gain = share_gained(job.scores, job.base_scores)
    return rules.Outcome(
        agent=job.agent,
        gain=None if job.is_open else gain,
        cost_usd=job.cost_usd,
        agent_failed=job.agent_failed,
    )
