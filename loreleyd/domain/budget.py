"""What a campaign may spend, and what it has spent with each provider."""

from loreleyd.domain.value import Value


class Limits(Value, kw_only=True):
    """Campaign-wide; set by whichever daemon started last."""

    max_jobs: int = 0
    patience: int = 0
    max_cost_usd: float | None = None
    max_tokens: int | None = None
    max_hours: float | None = None
    max_call_cost_usd: float | None = None  # the highest of any phase
