"""Whether a call may be made, what it is charged, and how long to stay away from a provider.

A call is admitted only if what is charged, what is reserved and its own reservation fit under each
cap. A call whose reported usage passes a cap all the same is stopped.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from loreleyd.domain.budget import Budget, Limits, Provider, Spending
from loreleyd.domain.job import Job
from loreleyd.domain.usage import AgentReply, CallRequest, Reservation, Usage
from loreleyd.domain.value import Value

FIRST_BACKOFF_SECONDS = 2
LONGEST_BACKOFF_SECONDS = 900
# A provider that has never answered is more likely a wrong address than a bad night.
BACKOFFS_BEFORE_HALT = 40
BACKOFFS_BEFORE_HALT_IF_NEVER_ANSWERED = 5
CLOCK_SKEW_SECONDS = 2  # allowed for, between the provider's clock and ours
_ROUNDING = 1e-9


class Wait(Value):
    """Ask again after this long, or sooner if anything changes."""

    seconds: float | None = None


def admit_call(
    budget: Budget, call: CallRequest, in_flight: Sequence[Reservation], now: datetime
) -> Reservation | Wait | str:
    """What to reserve for the call. A string says why it may not be made."""
    usd, tokens = call.max_cost_usd or budget.spending.dearest_usd, budget.spending.dearest_tokens
    if reason := _refusal(budget, usd, tokens):
        return reason
    until = budget.providers.get(call.provider, Provider()).backoff_until
    if until and until > now:
        return Wait((until - now).total_seconds())
    own = Reservation(usd or 0, tokens or 0)
    together = [own, *in_flight]
    total = sum(each.usd for each in together), sum(each.tokens for each in together)
    if in_flight and (_refusal(budget, *total) or _size_is_unknown(budget.limits, usd, tokens)):
        return Wait()
    return own


def passes_cap(budget: Budget, in_flight: Sequence[Usage]) -> bool:
    """Whether what the running calls have reported so far takes the campaign past a cap."""
    limits, spent = budget.limits, budget.spending
    usd = spent.cost_usd + spent.held_usd + sum(usage.cost_usd or 0 for usage in in_flight)
    tokens = spent.tokens + spent.held_tokens + sum(usage.tokens or 0 for usage in in_flight)
    return bool(
        (limits.max_cost_usd and usd > limits.max_cost_usd + _ROUNDING)
        or (limits.max_tokens and tokens > limits.max_tokens)
    )


def job_refusal(budget: Budget, open_jobs: Sequence[Job], *, planned: bool) -> str | None:
    """Why another job may not start. A plan is bought only if its coding can be paid for too."""
    paying = [job for job in open_jobs if job.is_running and job.needs_agent]
    estimates = (budget.limits.max_call_cost_usd, budget.spending.dearest_usd)
    usd = max((estimate for estimate in estimates if estimate is not None), default=None)
    tokens = budget.spending.dearest_tokens
    if paying and _size_is_unknown(budget.limits, usd, tokens):
        return "the first call runs alone"
    owed = sum(2 - job.planned for job in paying) + (not planned)
    return _refusal(budget, usd, tokens, calls_owed=owed)


def charged(spent: Spending, usage: Usage, reserved: Reservation, *, finished: bool) -> Spending:
    """A figure that the call did not report stays reserved for good.

    A call that was cut off before it used anything says nothing of what calls cost.
    """
    usd, tokens = usage.cost_usd, usage.tokens
    if usd is None:
        unpriced = spent.unpriced_calls + 1
        spent = replace(spent, unpriced_calls=unpriced, held_usd=spent.held_usd + reserved.usd)
    elif finished or usd > 0:
        dearest_usd = max(spent.dearest_usd or 0, usd)
        spent = replace(spent, cost_usd=spent.cost_usd + usd, dearest_usd=dearest_usd)
    if tokens is None:
        spent = replace(spent, held_tokens=spent.held_tokens + reserved.tokens)
    elif finished or tokens > 0:
        dearest_tokens = max(spent.dearest_tokens or 0, tokens)
        spent = replace(spent, tokens=spent.tokens + tokens, dearest_tokens=dearest_tokens)
    return spent


def clocked(spent: Spending, now: datetime, *, running: bool) -> Spending:
    """Adds the time since the clock was last read, and stops it unless a job is `running`."""
    seconds = max(0.0, (now - spent.clocked_at).total_seconds()) if spent.clocked_at else 0.0
    return replace(spent, seconds=spent.seconds + seconds, clocked_at=now if running else None)


def provider_after(provider: Provider, reply: AgentReply, now: datetime) -> Provider:
    if provider.set_aside:  # whatever calls that were already in flight come to
        return provider
    is_backing_off = provider.backoff_until is not None and provider.backoff_until > now
    if reply.status == "ok":  # a call that began before the trouble does not end the back-off
        return replace(provider if is_backing_off else Provider(), has_answered=True)
    if reply.status != "unavailable":
        return provider
    if reply.retry_at and reply.retry_at > now:
        # It knows the account and says when to come back, so this is no failure to count.
        until = reply.retry_at + timedelta(seconds=CLOCK_SKEW_SECONDS)
        return Provider(has_answered=True, backoff_until=until, trouble=reply.error)
    if is_backing_off:
        return provider  # another worker met the same trouble a moment ago
    seconds = min(FIRST_BACKOFF_SECONDS * 2**provider.failures_in_a_row, LONGEST_BACKOFF_SECONDS)
    return replace(
        provider,
        failures_in_a_row=provider.failures_in_a_row + 1,
        backoff_until=now + timedelta(seconds=seconds),
        trouble=reply.error,
    )


def reason_to_halt(
    budget: Budget, call: CallRequest, reply: AgentReply, usage: Usage
) -> str | None:
    """Why nothing more may be spent after this call. `budget` has taken it in already."""
    provider, limits = budget.providers.get(call.provider, Provider()), budget.limits
    patience = (
        BACKOFFS_BEFORE_HALT if provider.has_answered else BACKOFFS_BEFORE_HALT_IF_NEVER_ANSWERED
    )
    agent, finished = f"{call.backend} ({call.model or 'default model'})", reply.status == "ok"
    if reply.status == "refused":
        return f"the provider refused the {call.backend} agent: {reply.error}"
    if provider.failures_in_a_row >= patience:
        return f"the provider was unavailable {provider.failures_in_a_row} times: {reply.error}"
    if limits.max_cost_usd and usage.cost_usd is None and (finished or usage.tokens):
        return (
            f"a call to {agent} could not be priced, so max_cost_usd cannot be kept;"
            " set agent.prices, or have a command agent write LORELEYD_USAGE_FILE"
        )
    if limits.max_tokens and finished and usage.tokens is None:
        return f"a call to {agent} reported no tokens, so max_tokens cannot be kept"
    return None


def overshoots(budget: Budget) -> Iterator[str]:
    """For each cap, the most by which it can be passed."""
    limits, usd, tokens = budget.limits, budget.spending.dearest_usd, budget.spending.dearest_tokens
    if limits.max_cost_usd and limits.max_call_cost_usd:
        yield f"nothing, unless a call in flight costs more than ${limits.max_call_cost_usd:g}"
    elif limits.max_cost_usd and usd is None:
        yield "what the first call costs beyond max_cost_usd, since it runs alone"
    elif limits.max_cost_usd:
        yield f"what each call in flight costs beyond ${usd:g}, the dearest so far"
    if limits.max_tokens and tokens is None:
        yield "what the first call uses beyond max_tokens, since it runs alone"
    elif limits.max_tokens:
        yield f"what each call in flight uses beyond {tokens} tokens, the most so far"
    if limits.max_hours:
        yield "the time that the calls in flight and their evaluations take"


def _refusal(
    budget: Budget, usd: float | None, tokens: int | None, calls_owed: int = 0
) -> str | None:
    """Why a call of this size does not fit, after `calls_owed` more of the dearest size."""
    limits, spent = budget.limits, budget.spending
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


def _size_is_unknown(limits: Limits, usd: float | None, tokens: int | None) -> bool:
    """Whether a cap is set and nothing yet says what to reserve under it."""
    return bool((limits.max_cost_usd and usd is None) or (limits.max_tokens and tokens is None))
