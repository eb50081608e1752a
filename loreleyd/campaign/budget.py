"""Spending: reservations before each call, charges after it, and trouble with the provider.

A call is admitted only if what is charged, what is reserved and its own reservation fit under each
cap. So a cap is passed only by what the calls in flight cost beyond their reservations.
"""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from loreleyd.campaign.health import halt
from loreleyd.domain.job import Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.domain.value import Value
from loreleyd.store import calls, jobs
from loreleyd.store.calls import OpenCall
from loreleyd.store.jobs import OpenJob
from loreleyd.store.state import State
from loreleyd.store.transaction import Tx

FIRST_BACKOFF_SECONDS = 2
LONGEST_BACKOFF_SECONDS = 900
# A provider that has never answered is more likely a wrong address than a bad night.
BACKOFFS_BEFORE_HALT = {False: 5, True: 40}
_ROUNDING = 1e-9


class Wait(Value):
    """Ask again after this long, or sooner if anything changes."""

    seconds: float | None = None


def refusal(
    state: State, *, usd: float | None, tokens: int | None, calls_owed: int = 0
) -> str | None:
    """Why a call of this size does not fit, after `calls_owed` more of the usual size."""
    limits, spent = state.limits, state.spending
    if state.halt:
        return state.halt
    if limits.max_hours and spent.seconds >= limits.max_hours * 3600:
        return f"max_hours ({limits.max_hours:g}) is spent"
    if limits.max_cost_usd:
        used = spent.cost_usd + spent.held_usd + calls_owed * (spent.dearest_usd or 0)
        if used + max(usd or 0, 2 * _ROUNDING) > limits.max_cost_usd + _ROUNDING:
            return f"max_cost_usd (${limits.max_cost_usd:g}) leaves no room for more"
    if limits.max_tokens:
        used = spent.tokens + spent.held_tokens + calls_owed * (spent.dearest_tokens or 0)
        if used + (tokens or 1) > limits.max_tokens:
            return f"max_tokens ({limits.max_tokens}) leaves no room for more"
    return None


def job_refusal(state: State, open_jobs: Sequence[OpenJob], *, planned: bool) -> str | None:
    """Why another job may not start. A plan is bought only if its coding can be paid for too."""
    paying = [job for job in open_jobs if job.status == "running" and job.needs_agent]
    estimates = (state.limits.max_call_cost_usd, state.spending.dearest_usd)
    usd = max((estimate for estimate in estimates if estimate is not None), default=None)
    tokens = state.spending.dearest_tokens
    if paying and _is_blind(state, usd, tokens):
        return "the first call runs alone"
    owed = sum(2 - job.planned for job in paying) + (not planned)
    return refusal(state, usd=usd, tokens=tokens, calls_owed=owed)


async def reserve(tx: Tx, lease: Lease, call: CallRequest) -> str | Wait | None:
    """None grants the call; a string refuses it."""
    state = tx.state
    job = await jobs.held(tx, lease)
    if job is None:
        return "the job is no longer this worker's"
    run_clock(tx, running=True)
    usd, tokens = call.max_cost_usd or state.spending.dearest_usd, state.spending.dearest_tokens
    if reason := refusal(state, usd=usd, tokens=tokens):
        return reason
    if (until := state.provider.backoff_until) and until > tx.now:
        return Wait((until - tx.now).total_seconds())
    capped = state.limits.max_cost_usd or state.limits.max_tokens
    if capped and (others := [other for other in await calls.all_open(tx) if other.id != call.id]):
        with_others = refusal(
            state,
            usd=(usd or 0) + sum(other.reserved_usd for other in others),
            tokens=(tokens or 0) + sum(other.reserved_tokens for other in others),
        )
        if with_others or _is_blind(state, usd, tokens):
            return Wait()
    await calls.add(tx, job, call, usd or 0, tokens or 0)
    await jobs.enter_phase(tx, job.id, call.phase, call.attempt)
    return None


