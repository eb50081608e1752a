"""What a campaign may spend, and what it has spent with each provider."""

from datetime import datetime

from loreleyd.domain.value import Value


class Limits(Value, kw_only=True):
    """Campaign-wide; set by whichever daemon started last, but see `rules.caps`."""

    max_jobs: int = 0
    patience: int = 0
    max_cost_usd: float | None = None
    max_tokens: int | None = None
    max_hours: float | None = None
    max_call_cost_usd: float | None = None  # the highest of any phase


class Spending(Value, kw_only=True):
    cost_usd: float = 0.0  # as reported
    tokens: int = 0
    held_usd: float = 0.0  # reservations kept by calls that reported nothing
    held_tokens: int = 0
    unpriced_calls: int = 0
    dearest_usd: float | None = None
    dearest_tokens: int | None = None
    seconds: float = 0.0  # in which a job was running on any host
    clocked_at: datetime | None = None  # up to when `seconds` counts, while a job is running


class Provider(Value, kw_only=True):
    """How one provider has been answering. Trouble with one holds up no call to another."""

    has_answered: bool = False
    failures_in_a_row: int = 0
    backoff_until: datetime | None = None
    trouble: str | None = None
    set_aside: str | None = None  # why it gets no more calls, while other agents go on


class Budget(Value, kw_only=True):
    """Written only by `loreleyd.campaign.spending`."""

    limits: Limits = Limits()
    stated_caps: dict[str, float | None] = {}  # as the settings last gave them, whatever the flags
    spending: Spending = Spending()
    providers: dict[str, Provider] = {}
