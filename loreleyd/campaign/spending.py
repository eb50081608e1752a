"""Reserves each call before it is made, and charges it afterwards. Writes the campaign's budget."""

from uuid import UUID

from msgspec.structs import replace

from loreleyd.campaign import health, queue
from loreleyd.domain.budget import Limits, Provider, Spending
from loreleyd.domain.job import Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Reservation, Usage
from loreleyd.rules import budget as rules
from loreleyd.store import calls, jobs
from loreleyd.store.transaction import Tx


async def reserve(tx: Tx, lease: Lease, call: CallRequest) -> str | rules.Wait | None:
    """None grants the call; a string refuses it."""
    job = await jobs.held(tx, lease)
    if job is None:
        return "the job is no longer this worker's"
    run_clock(tx, running=True)
    budget, in_flight = tx.state.budget, []
    if budget.limits.max_cost_usd or budget.limits.max_tokens:
        in_flight = [other.reserved for other in await calls.all_open(tx) if other.id != call.id]
    answer = tx.state.health.halt or rules.admit_call(budget, call, in_flight, tx.now)
    if not isinstance(answer, Reservation):
        return answer
    await calls.add(tx, job, call, answer)
    await queue.enter_phase(tx, job.id, call.phase, call.attempt)
    if call.attempt > 1:
        await jobs.clock_rework(tx, job.id, running=True)
    return None


async def may_go_on(tx: Tx, call_id: UUID, usage: Usage) -> bool:
    """Takes what a running call has used so far."""
    budget = tx.state.budget
    if not (budget.limits.max_cost_usd or budget.limits.max_tokens):
        return True
    return not rules.passes_cap(budget, [usage, *await calls.note_usage(tx, call_id, usage)])


async def settle(tx: Tx, call: CallRequest, usage: Usage, reply: AgentReply | None) -> None:
    """Not fenced by the run token: a cancelled job's call was paid for all the same."""
    if not await charge(tx, call.id, reply.status if reply else "cancelled", usage) or not reply:
        return
    budget = tx.state.budget
    before = budget.providers.get(call.provider, Provider())
    after = rules.provider_after(before, reply, tx.now)
    tx.update(budget=replace(budget, providers=budget.providers | {call.provider: after}))
    reason = rules.reason_to_halt(tx.state.budget, call, reply, usage)
    if reason and call.has_stand_ins and reply.status in ("refused", "unavailable"):
        _set_aside(tx, call.provider, reason)
    elif reason:
        health.halt(tx, reason)
    elif after.backoff_until and after.backoff_until != before.backoff_until:
        seconds = round((after.backoff_until - tx.now).total_seconds())
        tx.emit(
            "provider_trouble",
            error=reply.error,
            backoff_seconds=seconds,
            until=after.backoff_until,
        )


def _set_aside(tx: Tx, provider: str, reason: str) -> None:
    """Its job's next call goes to another agent, or halts the campaign if none is left."""
    budget = tx.state.budget
    if not budget.providers[provider].set_aside:
        tx.emit("agent_set_aside", provider=provider, reason=reason)
    aside = {provider: replace(budget.providers[provider], set_aside=reason)}
    tx.update(budget=replace(budget, providers=budget.providers | aside))


async def charge(tx: Tx, call_id: UUID, status: str, usage: Usage) -> bool:
    """False if the call has been charged already."""
    call = await calls.close(tx, call_id, status, usage)
    if call is None:
        return False
    spent = tx.state.budget.spending
    _save(tx, rules.charged(spent, usage, call.reserved, finished=status == "ok"))
    tx.emit(
        "call_finished",
        job_id=call.job_id,
        phase=call.phase,
        status=status,
        tokens=usage.tokens,
        cost_usd=usage.cost_usd,
    )
    return True


def run_clock(tx: Tx, *, running: bool) -> None:
    _save(tx, rules.clocked(tx.state.budget.spending, tx.now, running=running))


def reset_clock(tx: Tx) -> None:
    """Stops it without counting the time since it was last read."""
    _save(tx, replace(tx.state.budget.spending, clocked_at=None))


def set_limits(tx: Tx, limits: Limits, stated_caps: dict[str, float | None]) -> None:
    budget = tx.state.budget
    tx.update(budget=replace(budget, limits=limits, stated_caps=budget.stated_caps | stated_caps))


def forget_trouble(tx: Tx) -> None:
    """The next call to each provider is made at once."""
    budget = tx.state.budget
    calm = {name: Provider(has_answered=p.has_answered) for name, p in budget.providers.items()}
    tx.update(budget=replace(budget, providers=calm))


def _save(tx: Tx, spending: Spending) -> None:
    tx.update(budget=replace(tx.state.budget, spending=spending))