async def settle(tx: Tx, call_id: UUID, usage: Usage, reply: AgentReply | None) -> None:
    """Not fenced by the run token: a cancelled job's call was paid for all the same."""
    call = await close(tx, call_id, reply.status if reply else "cancelled", usage)
    if call is None or reply is None:
        return
    provider = tx.state.provider
    if reply.status == "refused":
        halt(tx, f"the provider refused the {call.backend} agent: {reply.error}")
    elif reply.status == "unavailable":
        _back_off(tx, reply.error)
    elif reply.status == "ok":
        provider.has_answered, provider.failures_in_a_row, provider.trouble = True, 0, None
    _require_figures(tx, call, usage, finished=reply.status == "ok")


async def close(tx: Tx, call_id: UUID, status: str, usage: Usage) -> OpenCall | None:
    call = await calls.close(tx, call_id, status, usage)
    if call is None:
        return None
    spent, tokens = tx.state.spending, _tokens(usage)
    # Only a call that ran to its end, or outdid one that did, tells what a call can cost.
    telling = status == "ok"
    if usage.cost_usd is None:
        spent.unpriced_calls += 1
        spent.held_usd += call.reserved_usd
    else:
        spent.cost_usd += usage.cost_usd
        if telling or usage.cost_usd > 0:
            spent.dearest_usd = max(spent.dearest_usd or 0, usage.cost_usd)
    if tokens is None:
        spent.held_tokens += call.reserved_tokens
    else:
        spent.tokens += tokens
        if telling or tokens > 0:
            spent.dearest_tokens = max(spent.dearest_tokens or 0, tokens)
    tx.emit(
        "call_finished",
        job_id=call.job_id,
        phase=call.phase,
        status=status,
        tokens=tokens,
        cost_usd=usage.cost_usd,
    )
    return call


def run_clock(tx: Tx, *, running: bool) -> None:
    """Adds the time since the last call, if a job was running then."""
    spent = tx.state.spending
    if spent.clocked_at:
        spent.seconds += max(0.0, (tx.now - spent.clocked_at).total_seconds())
    spent.clocked_at = tx.now if running else None


def _is_blind(state: State, usd: float | None, tokens: int | None) -> bool:
    """Whether a cap is set and nothing yet says what to reserve under it."""
    limits = state.limits
    return bool((limits.max_cost_usd and usd is None) or (limits.max_tokens and tokens is None))


def _tokens(usage: Usage) -> int | None:
    if usage.input_tokens is None and usage.output_tokens is None:
        return None
    return (usage.input_tokens or 0) + (usage.output_tokens or 0)


def _require_figures(tx: Tx, call: OpenCall, usage: Usage, *, finished: bool) -> None:
    limits, agent = tx.state.limits, f"{call.backend} ({call.model or 'default model'})"
    if limits.max_cost_usd and usage.cost_usd is None and (finished or _tokens(usage)):
        halt(
            tx,
            f"a call to {agent} could not be priced, so max_cost_usd cannot be kept;"
            " set agent.prices, or have a command agent write LORELEYD_USAGE_FILE",
        )
    elif limits.max_tokens and finished and _tokens(usage) is None:
        halt(tx, f"a call to {agent} reported no tokens, so max_tokens cannot be kept")


def _back_off(tx: Tx, error: str) -> None:
    provider = tx.state.provider
    if provider.backoff_until and provider.backoff_until > tx.now:
        return  # another worker met the same trouble a moment ago
    seconds = min(FIRST_BACKOFF_SECONDS * 2**provider.failures_in_a_row, LONGEST_BACKOFF_SECONDS)
    provider.failures_in_a_row += 1
    provider.trouble = error
    if provider.failures_in_a_row >= BACKOFFS_BEFORE_HALT[provider.has_answered]:
        halt(tx, f"the provider was unavailable {provider.failures_in_a_row} times: {error}")
    else:
        provider.backoff_until = tx.now + timedelta(seconds=seconds)
        tx.emit("provider_trouble", error=error, backoff_seconds=seconds)
